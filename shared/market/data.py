"""Public facts about a symbol. Prices are in the currency's main unit: pounds, never pence."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal


@dataclass(frozen=True)
class Quote:
    symbol: str
    price: Decimal
    currency: str
    at: datetime  # of the price, not of our request
    name: str | None = None
    day_change_pct: Decimal | None = None
    year_high: Decimal | None = None
    year_low: Decimal | None = None


@dataclass(frozen=True)
class Fundamentals:
    fetched_at: datetime
    sector: str | None = None  # as Yahoo names it, in English; funds have none
    pe_ratio: Decimal | None = None
    next_earnings: date | None = None
    earnings_is_estimate: bool = False


@dataclass(frozen=True)
class PastPrice:
    day: date
    close: Decimal  # adjusted for splits since, not for dividends


@dataclass(frozen=True)
class Split:
    day: date
    ratio: Decimal  # new shares per old share


@dataclass(frozen=True)
class MarketView:
    """What an opinion needs. It is small, so the hot path never loads a price history."""

    quote: Quote
    month_ago: PastPrice | None = None
    year_ago: PastPrice | None = None
    year_dividends: Decimal | None = None  # per share, paid over the last twelve months
    splits: tuple[Split, ...] = ()  # of the last year
    fundamentals: Fundamentals | None = None
