"""The market cache: the last answer Yahoo gave, per symbol and kind of value."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from sqlalchemy import Connection, bindparam, select

from shared import clock, codec
from shared.store.tables.market import market_cache

T = TypeVar("T")

_THESE = (market_cache.c.kind == bindparam("of"), market_cache.c.symbol.in_(bindparam("symbols", expanding=True)))
_SELECT = select(market_cache).where(*_THESE)


@dataclass(frozen=True)
class Cached(Generic[T]):
    value: T | None  # None: Yahoo has no such symbol
    fetched_at: datetime


def load(db: Connection, kind: type[T], symbols: Collection[str]) -> dict[str, Cached[T]]:
    rows = db.execute(_SELECT, {"of": kind.__name__, "symbols": list(symbols)})
    return {row.symbol: Cached(row.value and codec.load(kind, row.value), row.fetched_at) for row in rows}


def save(db: Connection, kind: type[T], values: Mapping[str, T | None]) -> None:
    db.execute(market_cache.delete().where(*_THESE), {"of": kind.__name__, "symbols": list(values)})
    shared = {"kind": kind.__name__, "fetched_at": clock.now()}
    rows = [shared | {"symbol": symbol, "value": value and codec.dump(value)} for symbol, value in values.items()]
    db.execute(market_cache.insert(), rows)
