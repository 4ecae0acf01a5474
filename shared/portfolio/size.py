"""A trade the user is only thinking about."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


class Side(StrEnum):
    BUY = "buy"
    SELL = "sell"


class Measure(StrEnum):
    SHARES = "shares"
    DOLLARS = "dollars"
    PERCENT_OF_POSITION = "percent_of_position"
    PERCENT_OF_PORTFOLIO = "percent_of_portfolio"
    ALL = "all"  # the whole position; for a purchase, all the cash


@dataclass(frozen=True)
class Idea:
    side: Side
    measure: Measure
    size: Decimal | None = None  # None with ALL
