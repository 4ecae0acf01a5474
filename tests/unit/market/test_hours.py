import csv
from datetime import date, datetime, timedelta

import pytest

from shared.market import hours


def new_york(text):
    return datetime.fromisoformat(text).replace(tzinfo=hours.NEW_YORK)


def closed_weekdays(year):
    days = (date(year, 1, 1) + timedelta(days=n) for n in range(365))
    return [f"{day:%m-%d}" for day in days if day.weekday() < 5 and not hours.is_trading_day(day)]


def test_the_holidays_of_a_year_include_those_moved_off_a_weekend():
    assert " ".join(closed_weekdays(2026)) == "01-01 01-19 02-16 04-03 05-25 06-19 07-03 09-07 11-26 12-25"


def test_the_exchange_opens_on_the_eve_of_a_new_year_that_falls_on_a_saturday():
    assert hours.is_trading_day(date(2021, 12, 31))


def test_the_calendar_agrees_with_five_years_of_real_sessions(samples):
    with (samples / "prices" / "SPY_2019_2023.csv").open() as file:
        traded = [date.fromisoformat(row["date"]) for row in csv.DictReader(file)]
    span = (traded[0] + timedelta(days=n) for n in range((traded[-1] - traded[0]).days + 1))
    assert [day for day in span if hours.is_trading_day(day)] == traded


@pytest.mark.parametrize(
    ("priced", "now", "stale"),
    [
        ("2026-03-06 16:00", "2026-03-09 09:00", False),  # Friday's close on Monday morning
        ("2026-03-06 16:00", "2026-03-09 17:00", False),  # a fund that has not priced Monday yet
        ("2026-03-06 16:00", "2026-03-10 09:00", True),
        ("2026-04-02 16:00", "2026-04-06 11:00", False),  # over Good Friday
        ("2026-04-01 16:00", "2026-04-04 11:00", True),
    ],
)
def test_a_price_is_stale_once_a_whole_session_has_gone_by(priced, now, stale):
    assert hours.is_stale(new_york(priced), new_york(now)) is stale
