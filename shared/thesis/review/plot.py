"""What an episode's chart shows, whoever draws it. It holds public prices only, in today's shares."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from shared.market.history import History
from shared.market.hours import market_day
from shared.thesis.entries import EntryKind
from shared.thesis.review.episode import Review

Point = tuple[date, float]

_SHORTEST = timedelta(days=30)
_AFTER_THE_SALE = timedelta(days=90)  # or half as long as it was held, if that is longer
_STRETCHES = 120  # each keeps its highest and lowest close, so no crossing of a level is smoothed away
_LOGARITHMIC_FROM = 6  # the highest price over the lowest
_FAR_LEVEL = 3  # a level this many times beyond the prices would flatten them
_MARGIN = 0.08
_MOST_TICKS = 5
_LAST_TICK_AT = 0.95  # any further across, and its label would run off the edge
_CROWDED = 24  # trades, past which marks of the usual size would hide the line


@dataclass(frozen=True)
class Plot:
    held: list[Point]
    not_held: list[list[Point]]  # before the purchase and after the sale
    benchmark: list[Point]  # scaled to start where the holding did
    buys: list[Point]
    sells: list[Point]
    entries: list[date]
    levels: list[float]
    first: date
    last: date

    @cached_property
    def _extremes(self) -> tuple[float, float]:
        lines = (self.held, *self.not_held, self.benchmark, self.buys, self.sells)
        values = [value for line in lines for _, value in line] + self.levels
        return min(values), max(values)

    @property
    def is_crowded(self) -> bool:
        return len(self.buys) + len(self.sells) >= _CROWDED

    @property
    def logarithmic(self) -> bool:
        return self._extremes[1] / self._extremes[0] > _LOGARITHMIC_FROM

    @cached_property
    def price_range(self) -> tuple[float, float]:
        """With room at the bottom for the marks of the entries."""
        low, high = self._extremes
        if self.logarithmic:
            return low / (high / low) ** (2 * _MARGIN), high * (high / low) ** _MARGIN
        spread = max(high - low, high / 50)
        return low - 2 * _MARGIN * spread, high + _MARGIN * spread

    def height(self, price: float) -> float:
        """From 0 at the bottom to 1 at the top."""
        low, high = self.price_range
        return math.log(price / low, high / low) if self.logarithmic else (price - low) / (high - low)

    def across(self, day: date) -> float:
        return (day - self.first) / (self.last - self.first)

    def quiet_spot(self, level: float) -> float:
        """How far across a level's label hides the least."""
        points = [point for line in (self.held, *self.not_held, self.benchmark) for point in line]
        near = [self.across(day) for day, price in points if abs(self.height(price) - self.height(level)) < _MARGIN]
        return min((0.86, 0.5, 0.68, 0.32, 0.14), key=lambda spot: sum(abs(spot - other) < 0.14 for other in near))

    def price_ticks(self) -> list[float]:
        low, high = self.price_range
        scale = math.floor(math.log10(low if self.logarithmic else (high - low) / _MOST_TICKS))
        rounded = [step * 10.0**power for power in range(scale, scale + 8) for step in (1, 2, 5)]
        if self.logarithmic:
            inside = [tick for tick in rounded if low <= tick <= high]
            return inside if len(inside) <= _MOST_TICKS + 1 else [tick for tick in rounded[::3] if tick in inside]
        step = next(step for step in rounded if (high - low) / step <= _MOST_TICKS + 1)
        return [step * count for count in range(max(math.ceil(low / step), 0), math.floor(high / step) + 1)]

    def day_ticks(self) -> list[date]:
        days = (self.last - self.first).days
        if days < 80:
            return [self.first + timedelta(days=offset) for offset in range(3, days - 2, days // 4)]
        every = next((months for months in (1, 2, 3, 6, 12, 24, 60) if days / 30.5 / months <= _MOST_TICKS), 120)
        months = range(self.first.year * 12 + self.first.month, self.last.year * 12 + self.last.month)
        ticks = (date(month // 12, month % 12 + 1, 1) for month in months if month % every == 0)
        return [tick for tick in ticks if self.across(tick) < _LAST_TICK_AT]


def _line(history: History, first: date, last: date, scale: float = 1) -> list[Point]:
    start, stop = max(bisect_right(history.days, first) - 1, 0), bisect_right(history.days, last)
    closes, width = history.closes, max(stop - start, 0) // _STRETCHES + 1
    kept = {start, stop - 1} if start < stop else set()
    for edge in range(start, stop, width):
        stretch = closes[edge : min(edge + width, stop)]
        kept |= {edge + stretch.index(min(stretch)), edge + stretch.index(max(stretch))}
    return [(max(history.days[index], first), float(closes[index]) * scale) for index in sorted(kept)]


def _benchmark_line(review: Review, history: History, last: date) -> list[Point]:
    began = history.days[min(bisect_left(history.days, review.began), len(history.days) - 1)]
    own, other = history.close_on(began), review.benchmark and review.benchmark.close_on(began)
    if not (review.benchmark and own and other) or review.benchmark_symbol == review.episode.symbol:
        return []
    line = _line(review.benchmark, began, last, float(own / other))
    return line if len(line) > 1 else []


def plot_of(review: Review) -> Plot | None:
    if (history := review.history) is None:
        return None
    episode, began, ended = review.episode, review.began, review.ended or review.today
    written = [market_day(entry.at) for entry in episode.standing if entry.kind is not EntryKind.SKIP]
    last = min(review.today, ended + max(_AFTER_THE_SALE, (ended - began) / 2))
    first = min(began, last - _SHORTEST, *written)
    if len(whole := _line(history, first, last)) < 2:
        return None
    low, high = min(value for _, value in whole), max(value for _, value in whole)
    levels = {float(condition.level) for condition in episode.conditions if condition.level and condition.confirmed}
    fills = [
        (move.quantity > 0, (move.day, float(price)))
        for move in (trade.move for trade in review.trades)
        if (price := move.fill_price / move.split_since if move.fill_price else move.unit_price)
    ]
    return Plot(
        held=_line(history, began, ended),
        not_held=[_line(history, start, stop) for start, stop in ((first, began), (ended, last)) if start < stop],
        benchmark=_benchmark_line(review, history, last),
        buys=[point for bought, point in fills if bought],
        sells=[point for bought, point in fills if not bought],
        entries=[min(day, last) for day in written],
        levels=sorted(level for level in levels if low / _FAR_LEVEL < level < high * _FAR_LEVEL),
        first=first,
        last=last,
    )
