"""Reading through the cache. A hit touches only the database; yfinance is imported on the first miss."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import quote as escaped

from shared.errors import MarketUnavailable
from shared.flows.market import pauses
from shared.settings import home
from shared.store import market
from shared.store.database import reading, writing
from shared.store.market import Cached

T = TypeVar("T")

TURN_SECONDS = 15  # longer than one fetch can take, with the import of yfinance
TURN_POLL_SECONDS = 0.01

log = logging.getLogger(__name__)


@contextmanager
def _turn(name: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folder = home() / "market-locks"
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        with FileLock(folder / escaped(name, safe="")).acquire(TURN_SECONDS, poll_interval=TURN_POLL_SECONDS):
            yield
    except Timeout:
        raise MarketUnavailable("Another request to Yahoo is taking too long") from None


@dataclass(frozen=True)
class Source(Generic[T]):
    kind: type[T]
    is_fresh: Callable[[Cached[T]], bool]
    # Given what is cached for each symbol wanted, it answers for all of them.
    fetch: Callable[[Mapping[str, Cached[T] | None]], Mapping[str, T | None]]

    def cached(self, symbols: Collection[str]) -> dict[str, Cached[T]]:
        with reading() as db:
            return market.load(db, self.kind, symbols)

    def due(self, symbols: Collection[str], known: Mapping[str, Cached[T]]) -> list[str]:
        return [symbol for symbol in symbols if symbol not in known or not self.is_fresh(known[symbol])]

    def refresh(self, symbols: list[str]) -> None:
        """Threads and processes that want the same thing take turns, so the later ones find it fetched."""
        with _turn(f"{self.kind.__name__}-{symbols[0]}"):
            with reading() as db:
                known = market.load(db, self.kind, symbols)
                if not (due := self.due(symbols, known)):
                    return
                pauses.check(db, self.kind)
            try:
                fetched = self.fetch({symbol: known.get(symbol) for symbol in due})
            except MarketUnavailable as failure:
                if pauses.is_called_for(self.kind, failure):
                    with writing() as db:
                        pauses.begin(db, self.kind, failure)
                raise
            with writing() as db:
                market.save(db, self.kind, fetched)
                pauses.forget_past(db, self.kind)

    def try_refresh(self, symbols: list[str]) -> MarketUnavailable | None:
        try:
            self.refresh(symbols)
        except MarketUnavailable as failure:
            log.info("No fresh %s for %s: %s", self.kind.__name__, ", ".join(symbols[:3]), failure)
            return failure
        return None
