"""What happened to one instrument, over all accounts."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from shared.portfolio.positions import Instrument


class ChangeKind(StrEnum):
    OPENED = "opened"
    INCREASED = "increased"  # a bigger position, long or short
    REDUCED = "reduced"
    CLOSED = "closed"
    REVERSED = "reversed"  # from long to short, or back
    ROUND_TRIP = "round_trip"  # bought and sold, in one account or two, leaving about the same quantity
    COST_CHANGED = "cost_changed"
    SPLIT = "split"
    REINVESTMENT = "reinvestment"
    TRANSFER = "transfer"
    RENAMED = "renamed"
    MERGER = "merger"
    SPIN_OFF = "spin_off"
    EXPIRED = "expired"
    ASSIGNED = "assigned"
    MATURED = "matured"
    RESERVE = "reserve"  # Treasury bills bought or sold
    UNEXPLAINED = "unexplained"


TRADES = frozenset(
    {
        ChangeKind.OPENED,
        ChangeKind.INCREASED,
        ChangeKind.REDUCED,
        ChangeKind.CLOSED,
        ChangeKind.REVERSED,
        ChangeKind.ROUND_TRIP,
    }
)


@dataclass(frozen=True)
class Leg:
    """The purchases, or the sales, in one account, with partial fills merged."""

    account: str  # what the user calls it; never its number
    quantity: Decimal  # signed
    fill_price: Decimal | None = None  # only ever from transactions
    filled_at: datetime | None = None


@dataclass(frozen=True)
class Change:
    """A flagged change runs from the position last reported, so it includes the small trades since."""

    instrument: Instrument
    kind: ChangeKind
    at: datetime  # when it happened, if transactions say; otherwise when the broker first showed it
    quantity_before: Decimal
    quantity_after: Decimal
    flagged: bool = False  # it gets an opinion
    legs: tuple[Leg, ...] = ()
    unit_value: Decimal | None = None  # dollars per unit of quantity at this sync; for a close, its last known
    unit_cost_before: Decimal | None = None  # dollars of cost basis per unit of quantity
    unit_cost_after: Decimal | None = None
    split_ratio: Decimal | None = None  # new shares per old share; given once, so never on a repeat
    former_symbol: str | None = None  # what a rename, merger or spin-off came from
    repeat: bool = False  # an event already recorded, now reaching another account

    @property
    def symbol(self) -> str:
        return self.instrument.symbol


@dataclass(frozen=True)
class Correction:
    """A late transaction says what an earlier change really was."""

    instrument: Instrument
    at: datetime  # of that change
    quantity: Decimal  # how far it moved the position
    kind: ChangeKind
    split_ratio: Decimal | None = None  # as on a Change
