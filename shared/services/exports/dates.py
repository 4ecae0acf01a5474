"""Dates in a file. Schwab puts the month first; a spreadsheet may have put the day there."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shared import clock
from shared.market.hours import NEW_YORK
from shared.services.exports.sheet import EXPORT_AGAIN, Record

CLOCK_TOLERANCE = timedelta(days=1)

_MAX_LENGTH = 80
_TIME = re.compile(r"(?:T|\b)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+)?)? ?(?:([AP])\.? ?M\.?)? ?(?:E[SD]?T)?")
_YEARS = range(1970, 2200)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_EITHER_ORDER = ("%m %d %Y", "%m %d %y"), ("%d %m %Y", "%d %m %y")
_ONE_ORDER = ("%Y %m %d", "%Y%m%d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y", "%d %B %Y", "%B %d %Y")


class Readings(NamedTuple):
    month_first: date | None
    day_first: date | None


def _parsed(words: str, patterns: Sequence[str]) -> date | None:
    for pattern in patterns:
        with suppress(ValueError):
            if (day := datetime.strptime(words, pattern).date()).year in _YEARS:  # noqa: DTZ007
                return day
    return None


@lru_cache(maxsize=2**15)
def _readings(text: str) -> Readings:
    words = " ".join(re.split(r"[-/., ]+", _TIME.sub("", text[:_MAX_LENGTH].upper()))).strip()
    if re.fullmatch("[3-7][0-9]{4}", words):  # a spreadsheet's count of days
        day: date | None = _SPREADSHEET_EPOCH + timedelta(days=int(words))
        return Readings(day, day)
    if any(either := Readings(*(_parsed(words, patterns) for patterns in _EITHER_ORDER))):
        return either
    day = _parsed(words, _ONE_ORDER)
    return Readings(day, day)


def title_moment(text: str) -> datetime | None:
    """`07:00 AM ET, 01/31/2019`. A title is text, which no spreadsheet reorders."""
    month_first, day_first = _readings(text)
    if (day := month_first or day_first) is None:
        return None
    hour, minute, second, half = found.groups() if (found := _TIME.search(text.upper())) else ("12", "0", "0", None)
    hours = int(hour) % 12 + (12 if half == "P" else 0) if half else int(hour)
    with suppress(ValueError):
        return datetime.combine(day, time(hours, int(minute), int(second or 0)), NEW_YORK)
    return None


def _posted_and_effective(cell: str) -> tuple[str, str]:
    posted, _, effective = cell.lower().partition(" as of ")
    return posted, effective or posted


def _in_order(days: Sequence[date]) -> bool:
    return all(a >= b for a, b in pairwise(days)) or all(a <= b for a, b in pairwise(days))


def _day_comes_first(cells: Sequence[str], *, decimal_commas: bool) -> bool | None:
    """None where the file does not settle it."""
    readings = [_readings(part) for cell in cells for part in _posted_and_effective(cell)]
    shown = {month_first is None for month_first, day_first in readings if bool(month_first) != bool(day_first)}
    if shown:
        return shown.pop() if len(shown) == 1 else None
    posted = readings[::2]
    only_sorted_day_first = _in_order([day for _, day in posted if day]) and not _in_order(
        [day for day, _ in posted if day]
    )
    resaved_abroad = decimal_commas or any(re.match(r"[0-9]{1,2}[-.]", cell) for cell in cells)
    return None if only_sorted_day_first or resaved_abroad else False


class Dates:
    def __init__(self, records: Sequence[Record], *, decimal_commas: bool) -> None:
        cells = list(dict.fromkeys(record["date"] for record in records))
        self._day_first = _day_comes_first(cells, decimal_commas=decimal_commas)
        self._latest = (clock.now() + CLOCK_TOLERANCE).astimezone(NEW_YORK).date()

    def read(self, record: Record) -> tuple[date, date]:
        """When a row was posted and when it took effect: `04/20/2026 as of 04/17/2026`."""
        posted, effective = _posted_and_effective(record["date"])
        return self._day(record, posted), self._day(record, effective)

    def _day(self, record: Record, text: str) -> date:
        month_first, day_first = _readings(text)
        if self._day_first is None and month_first and day_first and month_first != day_first:
            raise record.refusal(
                "date", f"is ambiguous: it could be {month_first} or {day_first}. Write the dates as YYYY-MM-DD."
            )
        if (day := (day_first if self._day_first else month_first) or day_first or month_first) is None:
            raise record.refusal("date", f"is not a date. {EXPORT_AGAIN}")
        if day > self._latest:
            raise record.refusal("date", "is in the future. Correct it, or check this computer's clock.")
        return day
