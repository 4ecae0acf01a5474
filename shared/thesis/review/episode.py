"""Everything that a review says about one episode."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum

from shared.market.data import PastPrice
from shared.market.history import History, split_factor
from shared.market.hours import is_stale, market_day
from shared.portfolio.changes import TRADES
from shared.portfolio.positions import AssetClass
from shared.thesis import checks, splits
from shared.thesis.episodes import Episode, Status
from shared.thesis.holdings import quoted
from shared.thesis.review import returns, shares
from shared.thesis.review.moves import Cause, Move, changes_during, moves_of
from shared.thesis.review.record import Record
from shared.thesis.review.returns import Basis, Performance

_DRAFT_CONTEXT = timedelta(days=180)  # how much of the past a chart shows before there is a purchase
_UNLISTED = (AssetClass.OPTION, AssetClass.BOND)


class Gap(StrEnum):
    UNLISTED = "unlisted"  # an option or a bond, which has no public history
    NO_HISTORY = "no_history"
    MISMATCH = "history_does_not_match_fills"
    NO_BENCHMARK = "no_benchmark"


@dataclass(frozen=True)
class Price:
    value: Decimal  # as quoted
    at: datetime
    source: str


@dataclass(frozen=True)
class Trade:
    move: Move
    held_before: Decimal  # in today's shares

    @property
    def change_pct(self) -> Decimal | None:
        """Of the position's size. None for the trade that opened it."""
        return self.move.quantity * 100 / self.held_before if self.held_before else None


@dataclass(frozen=True)
class Afterwards:
    """Prices since the position ended, without dividends."""

    change_pct: Decimal
    benchmark_change_pct: Decimal | None


@dataclass(frozen=True)
class Review:
    episode: Episode  # with its price levels in today's shares
    benchmark_symbol: str
    today: date
    moves: tuple[Move, ...]
    price: Price | None
    performance: Performance | None
    on_cost_pct: Decimal | None  # the broker's view, for when the purchase is not known
    afterwards: Afterwards | None
    gaps: tuple[Gap, ...]
    history: History | None
    benchmark: History | None

    @property
    def trades(self) -> list[Trade]:
        held, found = Decimal(0), []
        for move in self.moves:
            if move.cause is Cause.TRADE:
                found.append(Trade(move, held))
            held += move.quantity
        return found

    @property
    def basis(self) -> Basis:
        return returns.basis_of(self.moves[0]) if self.moves else Basis.WATCHING

    @property
    def began(self) -> date:
        if self.moves:
            return self.moves[0].day
        opened = self.episode.opened_at
        return market_day(opened) if opened else market_day(self.episode.entries[0].at) - _DRAFT_CONTEXT

    @property
    def ended(self) -> date | None:
        return _ended(self.episode, self.moves)

    @property
    def horizon_used_pct(self) -> Decimal | None:
        return self.episode.horizon.used_pct(self.ended or self.today) if self.episode.horizon else None

    @property
    def is_judged(self) -> bool:
        return self.episode.verdict is not None and self.episode.opened_at is not None

    @property
    def result_pct(self) -> Decimal | None:
        """Whether it made money, which a return from the day we began watching does not tell."""
        if self.on_cost_pct is not None:
            return self.on_cost_pct
        is_whole = self.basis is Basis.PURCHASE or not self.episode.inherited
        return self.performance.return_pct if self.performance and is_whole else None


def history_needed_since(episode: Episode, record: Record) -> date:
    moments = [episode.opened_at or episode.entries[0].at - _DRAFT_CONTEXT]
    moments += [first.at for first in record.transactions[:1]] + [first.at for first in episode.entries[:1]]
    return market_day(min(moments))


def _ended(episode: Episode, moves: tuple[Move, ...]) -> date | None:
    if episode.closed_at is None:
        return None
    return moves[-1].day if _sold_out(moves) else market_day(episode.closed_at)


