"""Days and horizons. Patterns here are matched against folded text."""

import calendar
import re
from datetime import date, timedelta
from decimal import Decimal

from shared.preferences import Language
from shared.spelling import COUNTS, MONTHS, folded
from shared.thesis.entries import Horizon

_MONTHS = MONTHS | {name[:3]: month for name, month in MONTHS.items() if name != "setiembre"} | {"sept": 9}
_MONTH = f"(?:{'|'.join(_MONTHS)})"
_YEAR = "2[01][0-9]{2}"
_YEAR_END = "(?:fin(?:es|al|ales)? del?|(?:the )?end of(?: the)?)"
DAY = (
    rf"(?:{_YEAR}-[0-9]{{2}}-[0-9]{{2}}|[0-9]{{1,2}}/[0-9]{{1,2}}/{_YEAR}|{_YEAR_END} (?:{_YEAR}|ano|year)"
    rf"|(?:[0-9]{{1,2}} (?:de )?)?{_MONTH}(?: [0-9]{{1,2}}(?:st|nd|rd|th)?)?,? (?:del? |of )?{_YEAR})"
)

_COUNTS = {name: Decimal(count) for name, count in (COUNTS | {"un par de": 2, "a couple of": 2}).items()}
_COUNTS |= dict.fromkeys(("medio", "half a"), Decimal("0.5"))
_COUNT = rf"(?:[0-9]{{1,3}}(?:[.,][0-9]{{1,2}})?|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})"
_UNIT_DAYS = {"d": 1, "s": 7, "w": 7}
_UNIT_MONTHS = {"m": 1, "t": 3, "q": 3, "a": 12, "y": 12}
_UNIT = "anos?|anios?|years?|yrs?|mes(?:es)?|months?|trimestres?|quarters?|semanas?|weeks?|dias?|days?"
# Of a range such as "3 a 5 años", the far end counts.
SPAN = (
    rf"(?:{_COUNT}(?: ?[-–] ?| (?:a|o|y|to|or|and) ))?(?P<count>{_COUNT})\+?[ -]?"
    r"(?P<unit>" + _UNIT + r"|(?<=[0-9])[aymwd])(?P<half> y medio| and a half)?"
)
OPEN_ENDED = (
    "(?:largo|mediano|corto) plazo|(?:long|medium|short)[ -]term|para siempre|forever"
    "|hasta (?:que me jubile|jubilarme|(?:la|mi) jubilacion)|until (?:i retire|retirement)"
)
_FILLER = (
    r"(?:(?:mi|my|el|horizonte|horizon|plazo|es|is|de|of|a|en|por|para|durante|hasta|unos|unas|entre|como|los|al menos"
    r"|minimo|proximos|dentro|for|in|over|about|around|at least|until|till|through|by|between|within|the|next):? )*?"
)
_AFTERWORD = r"(?: (?:o mas|minimo|mas o menos|aprox|or more|or so|at least))?"
_LONGEST_HORIZON = 80  # characters


def _numeric_day(first: int, second: int, year: int, language: Language | None) -> date | None:
    if first > 12 or first == second or (second <= 12 and language == "es"):
        return date(year, second, first)
    return date(year, first, second) if second > 12 else None


def read_day(text: str, today: date, language: Language | None = None) -> date | None:
    """`text` matches DAY or is a year. A month or a year means its last day."""
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    month = next((_MONTHS[word] for word in re.findall("[a-z]+", text) if word in _MONTHS), None)
    try:
        if "-" in text:
            return date.fromisoformat(text)
        if "/" in text:
            return _numeric_day(numbers[0], numbers[1], numbers[2], language)
        year = numbers.pop() if numbers else today.year
        if month is None:
            return date(year, 12, 31)
        return date(year, month, numbers[0] if numbers else calendar.monthrange(year, month)[1])
    except ValueError:
        return None


def end_of_span(span: re.Match[str], today: date) -> date:
    count = _COUNTS.get(span["count"]) or Decimal(span["count"].replace(",", "."))
    count += Decimal("0.5") if span["half"] else 0
    unit = span["unit"][0]
    if unit in _UNIT_DAYS:
        return today + timedelta(days=int(count * _UNIT_DAYS[unit]))
    from dateutil.relativedelta import relativedelta  # type: ignore[import-untyped]

    months, part = divmod(count * _UNIT_MONTHS[unit], 1)
    ends: date = today + relativedelta(months=int(months), days=int(part * 30))
    return ends


def read_horizon(text: str, today: date) -> Horizon:
    """The words are kept either way. They get an end only if they name a day to come."""
    words, ends = folded(text).strip(" .!~"), None
    if len(words) <= _LONGEST_HORIZON:
        if span := re.fullmatch(_FILLER + SPAN + _AFTERWORD, words):
            ends = end_of_span(span, today)
        elif day := re.fullmatch(rf"{_FILLER}({DAY}|{_YEAR})", words):
            ends = read_day(day[1], today, "es" if words.startswith("hasta") else None)
    return Horizon(text, today, ends if ends and ends > today else None)
