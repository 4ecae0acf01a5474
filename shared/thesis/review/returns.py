"""The return on the money put in, beside what the same money would have made in the benchmark.

Each purchase buys the benchmark with the same dollars on the same day, and each sale sells the same fraction of it.
Selling the same dollars instead would leave the benchmark short after trimming a big winner.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from itertools import accumulate

from shared.market.data import PastPrice
from shared.market.history import History
from shared.market.hours import last_session_before
from shared.thesis.review.moves import Cause, Move

_ZERO = Decimal(0)


class Basis(StrEnum):
    PURCHASE = "purchase"
    ARRIVAL = "arrival"  # the shares came by a transfer, a merger or a spin-off
    WATCHING = "watching"  # the purchase is not in the transactions


@dataclass(frozen=True)
class Performance:
    basis: Basis
    since: date
    until: date
    short: bool
    invested: Decimal  # all purchases but reinvested dividends; for a short, all sales
    gain: Decimal
    benchmark_gain: Decimal | None
    with_dividends: bool
    estimated: bool  # some trade has a closing price in place of its fill

    @property
    def return_pct(self) -> Decimal:
        return self.gain * 100 / self.invested

    @property
    def benchmark_return_pct(self) -> Decimal | None:
        return None if self.benchmark_gain is None else self.benchmark_gain * 100 / self.invested


@dataclass(frozen=True)
class _Flow:
    day: date
    quantity: Decimal
    price: Decimal


def covers(history: History, since: date, until: date) -> bool:
    """A copy fetched before the day's opening still counts."""
    return history.close_on(since) is not None and history.days[-1] >= last_session_before(until)


def _gain(flows: list[_Flow], end: PastPrice, history: History | None) -> Decimal:
    days = [flow.day for flow in flows]
    held = list(accumulate((flow.quantity for flow in flows), initial=_ZERO))
    payouts = (*history.dividends, *history.capital_gains) if history else ()
    # A dividend goes to whoever held the share before its ex-date, and a short seller pays it.
    income = sum(paid.amount * held[bisect_left(days, paid.day)] for paid in payouts if paid.day <= end.day)
    return held[-1] * end.close + income - sum(flow.quantity * flow.price for flow in flows)


def _benchmark_gain(flows: list[_Flow], until: date, benchmark: History) -> Decimal | None:
    if not covers(benchmark, flows[0].day, until) or (end := benchmark.close_on(until)) is None:
        return None
    mirrored, held, shadow = [], _ZERO, _ZERO
    for flow in flows:
        if (price := benchmark.close_on(flow.day)) is None:
            return None
        if flow.quantity * held >= 0:
            quantity = flow.quantity * flow.price / price
        else:
            quantity = -shadow * min(-flow.quantity / held, Decimal(1))
        mirrored.append(_Flow(flow.day, quantity, price))
        held, shadow = held + flow.quantity, shadow + quantity
    return _gain(mirrored, PastPrice(until, end), benchmark)


def basis_of(first: Move) -> Basis:
    if first.cause is Cause.TRANSFER:
        return Basis.ARRIVAL
    return Basis.WATCHING if first.fill_price is None else Basis.PURCHASE


def performance(
    moves: Sequence[Move], end: PastPrice, history: History | None, benchmark: History | None
) -> Performance | None:
    """None where a move has no price. `end` values whatever is still held."""
    if history is None or not covers(history, moves[0].day, end.day):
        # Dividends count on both sides or on neither.
        history, benchmark = None, benchmark and replace(benchmark, dividends=(), capital_gains=())
    flows = []
    for move in moves:
        # With no list of dividends, the shares that they bought are the only sign of them.
        price = _ZERO if move.cause is Cause.REINVESTMENT and history is None else move.unit_price
        if price is None:
            return None
        flows.append(_Flow(move.day, move.quantity, price))
    side = moves[0].quantity
    put_in = (flow for move, flow in zip(moves, flows, strict=True) if move.cause is not Cause.REINVESTMENT)
    if not (invested := abs(sum((flow.quantity * flow.price for flow in put_in if flow.quantity * side > 0), _ZERO))):
        return None
    return Performance(
        basis_of(moves[0]),
        moves[0].day,
        end.day,
        short=side < 0,
        invested=invested,
        gain=_gain(flows, end, history),
        benchmark_gain=_benchmark_gain(flows, end.day, benchmark) if benchmark else None,
        with_dividends=history is not None,
        estimated=any(move.cause is Cause.TRADE and move.fill_price is None for move in moves),
    )


def price_change_pct(history: History | None, since: date, until: date) -> Decimal | None:
    if history is None or until <= since or not covers(history, since, until):
        return None
    first, last = history.close_on(since), history.close_on(until)
    return (last / first - 1) * 100 if first and last else None
