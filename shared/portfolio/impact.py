"""What a move in one position does to the whole portfolio."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from shared.portfolio.instruments import is_untyped_share
from shared.portfolio.positions import AssetClass, Portfolio, Position

TOP_HOLDINGS = 5
AMONG_LARGEST = 3
SMALL_WEIGHT_PCT = 2


@dataclass(frozen=True)
class Standing:
    """One position and the cash around it, before or after a move."""

    at: datetime
    quantity: Decimal | None
    value: Decimal | None
    cash: Decimal | None
    total_value: Decimal | None


@dataclass(frozen=True)
class Move:
    before: Standing | None  # None when nothing moved
    after: Standing


class Rank(StrEnum):
    LARGEST = "largest"
    NOW_LARGEST = "now_largest"
    NO_LONGER_LARGEST = "no_longer_largest"
    AMONG_LARGEST = "among_largest"
    MIDDLING = "middling"
    SMALL = "small"


def other_holdings(portfolio: Portfolio, symbol: str) -> list[Position]:
    """What a position is compared with. Treasury bills are a reserve, not a bet."""
    return [
        position
        for position in portfolio.positions
        if position.symbol != symbol and position.instrument.asset_class is not AssetClass.TREASURY_BILL
    ]


def _sizes(positions: list[Position]) -> list[Decimal]:
    return sorted((abs(position.market_value) for position in positions if position.market_value), reverse=True)


def rank(move: Move, others: list[Position]) -> Rank | None:
    after, total = move.after.value, move.after.total_value
    if after is None or not total or total < 0:
        return None
    sizes = _sizes(others)
    rival = sizes[0] if sizes else 0
    before = move.before.value if move.before else after
    was_largest = before is not None and abs(before) > rival
    if abs(after) > rival:
        return Rank.LARGEST if was_largest else Rank.NOW_LARGEST
    if was_largest:
        return Rank.NO_LONGER_LARGEST
    if not after:
        return None
    if abs(after) * 100 / total < SMALL_WEIGHT_PCT:
        return Rank.SMALL
    larger = sum(size > abs(after) for size in sizes)
    return Rank.AMONG_LARGEST if larger < AMONG_LARGEST <= len(sizes) - larger else Rank.MIDDLING


def top_holdings_value(value: Decimal | None, others: list[Position]) -> Decimal | None:
    """The largest holdings together, where there are enough for that to say something."""
    longs = [size for size in (value, *(position.market_value for position in others)) if size and size > 0]
    return sum(sorted(longs)[-TOP_HOLDINGS:], Decimal(0)) if len(longs) > TOP_HOLDINGS else None


def stocks_of(positions: list[Position]) -> list[Position]:
    """With those that may be. One that turns out to be a fund has no sector."""
    return [p for p in positions if p.instrument.asset_class is AssetClass.STOCK or is_untyped_share(p.instrument)]


def sector_peers_value(sector: str, others: list[Position], sectors: Mapping[str, str | None]) -> Decimal | None:
    """The other stocks in a sector. Unknown unless every stock's sector is known; funds are not looked through."""
    stocks = stocks_of(others)
    if any(stock.symbol not in sectors for stock in stocks):
        return None
    values = [stock.market_value for stock in stocks if sectors[stock.symbol] == sector]
    return None if None in values else sum(filter(None, values), Decimal(0))
