"""A database that the first format's code filled with a made-up year. Never rewrite it: every release must open it."""

import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from shared import clock

DUMP = Path(__file__).parents[1] / "fixtures" / "format-0001.sql"
NEXT_HOUR = datetime(2028, 3, 3, 18, tzinfo=UTC)


def load_into(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(DUMP.read_text(encoding="utf-8"))
    return path


@pytest.fixture
def stored(tmp_path):
    """Runs a query on the database as it was."""
    with closing(sqlite3.connect(load_into(tmp_path / "old.db"))) as db:
        yield lambda query: [value for (value,) in db.execute(query)]


@pytest.fixture(params=["in place", "restored into PostgreSQL"], autouse=True)
def opened(request, home, tmp_path, configure, pm):
    clock.travel_to(NEXT_HOUR)
    if request.param == "in place":
        home.mkdir(exist_ok=True)
        load_into(home / "portfolio.db")
        return
    backup = tmp_path / "old.db.gz"
    backup.write_bytes(gzip.compress(load_into(tmp_path / "backed-up.db").read_bytes()))
    configure(database_url=request.getfixturevalue("postgres").new_database())
    restored = pm("restore", backup, "--yes")
    assert restored.code == 0, restored.err


def test_every_word_of_the_ledger_is_there(pm, stored, tmp_path):
    assert pm("thesis", "export", "--output", tmp_path / "export").code == 0
    exported = (tmp_path / "export" / "theses.json").read_text(encoding="utf-8")
    written = stored("SELECT text FROM entries UNION ALL SELECT text FROM conditions")
    assert len(written) == 17 and [words for words in written if words not in exported] == []
    ledger = [(row["symbol"], row["status"], row["outcome"]) for row in pm("thesis", "list", "--json").json]
    assert ledger == [("KO", "open", None), ("VTI", "open", None), ("AMD", "draft", None), ("NVDA", "closed", "broke")]
    rules = [condition["rule"]["form"] for condition in pm("thesis", "show", "AMD", "--json").json["conditions"]]
    assert rules == ["pe", "lag", "weight", "date"]


def test_every_opinion_is_replayed_and_explained(pm, stored):
    history = pm("judgment", "history", "--json").json
    assert [said["text"] for said in history] == stored("SELECT text FROM opinions ORDER BY id DESC")
    assert len(history) == 7 and all(said["symbol"] in pm("judgment", "explain", said["id"]).out for said in history)


def test_the_portfolio_its_changes_and_the_preferences_are_there(pm):
    held = pm("portfolio", "show", "--json").json["positions"]
    assert [(each["symbol"], each["quantity"]) for each in held] == [("VTI", "170"), ("KO", "428"), ("NVDA", "50")]
    kinds = [change["kind"] for change in pm("portfolio", "changes", "NVDA", "--json").json]
    assert kinds == ["opened", "closed", "reduced", "split", "opened"]
    assert "Jubilación" in pm("portfolio", "accounts").out and "25" in pm("prefs", "get", "max_weight_pct").out
    assert "Sigo creyendo" in Path(pm("thesis", "report", "--json").json["path"]).read_text(encoding="utf-8")


def test_the_held_message_and_the_parked_job_carry_on_and_no_old_trade_is_new(pm, schwab, yahoo, model, gateway):
    schwab.link()
    schwab.open_account(cash=26_250)
    schwab.hold("VTI", 170, 250, cost=34_500 / 170, asset_type="COLLECTIVE_INVESTMENT")
    schwab.hold("KO", 428, 50, cost=17_400 / 428)
    schwab.hold("NVDA", 50, 90)
    assert pm("portfolio", "sync").code == pm("parked", "retry", "--all").code == 0
    sent = "\n".join(message.text for message in gateway.messages)
    assert "KO: segunda opinión" in sent and "VTI: segunda opinión" in sent
    assert len(model.calls) == 1 and len(pm("portfolio", "changes", "--json").json) == 10
