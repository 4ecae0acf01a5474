from datetime import UTC, date, datetime, timedelta

import pytest

from shared import clock

WEDNESDAY_NOON = datetime(2026, 3, 11, 16, tzinfo=UTC)


@pytest.fixture(autouse=True)
def listed(yahoo):
    clock.travel_to(WEDNESDAY_NOON)
    closes = {date(2025, 1, 2): 1000, date(2026, 3, 2): 1250}
    yahoo.list("BRK/B", 1200, closes=closes, name="Berkshire", pe=12, dividends={date(2025, 6, 2): 6})


def test_the_table_shows_what_is_known(pm):
    lines = [" ".join(line.split()) for line in pm("market", "quote", "brk.b").out.splitlines()]
    assert lines == [
        "BRK/B Berkshire",
        "Price $1,200.00",
        "Today −4%",
        "One month +20%",
        "One year +20%",
        "52-week range $1,000.00 to $1,250.00",
        "Dividend yield, past year 0.5%",
        "P/E 12.0",
        "Source Yahoo 12:00",
    ]


def test_json_has_decimals_as_strings_and_unknowns_as_null(pm):
    found = pm("market", "quote", "BRK/B", "--json").json
    expected = {"price": "1200", "dividend_yield_pct": "0.50", "sector": None, "next_earnings": None, "stale": False}
    assert {key: found[key] for key in expected} == expected


def test_an_old_price_shows_its_age(pm, yahoo):
    pm("market", "quote", "BRK/B")
    yahoo.fault = "error"
    clock.travel_to(WEDNESDAY_NOON + timedelta(days=2, hours=1))
    assert "Yahoo Mar 11 12:00 · this price is 2 days old" in pm("market", "quote", "BRK/B").out
    assert pm("market", "quote", "BRK/B", "--json").json["stale"] is True


def test_an_unknown_symbol_is_bad_input_and_an_outage_is_not(pm, yahoo):
    assert pm("market", "quote", "NOPE").code == 2
    yahoo.fault = "error"
    assert pm("market", "quote", "BRK/B").code == 1


def test_deliver_sends_the_quote_in_spanish_and_prints_no_figure(pm, gateway):
    result = pm("market", "quote", "BRK/B", "--deliver")
    assert (result.code, [character for character in result.out if character.isdigit()]) == (0, [])
    assert "BRK/B (Berkshire): US$ 1.200,00" in gateway.messages[0].text
