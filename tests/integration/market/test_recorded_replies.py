"""Real replies from Yahoo, recorded in 2025."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from shared import clock
from shared.flows import market


@pytest.fixture(autouse=True)
def recorded(yahoo, samples):
    yahoo.recordings = samples / "yahoo"
    clock.travel_to(datetime(2025, 2, 24, 15, tzinfo=UTC))


def test_a_batch_keeps_live_symbols_in_their_main_unit_and_drops_junk():
    quotes = market.quotes(["AAPL", "OCDO.L", "ADH", "BRKS", "NONEXIST"])
    assert {symbol: (str(quote.price), quote.currency) for symbol, quote in quotes.items()} == {
        "AAPL": ("244.6", "USD"),
        "OCDO.L": ("3.088", "GBP"),
    }
    assert round(quotes["AAPL"].day_change_pct, 2) == Decimal("1.27")


def test_the_next_earnings_date_is_not_the_last_one():
    facts = market.fundamentals(["AAPL"])["AAPL"]
    assert (facts.next_earnings, facts.earnings_is_estimate) == (date(2025, 4, 30), True)
    assert (facts.sector, facts.pe_ratio) == ("Technology", Decimal("38.91442"))


def test_a_fund_has_no_sector_and_a_loss_maker_no_pe():
    facts = market.fundamentals(["QQQ", "OCDO.L"])
    assert (facts["QQQ"].sector, facts["OCDO.L"].sector, facts["OCDO.L"].pe_ratio) == (None, "Consumer Defensive", None)


def test_closes_are_what_was_traded_and_dividends_are_listed_apart():
    history = market.histories({"MSFT": date(2021, 2, 1)})["MSFT"]
    assert history.close_on(date(2021, 2, 1)) == Decimal("239.65")
    assert [str(dividend.amount) for dividend in history.dividends] == ["0.56", "0.56", "0.56", "0.62"]


def test_a_split_is_dated_by_its_first_session():
    history = market.histories({"NVDA": date(2021, 2, 1)})["NVDA"]
    assert [history.split_factor(date(2021, 7, day)) for day in (19, 20)] == [4, 1]


def test_a_chart_in_pence_gives_pounds():
    assert market.view("OCDO.L").quote.price == Decimal("3.053")
