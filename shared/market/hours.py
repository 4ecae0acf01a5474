"""When New York trades. Early closes and one-off closures are not known, and cost only a needless refresh."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

NEW_YORK = ZoneInfo("America/New_York")
OPENS, CLOSES = time(9, 30), time(16)
FUND_PRICING_LAG = timedelta(hours=6)  # a mutual fund's price for the day comes out in the evening

_MONDAY, _THURSDAY, _SATURDAY, _SUNDAY = 0, 3, 5, 6
_DAY = timedelta(days=1)


def _first(weekday: int, on_or_after: date) -> date:
    return on_or_after + _DAY * ((weekday - on_or_after.weekday()) % 7)


def _observed(holiday: date) -> date:
    return holiday + _DAY * {_SATURDAY: -1, _SUNDAY: 1}.get(holiday.weekday(), 0)


@cache
def _holidays(year: int) -> frozenset[date]:
    from dateutil.easter import easter  # type: ignore[import-untyped]

    # A New Year's Day on a Saturday lands in the year before, where it is never looked up: the exchange opens.
    fixed = [(1, 1), (7, 4), (12, 25), *([(6, 19)] if year >= 2022 else [])]
    mondays = [(1, 15), (2, 15), (5, 25), (9, 1)]
    return frozenset(
        {
            *(_observed(date(year, *day)) for day in fixed),
            *(_first(_MONDAY, date(year, *day)) for day in mondays),
            _first(_THURSDAY, date(year, 11, 22)),
            easter(year) - 2 * _DAY,
        }
    )


def market_day(moment: datetime) -> date:
    return moment.astimezone(NEW_YORK).date()


def is_trading_day(day: date) -> bool:
    return day.weekday() < _SATURDAY and day not in _holidays(day.year)


def is_open(now: datetime) -> bool:
    return is_trading_day(market_day(now)) and OPENS <= now.astimezone(NEW_YORK).time() < CLOSES


def last_close(now: datetime) -> datetime:
    day = market_day(now)
    while not is_trading_day(day) or datetime.combine(day, CLOSES, NEW_YORK) > now:
        day -= _DAY
    return datetime.combine(day, CLOSES, NEW_YORK)


def last_session_before(day: date) -> date:
    return last_close(datetime.combine(day, OPENS, NEW_YORK)).date()


def is_stale(price_time: datetime, now: datetime) -> bool:
    """Too old to act on: a whole session has gone by since."""
    return market_day(price_time) < last_close(now - FUND_PRICING_LAG).date()
