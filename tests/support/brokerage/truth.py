"""What really happened in a simulated history."""

from dataclasses import dataclass, field
from decimal import Decimal

from tests.support.brokerage.books import ZERO


@dataclass
class Episode:
    """One happening on one instrument. Nothing else touches its symbols from `first` to `last`, which are syncs."""

    name: str
    symbol: str
    first: int
    last: int | None = None
    also: tuple = ()  # other symbols that it moves
    former: str | None = None  # the symbol that it replaces
    event: str | None = None  # the kind of change to record, where it is not only a trade
    scale: Decimal = Decimal(1)  # new shares per old one
    fills: list = field(default_factory=list)  # the user's own trades, as entries
    fill_scale: Decimal = Decimal(1)  # for fills made before the split
    orders: int = 1  # in how many syncs the user traded
    before: Decimal = ZERO  # summed over accounts
    after: Decimal = ZERO
    unit_value: Decimal = ZERO
    totals: list = field(default_factory=list)  # the portfolio's worth as shown, just before and all through it
    cost_move: Decimal = ZERO  # of the average cost, by the fills
    plain: bool = True  # positions and transactions showed together, in a sound reply
    listed: bool = True  # its transactions appear at all
    needs_transactions: bool = False  # without them it looks exactly like a trade
    shown_by: int = 0  # the sync by which the broker has shown all of it
    sound_syncs: int = 0  # since then

    @property
    def symbols(self):
        return {self.symbol, *self.also, *filter(None, [self.former])}

    @property
    def net(self):
        return sum(fill.quantity for fill in self.fills) * self.fill_scale
