import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest

from shared import clock
from shared.errors import UnknownSymbol
from shared.flows import market

WEDNESDAY_NOON = datetime(2026, 3, 11, 16, tzinfo=UTC)


@pytest.fixture(autouse=True)
def listed(yahoo):
    clock.travel_to(WEDNESDAY_NOON)
    yahoo.list("NVDA", 100, sector="Technology", pe=40)
    yahoo.list("SPY", 500, kind="ETF")


def later(**elapsed):
    clock.travel_to(clock.now() + timedelta(**elapsed))


def test_a_view_costs_two_requests_and_keeps_for_six_hours(yahoo, either_database):
    assert market.view("NVDA").fundamentals.pe_ratio == 40
    yahoo.set_price("NVDA", 120)
    later(hours=5, minutes=59)
    assert (market.view("NVDA").quote.price, len(yahoo.data_requests)) == (100, 2)
    later(minutes=2)
    assert market.view("NVDA").quote.price == 120


def test_a_price_asked_for_is_at_most_fifteen_minutes_old_while_the_market_is_open(yahoo):
    market.view("NVDA")
    yahoo.set_price("NVDA", 120)
    later(minutes=14)
    assert market.view("NVDA", fresh_price=True).quote.price == 100
    later(minutes=2)
    assert market.view("NVDA", fresh_price=True).quote.price == 120
    assert len(yahoo.data_requests) == 3


def test_after_the_close_a_price_is_fetched_once_more_and_then_kept(yahoo):
    market.quotes(["NVDA"])
    yahoo.set_price("NVDA", 120)
    for hours in (5, 4):
        later(hours=hours)
        assert market.quotes(["NVDA"], fresh_price=True)["NVDA"].price == 120
    assert len(yahoo.data_requests) == 2


def test_a_long_lived_process_sees_a_past_range_restated_by_a_split(yahoo):
    since = date(2026, 1, 5)
    assert market.histories({"NVDA": since})["NVDA"].close_on(since) == 100
    yahoo.split("NVDA", 10)
    later(hours=7)
    history = market.histories({"NVDA": since})["NVDA"]
    assert (history.close_on(since), history.split_factor(since)) == (10, 10)


def test_a_history_is_fetched_again_only_to_reach_further_back(yahoo):
    for since in (date(2025, 1, 2), date(2026, 1, 2), date(2024, 1, 2), date(2025, 1, 2)):
        assert market.histories({"NVDA": since})["NVDA"].close_on(since) == 100
    assert len(yahoo.data_requests) == 2


def test_the_history_of_a_delisted_symbol_is_kept(yahoo):
    market.histories({"NVDA": date(2026, 1, 5)})["NVDA"]
    yahoo.delist("NVDA")
    later(days=40)
    assert market.histories({"NVDA": date(2026, 1, 5)})["NVDA"].days[-1] == date(2026, 3, 11)


def test_an_unknown_symbol_is_remembered_and_costs_no_new_cookie(yahoo):
    market.view("NVDA")
    yahoo.requests.clear()
    for _ in range(2):
        with pytest.raises(UnknownSymbol, match="NOPE"):
            market.view("NOPE", fresh_price=True)
    assert len(yahoo.requests) == 2


def test_a_symbol_that_stopped_trading_long_ago_has_no_price(yahoo):
    yahoo.halt("NVDA")
    later(days=31)
    assert market.quotes(["NVDA", "SPY"]).keys() == {"SPY"}
    with pytest.raises(UnknownSymbol):
        market.view("NVDA")


def test_quotes_are_one_request_in_yahoos_spelling_with_no_option_or_cusip(yahoo):
    yahoo.list("BRK/B", 450)
    wanted = ["BRK/B", "AMZN  220617C03170000", "912828YK0", "NOPE", "SPY"]
    for _ in range(2):
        assert {symbol: quote.price for symbol, quote in market.quotes(wanted).items()} == {"BRK/B": 450, "SPY": 500}
    assert [request.query["symbols"] for request in yahoo.data_requests] == ["BRK-B,NOPE,SPY"]


def test_a_cusip_is_never_sent(yahoo):
    with pytest.raises(UnknownSymbol):
        market.view("912828YK0")
    assert market.histories({"912828YK0": date(2026, 1, 5)}) == {}
    assert market.fundamentals(["912828YK0"]) == {}
    assert yahoo.requests == []


def test_an_earnings_date_is_dropped_once_it_is_past(yahoo):
    yahoo.list("AAPL", earnings=date(2026, 3, 11))
    assert market.view("AAPL").fundamentals.next_earnings == date(2026, 3, 11)
    later(days=1)
    assert market.view("AAPL").fundamentals.next_earnings is None
    assert market.fundamentals(["AAPL"])["AAPL"].next_earnings is None


def test_sectors_keep_for_weeks_and_tell_none_from_unknown(yahoo):
    assert market.sectors(["NVDA", "SPY"], fetch=False) == {}
    for _ in range(2):
        assert market.sectors(["NVDA", "SPY"], fetch=True) == {"NVDA": "Technology", "SPY": None}
        later(days=20)
    assert len(yahoo.data_requests) == 2
    assert market.sectors(["NOPE"], fetch=True) == {}


def test_many_wanting_one_symbol_fetch_it_once(yahoo):
    yahoo.delay = 0.05
    with ThreadPoolExecutor(8) as pool:
        assert {view.quote.price for view in pool.map(market.view, ["SPY"] * 8)} == {500}
    assert len(yahoo.data_requests) == 2


def test_different_symbols_and_their_fundamentals_are_fetched_side_by_side(yahoo, monkeypatch):
    all_arrived, answer = threading.Barrier(4, timeout=5), yahoo.answer

    def answer_together(request):
        if "/finance/" in request.path:
            all_arrived.wait()
        return answer(request)

    monkeypatch.setattr(yahoo, "answer", answer_together)
    with ThreadPoolExecutor(2) as pool:
        assert all(view.fundamentals for view in pool.map(market.view, ["NVDA", "SPY"]))


def test_ready_made_data_is_served_with_no_request(yahoo):
    quote, past = market.quotes(["NVDA"])["NVDA"], market.histories({"NVDA": date(2025, 1, 2)})["NVDA"]
    yahoo.requests.clear()
    market.remember(quote, past)
    assert (market.view("NVDA").year_ago.close, yahoo.requests) == (Decimal(100), [])


def test_another_process_uses_the_cache_without_importing_yfinance(yahoo):
    clock.travel_to(None)
    market.view("NVDA")
    script = (
        "import sys; from shared.flows import market; "
        "print(market.view('NVDA').quote.price, {'yfinance', 'pandas', 'curl_cffi', 'filelock'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "100 set()\n"
