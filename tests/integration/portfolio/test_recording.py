import csv
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import event

from shared.errors import BadInput
from shared.flows import portfolio as flows
from shared.flows.audience import TERMINAL, voice_for
from shared.portfolio.reading import Activity, Reading, Source
from shared.preferences import Preferences
from shared.services.exports.positions import read_positions
from shared.services.exports.transactions import read_transactions
from shared.store import changes, database, portfolio, transactions
from shared.store.database import reading, writing
from tests.support.brokerage.replay import replay
from tests.support.brokerage.simulator import Simulator
from tests.support.statements import START, Watcher, account, held, row


def record(seen):
    """The changes, and the texts of the notices."""
    with writing() as db:
        outcome = flows.record(db, seen, Preferences())
        for change in outcome.changes:
            changes.add(db, change, trace="test")
        voice = replace(voice_for(db, TERMINAL), language="en")
        return outcome.changes, [notice.text for notice in flows.notices(outcome, voice)]


def ko(quantity):
    return account(held("KO", quantity, 50, quantity * 50))


def test_a_history_gives_the_same_changes_through_the_database_as_in_memory(either_database):
    history = Simulator(7).run()
    expected = [change for found in replay(history)[0] for change in found]
    assert [change for seen in history.readings if seen for change in record(seen)[0]] == expected
    with reading() as db:
        assert changes.between(db) == expected[::-1]
        assert {each.symbol: each.quantity for each in portfolio.load(db).positions} == history.holdings


def test_a_quiet_sync_writes_one_small_statement_and_reads_no_old_history():
    watcher, many = Watcher(), account(*(held(f"S{index}", 10, 50, 400) for index in range(300)))
    old = [row("S1", 1, 50, at=START - timedelta(days=400 + index)) for index in range(200)]
    record(watcher.reading(many, rows=old))
    watcher.listed.clear()
    written = []

    @event.listens_for(database.engine(), "before_cursor_execute")
    def note(connection, cursor, statement, parameters, *_):
        if not statement.startswith(("SELECT", "BEGIN")):
            written.append(str(parameters))

    quiet = watcher.reading(many)
    assert record(quiet) == ([], [])
    assert len(written) == 1 and len(written[0]) < 200
    with reading() as db:
        assert transactions.near(db, quiet) == []
        assert portfolio.transactions_read_through(db) == {"678": watcher.now}


def test_an_older_export_is_refused_and_changes_nothing():
    watcher = Watcher(source=Source.EXPORT)
    older = watcher.reading(ko(100))
    record(watcher.reading(ko(200)))
    with pytest.raises(BadInput, match="older than what is stored"):
        record(older)
    with reading() as db:
        assert portfolio.load(db).position("KO").quantity == 200


def test_a_transaction_from_two_sources_is_read_back_once_and_a_withdrawn_one_not_at_all():
    watcher = Watcher()
    kept, withdrawn = watcher.row("KO", 40, 49), watcher.row("KO", 7, 49)
    record(watcher.reading(ko(100), rows=[kept, withdrawn]))
    watcher.listed.remove(withdrawn)
    record(watcher.reading(ko(100)))
    record(Reading(Source.EXPORT, transactions=(replace(kept, key="row", account=None),)))
    with reading() as db:
        assert transactions.of_symbols(db, ["KO"]) == [kept]


def test_a_trade_that_turns_out_to_be_a_transfer_is_relabelled_and_owned_up_to():
    watcher = Watcher()
    record(watcher.reading(ko(100)))
    late = watcher.row("KO", -40, activity=Activity.TRANSFER)
    record(watcher.reading(ko(60)))
    assert record(watcher.reading(ko(60), rows=[late])) == (
        [],
        ["A correction: that was not a trade. KO: a transfer out of …678 (100 → 60)"],
    )
    with reading() as db:
        assert [change.kind for change in changes.between(db, symbol="KO")] == ["transfer"]


def test_a_missing_account_is_mentioned_once():
    watcher = Watcher()
    record(watcher.reading(ko(100), account(key="999")))
    told = [record(watcher.reading(ko(100), hours=4))[1] for _ in range(5)]
    assert [len(texts) for texts in told] == [0, 0, 1, 0, 0]
    assert "stopped showing me the account …999" in told[2][0]


@pytest.mark.parametrize("name", ["2019_single", "2025_single", "2026_all", "2026_single_asset"])
def test_a_sample_export_and_every_sample_history_can_be_imported_twice_with_nothing_reported(samples, name):
    [positions] = (samples / "schwab/positions_csv").glob(f"{name}*")
    histories = sorted((samples / "schwab/transactions_web").iterdir())
    for seen in [read_positions(positions), *map(read_transactions, histories)] * 2:
        assert record(seen) == ([], [])
    with reading() as db:
        assert len(transactions.of_symbols(db, ["AVGO"])) == sum(
            told.instrument is not None and told.instrument.symbol == "AVGO"
            for history in histories
            for told in read_transactions(history).transactions
        )


def test_raising_one_fund_in_every_account_of_the_sample_is_one_trade(samples, tmp_path):
    original = samples / "schwab/positions_csv/2026_all_accounts_bonds.csv"
    rows = list(csv.reader(original.read_text().replace("08/21/2026", "08/24/2026").splitlines()))
    for cells in (cells for cells in rows if cells[:1] == ["VTI"]):
        cells[2], cells[4] = f"{float(cells[2]) * 1.3:.4f}", f"${float(cells[4][1:]) * 1.3:.2f}"
    with (later := tmp_path / "later.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    record(read_positions(original))
    [change], told = record(read_positions(later))
    assert (change.symbol, change.kind, change.flagged, len(change.legs), told) == ("VTI", "increased", True, 3, [])
