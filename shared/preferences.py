"""What the user can choose with `pm-cli prefs`, and how each choice is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from shared.errors import BadInput
from shared.portfolio.symbols import parse_symbol

Language = Literal["es", "en"]

_LANGUAGES = {"es": "es", "español": "es", "spanish": "es", "en": "en", "english": "en", "inglés": "en"}
_YES, _NO = {"true", "yes", "on", "1", "sí", "si"}, {"false", "no", "off", "0"}
_UNSET = {"", "none", "null", "off"}
_MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class Preferences:
    language: Language = "es"
    name: str | None = None
    timezone: str = "America/New_York"  # the market's, until the user gives their own
    quantity_threshold_pct: Decimal = Decimal(5)
    cost_threshold_pct: Decimal = Decimal(2)
    weight_threshold_pct: Decimal = Decimal(1)
    benchmark: str = "SPY"
    max_weight_pct: Decimal | None = None
    show_amounts: bool = False
    monthly_budget_usd: Decimal = Decimal(2)
    quiet_hours: str | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def is_quiet(self, moment: datetime) -> bool:
        if self.quiet_hours is None:
            return False
        start, end = (time.fromisoformat(edge) for edge in self.quiet_hours.split("-"))
        local = moment.astimezone(self.zone).time()
        return start <= local < end if start <= end else local >= start or local < end


def _language(text: str) -> str:
    if text.lower() not in _LANGUAGES:
        raise ValueError("es or en")
    return _LANGUAGES[text.lower()]


def _name(text: str) -> str:
    if len(text) > _MAX_NAME_LENGTH or not text.isprintable():
        raise ValueError(f"one line of at most {_MAX_NAME_LENGTH} characters")
    return text


def _timezone(text: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if (zone := zones.get(text.lower().replace(" ", "_"))) is None:
        raise ValueError("an IANA time zone such as America/Argentina/Buenos_Aires")
    return zone


def _amount(text: str) -> Decimal:
    # Two decimals at most, so that 1.500 is never taken for one and a half.
    if not (found := re.fullmatch(r"(?:US)?\$? ?([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?%?", text)):
        raise ValueError("a positive number with at most two decimals, such as 5 or 2.5")
    return Decimal(found[1].replace(",", "."))


def _percentage(text: str) -> Decimal:
    if (value := _amount(text)) > 100:
        raise ValueError("a percentage from 0 to 100")
    return value


def _switch(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise ValueError("true or false")
    return text.lower() in _YES


def _hours(text: str) -> str:
    edge = r"([01]?[0-9]|2[0-3])(?::([0-5][0-9]))?"
    if not (found := re.fullmatch(rf"{edge} ?[-–] ?{edge}", text)):
        raise ValueError("a range such as 22:00-08:00, or none")
    return "{:02}:{:02}-{:02}:{:02}".format(*(int(part or 0) for part in found.groups()))


def _optional(read: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: None if text.lower() in _UNSET else read(text)


_READERS: dict[str, Callable[[str], object]] = {
    "language": _language,
    "name": _optional(_name),
    "timezone": _timezone,
    "quantity_threshold_pct": _percentage,
    "cost_threshold_pct": _percentage,
    "weight_threshold_pct": _percentage,
    "benchmark": parse_symbol,
    "max_weight_pct": _optional(_percentage),
    "show_amounts": _switch,
    "monthly_budget_usd": _amount,
    "quiet_hours": _optional(_hours),
}


def parse_key(text: str) -> str:
    key = text.strip().lower().replace("-", "_")
    if key not in _READERS:
        raise BadInput(f"There is no preference called {text!r}. Choose from: {', '.join(_READERS)}.")
    return key


def parse_value(key: str, text: str) -> object:
    try:
        return _READERS[key](text.strip())
    except ValueError as expected:
        raise BadInput(f"{text!r} will not do for {key}: give {expected}.") from None
