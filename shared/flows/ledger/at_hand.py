"""The facts that are known without asking anyone. They may be old, so each carries its time."""

from dataclasses import replace
from datetime import date, datetime

from sqlalchemy import Connection

from shared.market.data import Fundamentals, MarketView, Quote
from shared.market.history import History
from shared.store import market
from shared.thesis.checks import Figures
from shared.thesis.entries import DayFacts
from shared.thesis.episodes import Episode
from shared.thesis.holdings import Holding
from shared.thesis.watching import benchmark_returns


def _cached_quote(db: Connection, symbol: str) -> Quote | None:
    alone = [cached.value for cached in market.load(db, Quote, [symbol]).values() if cached.value]
    viewed = [cached.value.quote for cached in market.load(db, MarketView, [symbol]).values() if cached.value]
    return max((quote for quote in alone + viewed if quote.currency == "USD"), key=lambda q: q.at, default=None)


def figures_at_hand(db: Connection, symbol: str, holding: Holding | None, today: date) -> Figures:
    figures = Figures(today)
    if holding:
        figures = Figures(today, holding.price, holding.as_of, holding.weight_pct, holding.as_of)
    if (quote := _cached_quote(db, symbol)) and not (
        figures.price and figures.price_at and figures.price_at >= quote.at
    ):
        figures = replace(figures, price=quote.price, price_at=quote.at)
    cached = market.load(db, Fundamentals, [symbol]).get(symbol)
    return replace(figures, pe_ratio=cached.value.pe_ratio) if cached and cached.value else figures


def day_facts(figures: Figures, benchmark: str, index: Figures) -> DayFacts:
    weight = figures.weight_pct and round(figures.weight_pct, 4)
    return DayFacts(figures.price, figures.price_at, weight, benchmark, index.price, index.price_at)


def with_benchmarks(db: Connection, figures: Figures, episode: Episode, now: datetime) -> Figures:
    named = {rule.benchmark for condition in episode.conditions if (rule := condition.rule) and rule.benchmark}
    histories = {symbol: cached.value for symbol, cached in market.load(db, History, named).items() if cached.value}
    return replace(figures, benchmark_returns_pct=benchmark_returns(episode, histories, now))
