"""One position in one account, before and after a reading."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from shared.portfolio.journal import Entry
from shared.portfolio.positions import Instrument, Position
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.state import Move

ZERO = Decimal(0)
ROUNDING = Decimal("0.001")  # exports cut a fund's shares to three decimals


def same(one: Decimal, other: Decimal) -> bool:
    """For quantities."""
    return abs(one - other) < ROUNDING


def near(value: Decimal | None, target: Decimal | None, tolerance: str) -> bool:
    """Whether both are known and differ by at most this fraction of the target."""
    return value is not None and target is not None and abs(value - target) <= abs(target) * Decimal(tolerance)


def same_cost(one: Decimal | None, other: Decimal | None) -> bool:
    """To the cent, or to the rounding of an average price. Two zeros are no evidence."""
    if not one or not other:
        return False
    return abs(one - other) <= Decimal("0.02") + abs(other) * Decimal("0.0001")


def net(moves: Iterable[Move]) -> Decimal:
    return sum((move.quantity for move in moves), ZERO)


@dataclass
class Shift:
    """Moves are added as they are found, until nothing is unexplained. What is not held is a position of zero."""

    account: str
    before: Position
    after: Position
    at: datetime
    moves: list[Move] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # the transactions behind its moves

    @property
    def instrument(self) -> Instrument:
        return self.after.instrument

    @property
    def symbol(self) -> str:
        return self.after.symbol

    @property
    def delta(self) -> Decimal:
        return self.after.quantity - self.before.quantity

    @property
    def unexplained(self) -> Decimal:
        rest = self.delta - net(self.moves)
        return ZERO if same(rest, ZERO) else rest

    @property
    def grew(self) -> bool:
        return abs(self.after.quantity) > abs(self.before.quantity)

    @property
    def vanished(self) -> bool:
        return bool(self.before.quantity) and not self.after.quantity

    @property
    def unit_value(self) -> Decimal | None:
        return self.after.unit_value if self.after.quantity else self.before.unit_value

    @property
    def worth(self) -> Decimal | None:
        """Of the unexplained quantity."""
        return None if self.unit_value is None else self.unexplained * self.unit_value

    @property
    def cost_change(self) -> Decimal | None:
        if self.before.cost_basis is None or self.after.cost_basis is None:
            return None
        return self.after.cost_basis - self.before.cost_basis

    def has(self, *activities: Activity) -> bool:
        return any(move.activity in activities for move in self.moves)

    def guess(self, activity: Activity, quantity: Decimal | None = None, **details: Any) -> None:
        """Put this quantity, or all that is unexplained, down to a cause that no transaction gives."""
        moved = self.unexplained if quantity is None else quantity
        self.moves.append(Move(self.account, self.instrument, activity, moved, self.at, guessed=True, **details))


def not_held(instrument: Instrument) -> Position:
    return Position(instrument, ZERO, ZERO, ZERO)