def _sold_out(moves: tuple[Move, ...]) -> bool:
    """Nothing is left but rounding, or the fraction of a share that a split paid in cash."""
    if len(moves) < 2:
        return False
    left, last = abs(sum((move.quantity for move in moves), Decimal(0))), moves[-1]
    return last.quantity * moves[0].quantity < 0 and left < max(last.split_since, abs(last.quantity) / 100)


def _latest_price(record: Record, history: History | None, now: datetime) -> Price | None:
    """Yahoo's while it is current, since the benchmark's is from the same time. Otherwise the fresher."""
    holding = record.holding
    brokers = Price(holding.price, holding.as_of, "Schwab") if holding and holding.price else None
    if history and not (brokers and is_stale(history.at, now) and brokers.at > history.at):
        return Price(history.closes[-1], history.at, "Yahoo")
    return brokers


def _end(
    episode: Episode, moves: tuple[Move, ...], record: Record, history: History | None, price: Price | None
) -> PastPrice | None:
    """The day that the return runs to, and the dollars that a unit was worth on it."""
    if ended := _ended(episode, moves):
        value = moves[-1].unit_price if _sold_out(moves) else history.close_on(ended) if history else None
    elif price and price.source == "Yahoo":
        ended, value = market_day(price.at), price.value
    elif price and record.position and (unit_value := record.position.unit_value) is not None:
        ended = market_day(price.at)
        value = unit_value / split_factor(history.splits if history else (), ended)
    else:
        return None
    return None if value is None else PastPrice(max(ended, moves[-1].day), value)


def _on_cost_pct(episode: Episode, record: Record, moves: tuple[Move, ...]) -> Decimal | None:
    if not moves or returns.basis_of(moves[0]) is Basis.PURCHASE:
        return None
    if episode.held and record.position:
        cost, value = record.position.unit_cost, record.position.unit_value
    elif sales := [change for change in changes_during(episode, record)[-1:] if change.kind in TRADES]:
        cost = quoted(episode.instrument, sales[0].unit_cost_before)
        value = moves[-1].fill_price or quoted(episode.instrument, sales[0].unit_value)
    else:
        return None
    return (value / cost - 1) * (100 if moves[0].quantity > 0 else -100) if cost and value is not None else None


def _brought_up_to_date(episode: Episode, history: History | None, shown: Price | None, now: datetime) -> Episode:
    """Conditions are checked at each sync, which may be long ago, and a review shows the price beside them."""
    price = None if episode.status is Status.CLOSED else shown
    episode = splits.vetted(episode, price.value if price else None, history, now)
    if price is None or episode.jumped_at:
        return episode
    return checks.check(episode, checks.Figures(market_day(now), price.value, price.at))


def _usable(episode: Episode, record: Record, history: History | None) -> tuple[History | None, list[Gap]]:
    if episode.instrument.asset_class in _UNLISTED:
        return None, [Gap.UNLISTED]
    if history is None:
        return None, [Gap.NO_HISTORY]
    history = shares.as_held(history, record)
    matches = history.currency == "USD" and shares.matches_the_fills(history, record)
    return (history, []) if matches else (None, [Gap.MISMATCH])


def review(
    episode: Episode,
    record: Record,
    listed: History | None,
    benchmark: History | None,
    *,
    benchmark_symbol: str,
    now: datetime,
) -> Review:
    history, gaps = _usable(episode, record, listed)
    moves = tuple(moves_of(episode, record, history))
    price = _latest_price(record, history, now)
    end = _end(episode, moves, record, history, price) if moves else None
    performance = returns.performance(moves, end, history, benchmark) if end else None
    if benchmark is None or (performance and performance.benchmark_gain is None):
        gaps.append(Gap.NO_BENCHMARK)
    afterwards = None
    if history and (ended := _ended(episode, moves)) and episode.opened_at:
        own, markets = (returns.price_change_pct(one, ended, history.days[-1]) for one in (history, benchmark))
        afterwards = None if own is None else Afterwards(own, markets)
    return Review(
        _brought_up_to_date(episode, history, price, now),
        benchmark_symbol,
        market_day(now),
        moves,
        price,
        performance,
        _on_cost_pct(episode, record, moves),
        afterwards,
        tuple(gaps),
        history,
        benchmark,
    )
