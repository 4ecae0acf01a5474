from datetime import UTC, datetime, timedelta

import pytest

from shared.portfolio.journal import Entry, once
from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Reading, Source
from tests.support.statements import Watcher, account, held, row

NOON = datetime(2026, 3, 3, 17, tzinfo=UTC)
KO = held("KO", 100, 50)


@pytest.mark.parametrize(("exported", "linked"), [("678", "678"), ("678", "5678"), ("5678", "678"), ("YYY", "678")])
def test_moving_between_an_export_and_the_api_reports_nothing(exported, linked):
    in_file = account(
        held("VTI", "48.230", 100),
        held("KO", 100, 50, 3000),
        held("037833AB1", 10_000, 1, kind=AssetClass.BOND),
        key=exported,
        nickname="Trading",
    )
    in_api = account(
        held("VTI", "48.2304", 101, 4000),
        held("KO", 100, 50, 3200),
        held("037833AB1", 10, 1000, kind=AssetClass.BOND),
        key=linked,
    )
    watcher = Watcher(in_file, source=Source.EXPORT)
    assert watcher.sync(in_api, source=Source.API) == []
    assert watcher.sync(in_file) == []
    assert [each.nickname for each in watcher.state.portfolio.accounts] == ["Trading"]


def test_accounts_that_end_alike_are_told_apart_by_what_they_hold():
    watcher = Watcher(account(KO, key="1234"), account(held("VTI", 10, 200), key="5234"))
    assert watcher.sync(account(held("VTI", 20, 200), key="234"), source=Source.EXPORT) == [
        "VTI increased 10 20 flagged"
    ]


def test_masked_accounts_go_by_their_nicknames():
    watcher = Watcher(account(KO, key="YYY", nickname="Trading"), source=Source.EXPORT)
    assert watcher.sync(account(held("VTI", 10, 200), key="YYY", nickname="Roth")) == []
    assert watcher.sync(account(held("VTI", 20, 200), key="YYY", nickname="Roth")) == ["VTI increased 10 20 flagged"]
    assert watcher.quantity("KO") == 100


def test_one_accounts_file_leaves_the_others_alone():
    watcher = Watcher(account(KO), account(KO, key="999"))
    assert watcher.sync(account(KO), source=Source.EXPORT) == []
    assert (watcher.quantity("KO"), watcher.result.doubts) == (200, [])


def test_a_history_file_reports_nothing_but_prices_the_next_positions_file():
    watcher = Watcher(account(KO), source=Source.EXPORT)
    old = NOON - timedelta(days=30)
    rows = [
        row("KO", size, price, at=at, account=None)
        for size, price, at in [(40, 30, old), (-40, 31, old), (40, 49, NOON)]
    ]
    history = Reading(Source.EXPORT, transactions=tuple(rows))
    assert (watcher.take(history).changes, watcher.take(history).added) == ([], [])
    assert watcher.sync(account(held("KO", 140, 50)), hours=48) == ["KO increased 100 140 flagged"]
    assert [leg.fill_price for leg in watcher.changes[0].legs] == [49]


def test_a_round_trip_that_both_sources_list_is_reported_once():
    watcher = Watcher(account(KO))
    assert len(watcher.sync(account(KO), rows=[row("X", 5, 10, at=NOON), row("X", -5, 11, at=NOON)], hours=48)) == 1
    exported = [row("X", 5, 10, at=NOON, account=None), row("X", -5, 11, at=NOON, account=None)]
    assert watcher.sync(account(KO), rows=exported, source=Source.EXPORT) == []


def test_each_real_event_is_counted_once_and_identical_rows_of_one_source_twice():
    api = [Entry(Source.API, row("KO", size, 50, at=NOON + timedelta(hours=2))) for size in (10, 30)]
    merged = Entry(Source.EXPORT, row("KO", 40, 50, at=NOON))
    elsewhere = Entry(Source.EXPORT, row("KO", 10, 50, at=NOON, account="999"))
    twice = [Entry(Source.EXPORT, row("KO", 10, 48, at=NOON - timedelta(days=2))) for _ in range(2)]
    assert once([*api, merged, elsewhere, *twice]) == [*api, elsewhere, *twice]
