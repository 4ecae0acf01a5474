"""Who a text is for: the language, its number and date formats, and whether amounts may be shown."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from zoneinfo import ZoneInfo

from shared.preferences import Language

MINUS = "−"
_SPANISH_SEPARATORS = str.maketrans(",.", ".,")
_ROUNDING = Context(prec=60, rounding=ROUND_HALF_UP)
_MONTHS = {
    "es": ("ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "sep", "oct", "nov", "dic"),
    "en": ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"),
}


def _rounded(value: Decimal, places: int) -> Decimal:
    return _ROUNDING.quantize(value, Decimal(1).scaleb(-places))


@dataclass(frozen=True)
class Voice:
    language: Language
    zone: ZoneInfo
    now: datetime
    show_amounts: bool  # dollar amounts and share counts; a group must not learn the user's net worth
    name: str | None = None

    def greeting(self, words: str) -> str:
        return f"{words}, {self.name}" if self.name else words

    def say(self, es: str, en: str) -> str:
        return es if self.language == "es" else en

    def number(self, value: Decimal, places: int = 2, *, signed: bool = False) -> str:
        rounded = _rounded(value, places)
        digits = f"{abs(rounded):,f}"
        sign = MINUS if rounded < 0 else "+" if signed and rounded > 0 else ""
        return sign + (digits.translate(_SPANISH_SEPARATORS) if self.language == "es" else digits)

    def quantity(self, value: Decimal, places: int = 4, *, signed: bool = False) -> str:
        """A number without trailing zeros."""
        needed = len(f"{_rounded(value, places):f}".partition(".")[2].rstrip("0"))
        return self.number(value, needed, signed=signed)

    def percent(self, value: Decimal, *, signed: bool = False) -> str:
        """`value` is in percent. A sliver gets a second decimal rather than reading as nothing."""
        places = 2 if abs(value) < Decimal("0.1") else 1
        return self.quantity(value, places, signed=signed) + self.say(" %", "%")

    def money(self, value: Decimal, currency: str = "USD", *, signed: bool = False) -> str:
        text = self.number(value, 4 if 0 < abs(value) < 1 and value != _rounded(value, 2) else 2, signed=signed)
        digits = text.lstrip(f"+{MINUS}")
        sign = text.removesuffix(digits)
        return f"{sign}{self.say('US$ ', '$')}{digits}" if currency == "USD" else f"{text} {currency}"

    def day(self, when: date | datetime, *, with_year: bool = False) -> str:
        """The year is given unless it is this one."""
        local = when.astimezone(self.zone) if isinstance(when, datetime) else when
        month = _MONTHS[self.language][local.month - 1]
        short = self.say(f"{local.day} {month}", f"{month} {local.day}")
        this_year = not with_year and local.year == self.now.astimezone(self.zone).year
        return short if this_year else self.say(f"{short} {local.year}", f"{short}, {local.year}")

    def moment(self, when: datetime) -> str:
        """The day is given unless it is today, so a stale fact shows its age."""
        local = when.astimezone(self.zone)
        today = local.date() == self.now.astimezone(self.zone).date()
        return f"{local:%H:%M}" if today else f"{self.day(local)} {local:%H:%M}"

    def quote(self, words: str, limit: int = 280) -> str:
        """The user's words on one line, cut between words so that no number is left half said."""
        line = " ".join(words.split())
        if len(line) > limit:
            line = line[: limit + 1].rpartition(" ")[0] + "…"
        return self.say(f"«{line}»", f"“{line}”")

    def listing(self, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.say('y', 'and')} {items[-1]}"
