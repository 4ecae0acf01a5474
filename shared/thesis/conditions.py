"""What would break a thesis, in the user's words and, where code can check it, as a rule."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum


class Form(StrEnum):
    PRICE = "price"
    MOVE = "move"  # a fall or a rise, in percent, from the entry price
    WEIGHT = "weight"
    LAG = "lag"  # percentage points behind the benchmark
    PE = "pe"
    DATE = "date"


PRICED_FORMS = frozenset({Form.PRICE, Form.MOVE, Form.LAG})


@dataclass(frozen=True)
class Rule:
    form: Form
    value: Decimal = Decimal(0)  # as typed, so a later split does not show here
    above: bool = False  # met over the value, rather than under it
    inclusive: bool = False  # met at the value too
    from_today: bool = False  # a move counted from the day it was written, not from the entry
    benchmark: str | None = None  # of a lag
    day: date | None = None  # of a date


class State(StrEnum):
    MET = "met"
    NOT_MET = "not_met"
    NOT_CHECKABLE = "not_checkable"


@dataclass(frozen=True)
class Condition:
    id: int
    entry_id: int
    text: str  # verbatim
    rule: Rule | None = None  # None: code cannot check it
    unclear_number: str | None = None  # why there is no rule, when one answer would settle it
    confirmed: bool | None = True  # of a rule read from free text. None: not answered yet; False: declined
    # Prices are in today's shares: a split rescales them.
    level: Decimal | None = None  # the price that trips a price or a move
    reference: Decimal | None = None  # the price that a move or a lag is counted from
    reference_at: datetime | None = None
    met: bool | None = None  # at the last check. None: its figure has never been known
    armed: bool = True  # False from a trip until the figure is well clear again
    trips: tuple[datetime, ...] = ()  # each time the user was told that it had become true

    @property
    def watched_rule(self) -> Rule | None:
        return self.rule if self.confirmed else None

    @property
    def state(self) -> State:
        if self.watched_rule is None or self.met is None:
            return State.NOT_CHECKABLE
        return State.MET if self.met else State.NOT_MET
