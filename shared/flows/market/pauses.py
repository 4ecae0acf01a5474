"""Leaving Yahoo alone after it refused us or hung. The pause is in the database, so every process keeps it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from shared import clock, codec
from shared.errors import MarketUnavailable
from shared.market.data import Fundamentals, Quote
from shared.market.freshness import KEEP, is_recent
from shared.services.yahoo.failures import RateLimited, Unresponsive
from shared.store import markers

AFTER_FAILURE = timedelta(minutes=2)
AFTER_RATE_LIMIT = timedelta(minutes=15)  # doubled each time in a row, up to KEEP

_EVERYTHING = "market.pause"


@dataclass(frozen=True)
class _Pause:
    reason: str
    since: datetime
    length: timedelta

    @property
    def is_on(self) -> bool:
        return is_recent(self.since, clock.now(), self.length)


def _own_key(kind: type) -> str:
    return f"{_EVERYTHING}.{kind.__name__}"


def _load(db: Connection, key: str) -> _Pause | None:
    return codec.load(_Pause, stored) if (stored := markers.get(db, key)) else None


def check(db: Connection, kind: type) -> None:
    for key in (_EVERYTHING, _own_key(kind)):
        if (pause := _load(db, key)) and pause.is_on:
            minutes = (pause.since + pause.length - clock.now()) // timedelta(minutes=1) + 1
            raise MarketUnavailable(f"{pause.reason}, so it is being left alone for {minutes} min")


def is_called_for(kind: type, failure: MarketUnavailable) -> bool:
    """A price is worth another quick failure. Fundamentals are not: each makes yfinance change its cookie."""
    return kind is Fundamentals or isinstance(failure, RateLimited | Unresponsive)


def begin(db: Connection, kind: type, failure: MarketUnavailable) -> None:
    limited = isinstance(failure, RateLimited)
    # Yahoo often refuses the requests that need a crumb while it still serves charts.
    key = _own_key(kind) if kind is Fundamentals or (kind is Quote and limited) else _EVERYTHING
    last = _load(db, key)
    if last and last.is_on:  # requests that were under way together fail as one
        return
    doubled = min(2 * last.length, KEEP) if last else timedelta()
    length = max(AFTER_RATE_LIMIT, doubled) if limited else AFTER_FAILURE
    markers.put(db, key, codec.dump(_Pause(str(failure), clock.now(), length)))


def forget_past(db: Connection, kind: type) -> None:
    """After a success, the next pause starts short again."""
    for key in (_EVERYTHING, _own_key(kind)):
        if (pause := _load(db, key)) and not pause.is_on:
            markers.clear(db, key)
