"""One instrument's moves, over all accounts, as changes; and which of them pass a threshold."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from shared.portfolio.changes import Change, ChangeKind, Leg
from shared.portfolio.positions import AssetClass, Position
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.matching import LAG
from shared.portfolio.reconciler.shift import ZERO, net, same
from shared.portfolio.reconciler.splits import in_new_shares
from shared.portfolio.reconciler.state import Drift, Move
from shared.portfolio.totals import known_sum
from shared.preferences import Preferences

EVENT_KINDS = {
    Activity.REINVESTMENT: ChangeKind.REINVESTMENT,
    Activity.SPLIT: ChangeKind.SPLIT,
    Activity.RENAME: ChangeKind.RENAMED,
    Activity.MERGER: ChangeKind.MERGER,
    Activity.SPIN_OFF: ChangeKind.SPIN_OFF,
    Activity.TRANSFER: ChangeKind.TRANSFER,
    Activity.EXPIRY: ChangeKind.EXPIRED,
    Activity.ASSIGNMENT: ChangeKind.ASSIGNED,
    Activity.MATURITY: ChangeKind.MATURED,
    Activity.OTHER: ChangeKind.UNEXPLAINED,
}
CORPORATE = (Activity.SPLIT, Activity.RENAME, Activity.MERGER, Activity.SPIN_OFF)


@dataclass(frozen=True)
class Context:
    now: datetime
    prefs: Preferences
    total_value: Decimal | None
    labels: Mapping[str, str]


@dataclass(frozen=True)
class Holding:
    """An instrument over all accounts."""

    before: Position
    after: Position
    unit_value: Decimal | None
    cost_factor: Decimal  # how far the average cost moved, where no event had a hand in it
    moves: Sequence[Move]
    cost_is_behind: bool  # an account traded what it holds, and its cost does not show that yet
    recent: Sequence[Move]  # its events in earlier readings


def _leg(label: str, moves: Sequence[Move]) -> Leg:
    quantity = net(moves)
    paid = known_sum(None if move.price is None else move.price * move.quantity for move in moves)
    filled_at = None if any(move.guessed for move in moves) else max(move.at for move in moves)
    return Leg(label, quantity, paid / quantity if paid else None, filled_at)


def _legs(moves: Sequence[Move], labels: Mapping[str, str]) -> tuple[Leg, ...]:
    sides = defaultdict(list)
    for move in sorted(moves, key=lambda move: (move.at, move.quantity)):
        if move.quantity and move.account in labels:
            sides[move.account, move.quantity > 0].append(move)
    return tuple(_leg(labels[account], side) for (account, _), side in sides.items())


def trade_kind(before: Decimal, after: Decimal) -> ChangeKind:
    if same(before, after):
        return ChangeKind.ROUND_TRIP
    if not before or not after:
        return ChangeKind.OPENED if after else ChangeKind.CLOSED
    if before * after < 0:
        return ChangeKind.REVERSED
    return ChangeKind.INCREASED if abs(after) > abs(before) else ChangeKind.REDUCED


def _in_order(holding: Holding) -> list[list[Move]]:
    """By cause: a split, events that add, trades, events that take away. So nothing seems to pass through zero."""
    groups = defaultdict(list)
    for move in holding.moves:
        groups[move.activity, move.former_symbol].append(move)
    first = min(holding.moves, key=lambda move: (move.activity is Activity.EXPIRY, move.at), default=None)
    side = holding.before.quantity or (first.quantity if first else ZERO)

    def place(group: list[Move]) -> int:
        if group[0].activity is Activity.SPLIT:
            return 0
        if group[0].activity is Activity.TRADE:
            opens = not holding.before.quantity and first in group and net(group) * side > 0
            return 1 if opens else 3
        return 2 if net(group) * side >= 0 else 4

    return sorted(groups.values(), key=place)


class Report:
    def __init__(self, holding: Holding, drift: Drift, context: Context) -> None:
        self._holding, self._context = holding, context
        self.drift = replace(drift, cost_factor=drift.cost_factor * holding.cost_factor)
        self.changes: list[Change] = []
        groups = _in_order(holding)
        before = holding.before.quantity
        for group in groups:
            is_last = group is groups[-1] or same(before + net(group), holding.after.quantity)
            after = holding.after.quantity if is_last else before + net(group)
            (self._trade if group[0].activity is Activity.TRADE else self._event)(group, before, after)
            before = after
        if not groups and not self._is_reserve:
            self._cost_alone()
        if not holding.after.quantity:
            self.drift = Drift()

    @property
    def _is_reserve(self) -> bool:
        return self._holding.after.instrument.asset_class is AssetClass.TREASURY_BILL

    def _change(self, kind: ChangeKind, moves: Sequence[Move], before: Decimal, after: Decimal) -> Change:
        holding = self._holding
        return Change(
            holding.after.instrument,
            kind,
            max((move.at for move in moves), default=self._context.now),
            before,
            after,
            legs=_legs(moves, self._context.labels),
            unit_value=holding.unit_value,
            unit_cost_before=holding.before.unit_cost,
            unit_cost_after=holding.after.unit_cost,
        )

    def _flag(self, change: Change) -> None:
        """The cost it starts from is the one last reported, in today's shares."""
        cost = change.unit_cost_before
        if cost is not None:
            cost = cost * self._holding.cost_factor / self.drift.cost_factor
            cost /= next((move.ratio for move in self._holding.moves if move.ratio), 1)
        self.changes.append(replace(change, flagged=True, unit_cost_before=cost))

    def _cost_passes(self) -> bool:
        return abs(self.drift.cost_factor - 1) * 100 > self._context.prefs.cost_threshold_pct

    def _worth_passes(self, traded: Decimal) -> bool:
        total, unit_value = self._context.total_value, self._holding.unit_value
        if not (unit_value and total and total > 0):
            return False
        return abs(traded * unit_value) * 100 > total * self._context.prefs.weight_threshold_pct

    def _size_passes(self, traded: Decimal, held: Decimal) -> bool:
        is_large = abs(traded) * 100 > abs(held) * self._context.prefs.quantity_threshold_pct
        return not same(traded, ZERO) and (is_large or self._worth_passes(traded))

    def _cost_alone(self) -> None:
        now, held, told_at = self._context.now, self._holding.after.quantity, self.drift.round_trip_told_at
        if told_at is not None and now - told_at <= LAG:
            self.drift = Drift(self.drift.trades)
        elif self._cost_passes():
            self._flag(self._change(ChangeKind.COST_CHANGED, [], held, held))
            self.drift = Drift(self.drift.trades, fills_told_through=now)

    def _was_told(self, moves: Sequence[Move]) -> bool:
        told_at = self.drift.fills_told_through
        return told_at is not None and all(told_at - LAG <= move.at <= told_at for move in moves)

    def _trade(self, moves: list[Move], before: Decimal, after: Decimal) -> None:
        kind = trade_kind(before, after)
        if self._is_reserve:
            self.changes.append(self._change(ChangeKind.RESERVE, moves, before, after))
            return
        earlier = self.drift.trades if (before - net(self.drift.trades)) * before > 0 else ()
        reported, trades = before - net(earlier), [*earlier, *moves]
        both_ways = min(net(move for move in moves if move.quantity > 0), -net(m for m in moves if m.quantity < 0))
        if before * after <= 0 or self._size_passes(after - reported, reported):
            self._flag(self._change(trade_kind(reported, after), trades, reported, after))
        elif self._size_passes(both_ways, reported) and not self._was_told(moves):
            self._flag(self._change(ChangeKind.ROUND_TRIP, trades, reported, after))
        elif self._cost_passes() or self._worth_passes(after - before):
            self._flag(self._change(trade_kind(reported, after), trades, reported, after))
        else:
            self.changes.append(self._change(kind, moves, before, after))
            self.drift = replace(self.drift, trades=() if same(reported, after) else tuple(trades))
            return
        now = self._context.now
        self.drift = Drift(
            fills_told_through=now if kind is ChangeKind.ROUND_TRIP else None,
            round_trip_told_at=now if both_ways and self._holding.cost_is_behind else None,
        )

    def _event(self, moves: list[Move], before: Decimal, after: Decimal) -> None:
        first = moves[0]
        cancels = len({move.account for move in moves}) == 1 and same(net(moves), ZERO)
        if cancels or first.former_symbol == first.symbol:
            return  # a journal between cash and margin, or the old side of an exchange
        if first.activity is Activity.RENAME:
            before += sum((move.former_quantity or ZERO for move in moves), ZERO)
        repeat = first.activity in CORPORATE and is_repeat(moves, self._holding.recent)
        ratio = None if repeat else _ratio(moves)
        if ratio and first.activity is Activity.SPLIT:
            self.drift = replace(self.drift, trades=tuple(in_new_shares(self.drift.trades, ratio)))
        change = self._change(EVENT_KINDS[first.activity], moves, before, after)
        self.changes.append(replace(change, split_ratio=ratio, former_symbol=first.former_symbol, repeat=repeat))


def _ratio(moves: Sequence[Move]) -> Decimal | None:
    largest = max(moves, key=lambda move: abs(move.quantity))  # its fractions matter least
    is_rename = largest.activity is Activity.RENAME
    if is_rename and largest.former_quantity and not same(largest.quantity, largest.former_quantity):
        return largest.quantity / largest.former_quantity
    return largest.ratio


def is_repeat(moves: Sequence[Move], recent: Sequence[Move]) -> bool:
    """Other accounts have had this event more often than these have."""
    first = moves[0]
    times: dict[str, int] = defaultdict(int)
    for earlier in recent:
        same_way = ((earlier.ratio or 1) > 1) == ((first.ratio or 1) > 1)
        if earlier.activity is first.activity and same_way:
            times[earlier.account] += 1
    most = max(times.values(), default=0)
    return all(times[move.account] < most for move in moves)
