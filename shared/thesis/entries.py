"""One thing the user wrote. Entries are only ever added: a correction or a withdrawal is another entry."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum


class EntryKind(StrEnum):
    THESIS = "thesis"
    REVISION = "revision"
    DETAIL = "detail"  # conditions or a horizon, given apart from the thesis
    NOTE = "note"  # a thought along the way, which leaves the thesis as it is
    PLAN = "plan"  # the holding is a regular purchase
    SKIP = "skip"
    OUTCOME = "outcome"
    WITHDRAWAL = "withdrawal"


class Outcome(StrEnum):
    HELD = "held"
    BROKE = "broke"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class DayFacts:
    """What was known when an entry was written. Prices are that day's, whatever splits came later."""

    price: Decimal | None = None
    price_at: datetime | None = None
    weight_pct: Decimal | None = None
    benchmark: str | None = None
    benchmark_price: Decimal | None = None
    benchmark_price_at: datetime | None = None


@dataclass(frozen=True)
class Horizon:
    text: str
    starts: date
    ends: date | None  # None for words such as "largo plazo"

    def used_pct(self, today: date) -> Decimal | None:
        if self.ends is None or self.ends <= self.starts:
            return None
        return Decimal(max((today - self.starts).days, 0)) * 100 / (self.ends - self.starts).days


@dataclass(frozen=True)
class Entry:
    id: int
    at: datetime  # shared by the entries of one write that covers several holdings
    kind: EntryKind
    text: str  # verbatim; empty where the user gave no words
    facts: DayFacts = DayFacts()
    after_the_fact: bool = False
    horizon: Horizon | None = None
    outcome: Outcome | None = None
    replaces_conditions: bool = False  # its conditions take the place of all earlier ones
    withdraws: int | None = None  # an entry's id
