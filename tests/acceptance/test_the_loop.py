"""A change at Schwab becomes the right WhatsApp message, through the commands that cron runs."""

import re
from contextlib import nullcontext

import pytest

from shared.redis_broker import redis_broker
from tests.standins.gateway import GROUP
from tests.standins.model import PROSE
from tests.support.commands import run_pm
from tests.support.servers import eventually
from tests.support.workers import Workers


@pytest.fixture(params=["workers on Redis and PostgreSQL", "embedded"])
def on_workers(request, configure, tmp_path, schwab, yahoo, model, gateway):
    wanted = request.param != "embedded"
    if wanted:
        request.getfixturevalue("redis_server")
        configure(database_url=request.getfixturevalue("postgres").new_database())
    with Workers(tmp_path / "workers.log") if wanted else nullcontext() as workers:
        yield workers


def cron(gateway):
    """Runs the hourly command, and returns the message it leads to."""
    before = len(gateway.messages)
    assert run_pm("portfolio", "sync").code == 0
    [sent] = eventually(lambda: gateway.messages[before:], what="a message")
    assert sent.chat == GROUP
    return sent.text


def test_a_trade_reaches_the_group_by_the_valid_path_and_by_the_dead_letter_path(
    on_workers, home, schwab, yahoo, model, gateway
):
    schwab.open_account(cash=20_000)
    schwab.hold("NVDA", 100, 100, cost=80)
    schwab.hold("KO", 400, 50)
    yahoo.list("NVDA", 100)
    assert run_pm("prefs", "set", "name", "Capitana").code == 0
    assert cron(gateway).startswith("Ya estoy mirando tu cartera, Capitana: 2 posiciones")
    assert run_pm("portfolio", "sync", "--wait").code == 0
    assert (len(gateway.messages), model.calls) == (1, [])

    schwab.trade("NVDA", 25, 100)
    valid = cron(gateway)
    assert valid.startswith("NVDA: agrandaste la posición un 25 %, a US$ 100,00")
    assert PROSE["es"]["headline"] in valid and "Peso en cartera: 20 % → 25 %" in valid
    assert "12.500" not in valid

    model.script({**PROSE["es"], "market_read": "Su P/E es 28.", "citations": ["last_price", "affected_ticker"]})
    schwab.trade("NVDA", -75, 100)
    caught = cron(gateway)
    assert caught.startswith("NVDA: achicaste la posición un 60 %")
    assert "P/E" not in caught and "no pasó los controles" in caught

    assert [said["source"] for said in run_pm("judgment", "history", "--json").json] == ["fallback", "llm"]
    assert (len(model.calls), len(gateway.messages)) == (2, 3)
    if on_workers:
        assert eventually(lambda: redis_broker().client.zcard("pm:judgment.XQ")) == 1
    log = on_workers.log if on_workers else (home / "pm-cli.log").read_text()
    trace = re.search(r"\[(\w+)\].*dead letter", log)[1]
    steps = re.findall(rf"\[{trace}\] \S+ (\w+)", log)
    assert {"sync", "market", "impact", "judgment", "fallback"} <= set(steps)
    assert "12345678" not in log


def test_three_small_adds_are_flagged_on_the_third(pm, schwab):
    schwab.open_account(cash=90_000)
    schwab.hold("NVDA", 100, 100)
    pm("portfolio", "sync")
    comments = []
    for _ in range(3):
        schwab.trade("NVDA", 2, 100)
        comments.append("agrandaste la posición un 6 %" in pm("portfolio", "sync").out)
    assert comments == [False, False, True]
    assert len(pm("judgment", "history", "--json").json) == 1


def test_a_rebalance_travels_as_a_group_and_each_opinion_is_logged(pm, schwab, model, gateway):
    symbols = [f"AB{letter}" for letter in "CDEFGHIJKLMN"]
    schwab.open_account(cash=90_000)
    for symbol in symbols:
        schwab.hold(symbol, 10, 100)
    pm("portfolio", "sync")
    for symbol in symbols:
        schwab.trade(symbol, 5, 100)
    pm("portfolio", "sync")
    grouped = [sent.text for sent in gateway.messages[1:]]
    assert len(grouped) in (1, 2)
    assert all(f"{symbol}: agrandaste" in "".join(grouped) for symbol in symbols)
    assert len(pm("judgment", "history", "--json").json) == len(model.calls) == len(symbols)


def test_one_etf_raised_in_every_account_of_a_real_export_is_one_comment(pm, samples, tmp_path):
    original = samples / "schwab" / "positions_csv" / "2026_all_accounts_bonds.csv"

    def raised(row):
        quantity, value = (float(cell.replace(",", "")) * 1.3 for cell in (row[2], row[4]))
        return f'{row[1]}"{quantity:.4f}"{row[3]}"${value:.2f}"'

    later, rows = re.subn(r'("VTI","[^"]*",)"([^"]*)"(,"[^"]*",)"\$([^"]*)"', raised, original.read_text())
    (tmp_path / "later.csv").write_text(later.replace("08/21/2026", "08/24/2026"))
    assert rows > 1
    assert pm("portfolio", "sync", "--csv", original).code == 0
    assert pm("portfolio", "sync", "--csv", tmp_path / "later.csv").out.count("agrandaste la posición un 30 %") == 1
    assert [said["symbol"] for said in pm("judgment", "history", "--json").json] == ["VTI"]
