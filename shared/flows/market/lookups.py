"""Market data by Schwab's symbols. Each call opens its own transactions, so never make one inside another.

With Yahoo down they give what is cached, however old; every value carries its time.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import copy_context
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from shared import clock
from shared.errors import MarketUnavailable, UnknownSymbol
from shared.flows.market import sources
from shared.flows.market.cache import Source
from shared.market.data import Fundamentals, MarketView, Quote
from shared.market.freshness import KEEP_SECTOR
from shared.market.history import History, summarize
from shared.market.hours import market_day
from shared.services.yahoo.spelling import yahoo_symbol
from shared.store import market
from shared.store.database import reading, writing
from shared.store.market import Cached

T = TypeVar("T")

PARALLEL_REQUESTS = 8
QUOTES_PER_REQUEST = 200
# No request starts after this long. What is left over is fetched by a later call.
BATCH_SECONDS = 4.0
HISTORIES_SECONDS = 30.0


def _in_parallel(calls: Sequence[Callable[[], T]]) -> list[T]:
    if len(calls) < 2:
        return [call() for call in calls]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
        return [future.result() for future in [pool.submit(copy_context().run, call) for call in calls]]


def _listed(symbols: Iterable[str]) -> list[str]:
    return [symbol for symbol in dict.fromkeys(symbols) if yahoo_symbol(symbol)]


def _values(known: Mapping[str, Cached[T]]) -> dict[str, T]:
    return {symbol: entry.value for symbol, entry in known.items() if entry.value is not None}


def _many(source: Source[T], symbols: Iterable[str], seconds: float, per_request: int = 1) -> dict[str, T]:
    wanted = _listed(symbols)
    known = source.cached(wanted)
    if due := source.due(wanted, known):
        ends_at = time.monotonic() + seconds

        def refresh(start: int) -> None:
            if time.monotonic() < ends_at:
                source.try_refresh(due[start : start + per_request])

        _in_parallel([partial(refresh, start) for start in range(0, len(due), per_request)])
        known |= source.cached(due)
    return _values(known)


def _require_listed(symbol: str) -> None:
    if yahoo_symbol(symbol) is None:
        raise UnknownSymbol(
            f"{symbol} has no market data: only stocks, funds and indexes do. Give a ticker such as NVDA."
        )


def _value_or_reason(symbol: str, entry: Cached[T] | None, failure: MarketUnavailable | None) -> T:
    if entry is not None and entry.value is not None:
        return entry.value
    if failure is not None:
        raise MarketUnavailable(f"{failure}, and nothing is saved for {symbol}. Try again later.")
    raise UnknownSymbol(f"Yahoo has no current price for {symbol}. Check the spelling, and that it still trades.")


def _upcoming(facts: Fundamentals) -> Fundamentals:
    """Yahoo goes on giving the last report's date until it learns the next."""
    is_past = facts.next_earnings is not None and facts.next_earnings < market_day(clock.now())
    return replace(facts, next_earnings=None, earnings_is_estimate=False) if is_past else facts


def view(symbol: str, *, fresh_price: bool = False) -> MarketView:
    """A miss is two requests side by side. Raises UnknownSymbol or MarketUnavailable, for the price only."""
    _require_listed(symbol)
    prices, details = sources.views(fresh_price=fresh_price), sources.fundamentals()

    def load() -> tuple[dict[str, Cached[MarketView]], dict[str, Cached[Fundamentals]]]:
        with reading() as db:
            return market.load(db, MarketView, [symbol]), market.load(db, Fundamentals, [symbol])

    seen, facts = load()
    price_due, facts_due, failure = prices.due([symbol], seen), details.due([symbol], facts), None
    if price_due and facts_due:
        failure, _ = _in_parallel([partial(prices.try_refresh, price_due), partial(details.try_refresh, facts_due)])
    elif price_due:
        failure = prices.try_refresh(price_due)
    elif facts_due:
        details.try_refresh(facts_due)
    if price_due or facts_due:
        seen, facts = load()
    found = _values(facts).get(symbol)
    return replace(_value_or_reason(symbol, seen.get(symbol), failure), fundamentals=found and _upcoming(found))


def quotes(symbols: Iterable[str], *, fresh_price: bool = False) -> dict[str, Quote]:
    return _many(sources.quotes(fresh_price=fresh_price), symbols, BATCH_SECONDS, QUOTES_PER_REQUEST)


def fundamentals(symbols: Iterable[str]) -> dict[str, Fundamentals]:
    found = _many(sources.fundamentals(), symbols, BATCH_SECONDS)
    return {symbol: _upcoming(facts) for symbol, facts in found.items()}


def sectors(symbols: Iterable[str], *, fetch: bool) -> dict[str, str | None]:
    """None for a symbol known to have no sector, such as a fund. One that is not known is left out."""
    source = sources.fundamentals(KEEP_SECTOR)
    found = _many(source, symbols, BATCH_SECONDS) if fetch else _values(source.cached(_listed(symbols)))
    return {symbol: facts.sector for symbol, facts in found.items()}


def histories(since: Mapping[str, date], *, fresh_price: bool = False) -> dict[str, History]:
    """Each symbol's history from its own date. Those that cannot be had are left out."""
    return _many(sources.histories(since, fresh_price=fresh_price), since, HISTORIES_SECONDS)


def remember(quote: Quote, past: History, facts: Fundamentals | None = None) -> None:
    """Cache ready-made data as if it had just been fetched. `past` ends with the quote's day and price."""
    with writing() as db:
        market.save(db, Quote, {quote.symbol: quote})
        market.save(db, History, {quote.symbol: past})
        market.save(db, MarketView, {quote.symbol: summarize(quote, past)})
        market.save(db, Fundamentals, {quote.symbol: facts or Fundamentals(clock.now())})
