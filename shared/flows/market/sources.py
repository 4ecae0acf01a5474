"""For each kind of market data: how long it keeps, and how it is fetched."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from shared import clock
from shared.flows.market.cache import Source
from shared.market.data import Fundamentals, MarketView, Quote
from shared.market.freshness import KEEP, is_current_price, is_recent
from shared.market.history import History
from shared.store.market import Cached


def _price_rule(fresh_price: bool, quote_of: Callable[[Any], Quote | History]) -> Callable[[Cached[Any]], bool]:
    def is_fresh(entry: Cached[Any]) -> bool:
        now = clock.now()
        return is_recent(entry.fetched_at, now) and (
            not fresh_price or entry.value is None or is_current_price(quote_of(entry.value), entry.fetched_at, now)
        )

    return is_fresh


def views(*, fresh_price: bool) -> Source[MarketView]:
    def fetch(wanted: Mapping[str, object]) -> dict[str, MarketView | None]:
        from shared.services.yahoo import client

        return {symbol: client.view(symbol) for symbol in wanted}

    return Source(MarketView, _price_rule(fresh_price, lambda view: view.quote), fetch)


def quotes(*, fresh_price: bool) -> Source[Quote]:
    def fetch(wanted: Mapping[str, object]) -> dict[str, Quote | None]:
        from shared.services.yahoo import client

        return client.quotes(list(wanted))

    return Source(Quote, _price_rule(fresh_price, lambda quote: quote), fetch)


def fundamentals(keep: timedelta = KEEP) -> Source[Fundamentals]:
    def fetch(wanted: Mapping[str, object]) -> dict[str, Fundamentals | None]:
        from shared.services.yahoo import client

        return {symbol: client.fundamentals(symbol) for symbol in wanted}

    return Source(
        Fundamentals, lambda entry: is_recent(entry.fetched_at, clock.now(), keep if entry.value else KEEP), fetch
    )


def histories(since: Mapping[str, date], *, fresh_price: bool = False) -> Source[History]:
    has_current_price = _price_rule(fresh_price, lambda history: history)

    def is_fresh(entry: Cached[History]) -> bool:
        reaches_back = entry.value is None or entry.value.since <= since[entry.value.symbol]
        return reaches_back and has_current_price(entry)

    def fetch_one(symbol: str, held: History | None) -> History | None:
        from shared.services.yahoo import client

        start = min(since[symbol], held.since) if held else since[symbol]
        # Yahoo forgets a delisted symbol's past, which a review of that holding still needs.
        return client.history(symbol, start) or (held and replace(held, since=start))

    return Source(
        History,
        is_fresh,
        lambda wanted: {symbol: fetch_one(symbol, old.value if old else None) for symbol, old in wanted.items()},
    )
