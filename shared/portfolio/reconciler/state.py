"""What the reconciler carries from one reading to the next."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from shared.portfolio.journal import Entry
from shared.portfolio.positions import Account, Instrument, Portfolio
from shared.portfolio.reading import Activity, Source
from shared.portfolio.totals import portfolio_of


@dataclass(frozen=True)
class Move:
    """Part of the change in one account's position, with its cause."""

    account: str
    instrument: Instrument
    activity: Activity
    quantity: Decimal
    at: datetime
    price: Decimal | None = None
    guessed: bool = False  # no transaction stands behind it
    ratio: Decimal | None = None  # of a split: new shares per old share
    former_symbol: str | None = None
    former_quantity: Decimal | None = None  # what a rename or merger took in exchange

    @property
    def symbol(self) -> str:
        return self.instrument.symbol


@dataclass(frozen=True)
class Guess:
    """A move already accounted for, whose transaction may still come."""

    move: Move
    since: datetime  # the reading before the one that showed it
    withdrawn: bool = False  # it had a transaction, which the broker took back
    ratio_if_split: Decimal | None = None  # only the reading that showed the move can tell


class Suspicion(StrEnum):
    MISSING = "missing"  # the account is not in the reply
    ZEROED = "zeroed"  # its balances or values are all zero
    INCOMPLETE = "incomplete"  # positions are gone, and the balances do not bear that out


@dataclass(frozen=True)
class Doubt:
    account: str
    suspicion: Suspicion
    since: datetime
    lasting: bool = False  # it has gone on long enough for the user to be told


@dataclass(frozen=True)
class Notes:
    """What is still open on an account, and what its replies have shown about themselves."""

    source: Source  # of the positions we hold
    news_from: datetime  # transactions before this are history
    api_key: str | None = None
    read_through: datetime | None = None
    named_by_user: bool = False
    waiting: tuple[Entry, ...] = ()  # transactions that the positions do not show yet
    guesses: tuple[Guess, ...] = ()
    doubt: Doubt | None = None
    gap: Decimal | None = None  # stated total less its parts, in the last reply that was believed
    has_added_up: bool = False  # some reply has, to the dollar
    total_is_live: bool = False  # the stated total has been seen to follow prices
    cash_is_stale: bool = False  # it stood still through a listed trade, and has not moved since
    lists_trades: bool = False  # the API has listed a trade
    held_back: dict[str, datetime] = field(default_factory=dict)  # moves awaiting their transaction, and since when
    unclaimed_cash: Decimal = Decimal(0)  # what moved while something was held back, and may be its proceeds


@dataclass(frozen=True)
class Book:
    account: Account
    notes: Notes

    @property
    def key(self) -> str:
        return self.account.key


@dataclass(frozen=True)
class Drift:
    """How far trades have taken a position since it was last reported."""

    trades: tuple[Move, ...] = ()
    cost_factor: Decimal = Decimal(1)
    # A round trip shows as a cost that moves and as fills, which may come in batches. The first gets the opinion.
    fills_told_through: datetime | None = None
    round_trip_told_at: datetime | None = None


@dataclass(frozen=True)
class Memory:
    """What spans accounts."""

    drifts: dict[str, Drift] = field(default_factory=dict)
    events: tuple[Move, ...] = ()  # recent ones, which may reach other accounts later


@dataclass(frozen=True)
class State:
    books: tuple[Book, ...] = ()
    memory: Memory = field(default_factory=Memory)
    journal: tuple[Entry, ...] = ()  # transactions seen before; those near the next reading's are enough

    @property
    def portfolio(self) -> Portfolio | None:
        return portfolio_of([book.account for book in self.books])
