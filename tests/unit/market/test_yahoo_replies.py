from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest

from shared.market.history import Dividend, summarize
from shared.services.yahoo import replies
from shared.services.yahoo.spelling import yahoo_symbol

TODAY = date(2026, 3, 11)
NOW = datetime(2026, 3, 11, 15, tzinfo=UTC)


def stamp(days_ago):
    return int((NOW - timedelta(days=days_ago)).timestamp())


def paid(amounts):
    return {str(ago): {"date": stamp(ago), "amount": amount} for ago, amount in amounts.items()}


def chart(closes, events=None, **meta):
    usual = {"currency": "USD", "regularMarketPrice": 110, "regularMarketTime": stamp(0), "chartPreviousClose": 1}
    body = {
        "meta": usual | {"exchangeTimezoneName": "America/New_York"} | meta,
        "timestamp": [stamp(ago) for ago in closes],
        "events": events or {},
        "indicators": {"quote": [{"close": list(closes.values())}], "adjclose": [{"adjclose": [1] * len(closes)}]},
    }
    return replies.read_chart("X", body, TODAY)


@pytest.mark.parametrize(
    ("schwab", "yahoo"),
    [
        ("NVDA", "NVDA"),
        ("BRK/B", "BRK-B"),
        ("BAC/PRL", "BAC-PL"),
        ("$SPX", "^GSPC"),
        ("OCDO.L", "OCDO.L"),
        ("AMZN  220617C03170000", None),
        ("912828YK0", None),
        ("G1151C101", None),
        ("MMDA1", None),
        ("/ESZ26", None),
        ("OXY/WS", None),
        ("A/../B", None),
    ],
)
def test_symbols_are_respelled_or_kept_back(schwab, yahoo):
    assert yahoo_symbol(schwab) == yahoo


def test_the_days_change_runs_from_the_last_close_and_not_from_the_start_of_the_range():
    quote, _ = chart({2: 50, 1: 100, 0: 109})
    assert quote.day_change_pct == 10


@pytest.mark.parametrize("closes", [{2: 50, 1: None, 0: 110}, {40: 50, 0: 110}, {0: 110}])
def test_without_the_last_close_there_is_no_days_change(closes):
    assert chart(closes)[0].day_change_pct is None


def test_closes_are_not_adjusted_for_dividends_and_shed_their_float_noise():
    _, history = chart({2: 239.64999389648438, 1: None, 0: 109})
    assert history.closes == (Decimal("239.65"), 110)


def test_pence_become_pounds_everywhere():
    quote, history = chart({1: 300}, {"dividends": paid({1: 5})}, currency="GBp", fiftyTwoWeekHigh=541.3)
    assert (quote.price, quote.currency, quote.year_high) == (Decimal("1.10"), "GBP", Decimal("5.413"))
    assert (history.closes[0], history.dividends[0].amount) == (3, Decimal("0.05"))


def test_pounds_stay_pounds():
    assert chart({1: 300}, currency="GBP")[0].price == 110


@pytest.mark.parametrize("junk", [{"regularMarketPrice": None}, {"regularMarketPrice": 0}, {"exchangeName": "YHD"}])
def test_what_is_left_of_a_dead_symbol_is_not_a_quote(junk):
    assert chart({1: 100}, **junk) is None


def test_a_fill_price_is_brought_to_todays_shares_by_every_later_split():
    splits = {
        "a": {"date": stamp(300), "numerator": 4, "denominator": 1},
        "b": {"date": stamp(100), "numerator": 1, "denominator": 10},
    }
    _, history = chart({1: 100}, {"splits": splits})
    factors = [history.split_factor(TODAY - timedelta(days=ago)) for ago in (301, 300, 100)]
    assert factors == [Decimal("0.4"), Decimal("0.1"), 1]


def test_a_year_holds_four_quarterly_dividends_even_when_five_fall_inside_it():
    view = summarize(*chart({1: 100}, {"dividends": paid({364: 1, 273: 1, 182: 1, 91: 1, 0: 2})}))
    assert view.year_dividends == 5


def test_a_funds_capital_gain_is_counted_once_and_not_as_yield():
    quote, history = chart({1: 100}, {"dividends": paid({80: 3.5, 10: 0.5}), "capitalGains": paid({80: 3, 10: 2})})
    assert summarize(quote, history).year_dividends == 1
    assert history.capital_gains == (Dividend(date(2025, 12, 21), 3), Dividend(date(2026, 3, 1), 2))


def test_a_young_listing_has_no_year_ago_price_and_no_yield():
    view = summarize(*chart({31: 90, 1: 100}))
    assert (view.month_ago.close, view.year_ago, view.year_dividends) == (90, None, None)


@pytest.mark.parametrize(
    "detail",
    [{}, {"trailingPE": "Infinity"}, {"trailingPE": {}}, {"trailingPE": -3}, {"trailingPE": 9, "currency": "GBp"}],
)
def test_a_doubtful_pe_is_absent(detail):
    assert replies.read_fundamentals({"summaryDetail": detail}, NOW).pe_ratio is None


def test_a_range_of_earnings_dates_is_an_estimate():
    facts = replies.read_fundamentals({"calendarEvents": {"earnings": {"earningsDate": [stamp(-9), stamp(-5)]}}}, NOW)
    assert (facts.next_earnings, facts.earnings_is_estimate) == (date(2026, 3, 16), True)
