"""Collects facts, leaving out whatever is unknown."""

from datetime import date, datetime
from decimal import Decimal

from shared.judgment.facts import Fact, Input, Key, Origin, Unit

Value = Decimal | str | date | None


def _spelled(value: Decimal | str | date) -> str:
    if isinstance(value, Decimal):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return value.isoformat() if isinstance(value, date) else str(value)


def given(
    name: str, value: Value, unit: Unit, source: Origin, at: datetime, currency: str | None = None
) -> Input | None:
    return None if value is None else Input(name, _spelled(value), unit, source, at, currency)


class Sheet:
    def __init__(self) -> None:
        self.facts: list[Fact] = []

    def state(self, key: Key, value: Value, unit: Unit, source: Origin, at: datetime) -> None:
        self.adopt(key, given(key, value, unit, source, at))

    def adopt(self, key: Key, known: Input | None, *details: Input | None) -> None:
        if known is not None:
            inputs = tuple(filter(None, details))
            self.facts.append(Fact(key, known.value, known.unit, known.source, known.at, known.currency, inputs))

    def compute(self, key: Key, value: Value, unit: Unit, *inputs: Input | None) -> None:
        """The first input dates the result: it is the current one, which the others are compared with."""
        if value is not None and inputs[0] is not None:
            self.adopt(key, given(key, value, unit, Origin.COMPUTED, inputs[0].at), *inputs)

    def change(self, key: Key, new: Input | None, old: Input | None) -> Decimal | None:
        """How far `new` is above `old`, in percent."""
        if new is None or old is None or not old.number:
            return None
        percent = (new.number / old.number - 1) * 100
        self.compute(key, percent, Unit.CHANGE, new, old)
        return percent

    def share(self, key: Key, part: Input | None, whole: Input | None) -> Decimal | None:
        if part is None or whole is None or whole.number <= 0:
            return None
        percent = part.number * 100 / whole.number
        self.compute(key, percent, Unit.PERCENT, part, whole)
        return percent
