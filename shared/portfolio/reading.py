"""What the broker said on one occasion, through the API or an export, before anyone believes it."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from shared.portfolio.positions import Account, Instrument


class Source(StrEnum):
    API = "api"
    EXPORT = "export"


class Activity(StrEnum):
    TRADE = "trade"
    REINVESTMENT = "reinvestment"
    SPLIT = "split"  # forward or reverse; either leg where there are two
    RENAME = "rename"
    MERGER = "merger"
    SPIN_OFF = "spin_off"
    TRANSFER = "transfer"
    EXPIRY = "expiry"
    ASSIGNMENT = "assignment"  # or exercise: the option's leg. The shares arrive as a TRADE.
    MATURITY = "maturity"
    OTHER = "other"  # shares delivered or removed, and the broker does not say why
    CASH = "cash"  # dividends, interest, fees, deposits, cash in lieu: no quantity moves


@dataclass(frozen=True)
class Transaction:
    """One leg of one activity. The broker's description is left behind: it can name the owner and a bank."""

    key: str  # the same on every read from one source: `activityId`, or an export's row and its repeat count
    account: str | None  # an Account.key; None where an export does not say
    at: datetime  # an export gives only the day: noon in New York
    activity: Activity
    instrument: Instrument | None  # the old leg of a corporate action may carry a CUSIP as its symbol
    quantity: Decimal  # signed, in the units of Position.quantity
    price: Decimal | None  # as quoted: per share, or per 100 of face value
    amount: Decimal | None  # signed cash, after fees


@dataclass(frozen=True)
class Reading:
    source: Source
    accounts: tuple[Account, ...] = ()  # none in a transactions export
    transactions: tuple[Transaction, ...] = ()
    # For each account whose transactions were read in full: from when. Others' could not be read.
    transactions_since: dict[str, datetime] = field(default_factory=dict)
