"""One holding's turn in a round: which figures can be trusted, and what they trip."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal

from shared.market.data import Fundamentals, Quote
from shared.market.history import History
from shared.market.hours import is_open, is_stale, last_close, market_day
from shared.thesis import checks, splits
from shared.thesis.checks import Figures
from shared.thesis.conditions import Condition, Form
from shared.thesis.episodes import Episode
from shared.thesis.holdings import Holding

_SAME_MOMENT = timedelta(minutes=30)


@dataclass(frozen=True)
class Sight:
    """Market data by symbol, of any age."""

    quotes: dict[str, Quote]
    fundamentals: dict[str, Fundamentals]
    histories: dict[str, History]


@dataclass(frozen=True)
class Alarm:
    episode: Episode
    figures: Figures
    tripped: tuple[Condition, ...]
    horizon_ended: bool

    @property
    def by_the_calendar(self) -> bool:
        return all(condition.rule and condition.rule.day for condition in self.tripped)


def brokers_price(holding: Holding | None, now: datetime) -> Decimal | None:
    return holding.price if holding and not is_stale(holding.as_of, now) else None


def _returns(
    episode: Episode, histories: Mapping[str, History], price_of: Callable[[History], Decimal | None]
) -> dict[int, Decimal]:
    returns = {}
    for condition in episode.conditions:
        history = histories.get(condition.rule.benchmark or "") if condition.rule else None
        if history and condition.reference_at:
            start, end = history.close_on(market_day(condition.reference_at)), price_of(history)
            if start and end:
                returns[condition.id] = (end / start - 1) * 100
    return returns


def benchmark_returns(episode: Episode, histories: Mapping[str, History], now: datetime) -> dict[int, Decimal]:
    return _returns(episode, histories, lambda history: None if is_stale(history.at, now) else history.closes[-1])


def _price_at(moment: datetime, history: History, quote: Quote | None) -> Decimal | None:
    """On a crash day, a benchmark price from the morning would make every holding seem to lag."""
    at, price = (quote.at, quote.price) if quote and quote.at > history.at else (history.at, history.closes[-1])
    if market_day(moment) < market_day(history.at):
        return history.close_on(market_day(moment))
    return price if at >= (moment if is_open(moment) else last_close(moment)) - _SAME_MOMENT else None


def _over_the_same_time(figures: Figures, episode: Episode, sight: Sight) -> Figures:
    if (at := figures.price_at) is None:
        return figures
    returns = _returns(episode, sight.histories, lambda past: _price_at(at, past, sight.quotes.get(past.symbol)))
    return replace(figures, benchmark_returns_pct=returns)


def _fresh_figures(episode: Episode, holding: Holding | None, sight: Sight, now: datetime, today: date) -> Figures:
    figures = Figures(today, benchmark_returns_pct=benchmark_returns(episode, sight.histories, now))
    quote, facts = sight.quotes.get(episode.symbol), sight.fundamentals.get(episode.symbol)
    if holding and (price := brokers_price(holding, now)):
        at = holding.as_of
        figures = replace(figures, price=price, price_at=at, weight_pct=holding.weight_pct, weight_at=at)
    elif quote and quote.currency == "USD" and not is_stale(quote.at, now):
        figures = replace(figures, price=quote.price, price_at=quote.at)
    return replace(figures, pe_ratio=facts.pe_ratio) if facts and not is_stale(facts.fetched_at, now) else figures


def is_alarming(episode: Episode, holding: Holding | None, sight: Sight, now: datetime) -> bool:
    """Whether a market figure is about to trip something, or the price has jumped as a split would make it."""
    if not checks.watched_forms(episode) - {Form.DATE}:
        return False
    figures = _fresh_figures(episode, holding, sight, now, date.min)
    return splits.looks_like_a_split(episode, figures.price, now.date()) or any(
        checks.tripping(checks.check(episode, figures))
    )


def watch(
    episode: Episode, holding: Holding | None, sight: Sight, now: datetime, today: date
) -> tuple[Episode, Alarm | None]:
    """The episode as it stands once the user is told, and what there is to tell."""
    figures = _over_the_same_time(_fresh_figures(episode, holding, sight, now, today), episode, sight)
    if checks.watched_forms(episode) - {Form.DATE}:
        episode = splits.vetted(episode, figures.price, sight.histories.get(episode.symbol), now)
        if episode.jumped_at:
            figures = Figures(today)
        elif splits.broker_is_behind(episode, now.date()):
            figures = replace(figures, weight_pct=None)
    episode = checks.check(episode, figures)
    tripped, horizon_ended = checks.tripping(episode), checks.horizon_just_ended(episode, today)
    if not (tripped or horizon_ended):
        return episode, None
    episode = checks.told(episode, tripped, now)
    if horizon_ended and episode.horizon:
        episode = replace(episode, announced_horizon=episode.horizon.ends)
    return episode, Alarm(episode, figures, tuple(tripped), horizon_ended)
