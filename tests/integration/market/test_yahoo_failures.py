import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

import pytest

from shared import clock
from shared.errors import MarketUnavailable
from shared.flows import market
from tests.support.commands import run_pm

TOO_MANY = (429, "Too Many Requests")


@pytest.fixture(autouse=True)
def listed(yahoo):
    yahoo.list("NVDA", 100, sector="Technology")
    yahoo.list("SPY", 500, kind="ETF")


@pytest.fixture
def short_deadline(monkeypatch):
    market.probe()
    monkeypatch.setattr("shared.services.yahoo.session.DEADLINE_SECONDS", 0.6)


def later(**elapsed):
    clock.travel_to(clock.now() + timedelta(**elapsed))


@pytest.mark.parametrize("fault", ["error", "rubbish", "drop"])
def test_an_outage_is_not_taken_for_an_unknown_symbol(yahoo, fault):
    yahoo.fault = fault
    with pytest.raises(MarketUnavailable, match="nothing is saved for NVDA"):
        market.view("NVDA")
    assert market.quotes(["NVDA"]) == {}
    yahoo.fault = None
    assert market.view("NVDA").quote.price == market.quotes(["NVDA"])["NVDA"].price == 100


@pytest.mark.parametrize("reply", [(404, "<html>no such page</html>"), (200, {"chart": {"result": None}}), (200, [])])
def test_a_reply_of_another_shape_is_an_outage(yahoo, reply):
    yahoo.refuse["/chart/"] = reply
    with pytest.raises(MarketUnavailable):
        market.view("NVDA")


def test_with_yahoo_down_old_data_is_served_with_its_time(yahoo):
    clock.travel_to(datetime(2026, 3, 11, 16, tzinfo=UTC))
    before = market.view("NVDA"), market.quotes(["NVDA"]), market.histories({"NVDA": date(2026, 1, 5)})["NVDA"]
    yahoo.fault = "error"
    later(days=2)
    assert (
        market.view("NVDA"),
        market.quotes(["NVDA"]),
        market.histories({"NVDA": date(2026, 1, 5)})["NVDA"],
    ) == before


@pytest.mark.parametrize("refusal", [TOO_MANY, (500, "<html></html>")])
def test_losing_the_fundamentals_does_not_lose_this_price_or_the_next(yahoo, refusal):
    yahoo.refuse["/quoteSummary/"] = refusal
    views = [market.view("NVDA"), market.view("SPY")]
    assert [(view.quote.price, view.fundamentals) for view in views] == [(100, None), (500, None)]
    assert "/v10/finance/quoteSummary/SPY" not in [request.path for request in yahoo.requests]


@pytest.mark.parametrize("fault", ["hang", "trickle"])
def test_a_yahoo_that_never_finishes_is_waited_for_once(yahoo, short_deadline, fault):
    yahoo.fault = fault
    with pytest.raises(MarketUnavailable, match="did not answer in time"):
        market.view("NVDA")
    yahoo.requests.clear()
    with pytest.raises(MarketUnavailable, match="left alone for 2 min"):
        market.view("SPY")
    assert (market.quotes(["SPY"]), market.sectors(["SPY"], fetch=True), yahoo.requests) == ({}, {}, [])
    yahoo.fault = None
    later(minutes=3)
    assert market.view("SPY").quote.price == 500


def test_the_pause_after_a_rate_limit_doubles_and_a_success_resets_it(yahoo):
    def pause_after_refusal(symbol):
        yahoo.refuse["/finance/"] = TOO_MANY
        with pytest.raises(MarketUnavailable, match="limiting"):
            market.view(symbol)
        return market.probe()

    assert "15 min" in pause_after_refusal("NVDA")
    later(minutes=16)
    assert "30 min" in pause_after_refusal("NVDA")
    later(minutes=31)
    yahoo.refuse.clear()
    market.view("NVDA")
    assert "15 min" in pause_after_refusal("SPY")


def test_another_process_keeps_the_pause(yahoo):
    yahoo.refuse["/finance/"] = TOO_MANY
    assert market.histories({"NVDA": date(2026, 1, 5)}) == {}
    yahoo.requests.clear()
    result = run_pm("market", "quote", "SPY")
    assert (result.code, yahoo.requests) == (1, [])
    assert "limiting our requests" in result.err


def test_a_refused_crumb_costs_no_price_and_is_replaced_later(yahoo):
    yahoo.crumb, yahoo.refuse["getcrumb"] = "another", TOO_MANY
    view = market.view("NVDA")
    assert (view.quote.price, view.fundamentals) == (100, None)
    yahoo.refuse.clear()
    later(minutes=3)
    assert market.view("NVDA").fundamentals.sector == "Technology"


# A loopback host cannot set Yahoo's cookie, and yfinance saves no other.
WITH_COOKIE = """
import sys, time
from http.cookiejar import Cookie
from shared.flows import market
from shared.services.yahoo import session

expires = int(time.time()) + 86400
session._requests._session.cookies.jar.set_cookie(
    Cookie(0, "A3", "x", None, False, ".yahoo.com", True, True, "/", True, True, expires, False, None, None, {})
)
print(market.view(sys.argv[1]).quote.price)
"""


def test_processes_starting_together_on_a_corrupt_yfinance_cache_mend_it_and_share_one_fetch(yahoo, home):
    market.sectors([], fetch=False)
    (home / "yfinance").mkdir()
    for name in ("cookies.db", "tkr-tz.db"):
        (home / "yfinance" / name).write_bytes(b"not a database" * 100)
    commands = [[sys.executable, "-c", WITH_COOKIE, symbol] for symbol in ("NVDA", "NVDA", "SPY")]
    started = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for command in commands]
    assert [process.communicate()[0] for process in started] == ["100\n", "100\n", "500\n"]
    assert len(yahoo.data_requests) == 4
    assert [request.path for request in yahoo.requests].count("/") == 1  # the others found the cookie saved
    assert (home / "yfinance").stat().st_mode & 0o077 == 0


def test_the_probe_names_the_problem(yahoo):
    assert market.probe() is None
    yahoo.fault = "error"
    assert market.probe() == "Yahoo answered HTTP 503."
