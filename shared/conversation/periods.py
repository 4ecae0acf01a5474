"""A stretch of the past, as people name it."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from shared.errors import BadInput
from shared.spelling import COUNTS, MONTHS, folded

Period = tuple[datetime, datetime | None]

_UNITS = {
    timedelta(hours=1): "h hs hora horas hour hours",
    timedelta(days=1): "d dia dias day days",
    timedelta(days=7): "w semana semanas week weeks",
    timedelta(days=31): "m mo mes meses month months",
    timedelta(days=366): "y ano anos year years",
}
_DAYS_BACK = {"hoy": 0, "today": 0, "ayer": 1, "anoche": 1, "yesterday": 1, "anteayer": 2, "antes de ayer": 2}
_WEEKDAYS = (
    "lunes monday", "martes tuesday", "miercoles wednesday", "jueves thursday", "viernes friday", "sabado saturday",
    "domingo sunday",
)  # fmt: skip
_LEAD = r"(?:(desde|since|from) )?(?:(?:en|in|on|durante|during|over|de) )?(?:(?:el|la|los|las|the) )?(.+)"
_SPAN = (
    r"(?P<before>hace|ultim[oa]s?|last|past|est[ae]|this)? ?"
    rf"(?P<count>[0-9]{{1,4}}|(?:{'|'.join(COUNTS)}) )? ?(?P<unit>[a-z]+)"
    r"(?: (?P<after>pasad[oa]|anterior|ago|atras))?"
)


def _place(word: str, spellings: tuple[str, ...]) -> int | None:
    return next((index for index, words in enumerate(spellings) if word in words.split()), None)


def _days_named(words: str, today: date) -> tuple[date, date] | None:
    """The first day named, and the day after the last."""
    name = re.sub(r"^last | pasado$", "", words)
    if month := MONTHS.get(name):
        first = date(today.year - (month > today.month), month, 1)
        return first, (first + timedelta(days=31)).replace(day=1)
    if (weekday := _place(name, _WEEKDAYS)) is not None:
        day = today - timedelta(days=(today.weekday() - weekday - 1) % 7 + 1)
    elif words in _DAYS_BACK:
        day = today - timedelta(days=_DAYS_BACK[words])
    else:
        return None
    return day, day + timedelta(days=1)


def _calendar_start(length: timedelta, day: date) -> date:
    starts = {7: day - timedelta(days=day.weekday()), 31: day.replace(day=1), 366: day.replace(month=1, day=1)}
    return starts.get(length.days, day)


def _span_start(words: str, now: datetime) -> datetime | None:
    """These run until now: "last week" is said as often of three days ago as of the calendar's."""
    if not (found := re.fullmatch(_SPAN, words)):
        return None
    length = next((length for length, names in _UNITS.items() if found["unit"] in names.split()), None)
    if length is None:
        return None
    if count := (found["count"] or "").strip():
        start = now - length * (COUNTS.get(count) or int(count))
        # "A week ago" is never exact.
        return start - length / 2 if found["before"] == "hace" or found["after"] in ("ago", "atras") else start
    current = _calendar_start(length, now.date())
    if found["before"] in ("este", "esta", "this"):
        return datetime.combine(current, time(), now.tzinfo)
    if found["before"] == "last" or found["after"]:
        return datetime.combine(_calendar_start(length, current - timedelta(days=1)), time(), now.tzinfo)
    return now - length if found["before"] else None


def read_period(text: str, now: datetime, zone: ZoneInfo) -> Period | None:
    if not (found := re.fullmatch(_LEAD, folded(text))):
        return None
    onwards, words, local = found[1], found[2], now.astimezone(zone)
    try:
        if re.match("[0-9]{4}-", words):
            start = datetime.fromisoformat(words.upper())
            return start if start.tzinfo else start.replace(tzinfo=zone), None
        if days := _days_named(words, local.date()):
            since, until = (datetime.combine(day, time(), zone) for day in days)
            return since, None if onwards or until > now else until
        since_then = _span_start(words, local)
    except (ValueError, OverflowError):
        return None
    return (since_then, None) if since_then else None


def parse_period(text: str, now: datetime, zone: ZoneInfo) -> Period:
    """Its start, and its end where it names a past day or month."""
    if (period := read_period(text, now, zone)) is None:
        raise BadInput(f"{text[:40]!r} is not a period. Give one such as 2026-03-12, 7d or 'last week'.")
    return period
