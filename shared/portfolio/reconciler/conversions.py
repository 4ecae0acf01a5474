"""Events that join two symbols: renames, mergers and spin-offs. Cost basis carried over is what gives them away."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.shift import ZERO, Shift, near, net, same, same_cost
from shared.portfolio.reconciler.state import Move

_EXCHANGES = (Activity.RENAME, Activity.MERGER)
_MAX_PAIRS = 400  # a reading with more has been rebalanced, and only equal costs are looked for in it
_NEIGHBOURS = 3


class _ByCost:
    """Shifts in order of how their cost changed, to find the other side of a change quickly."""

    def __init__(self, shifts: Sequence[Shift]) -> None:
        self._shifts = sorted((shift for shift in shifts if shift.cost_change), key=_cost_change)

    def offsetting(self, shift: Shift) -> Iterator[Shift]:
        wanted = -_cost_change(shift)
        index = bisect_left(self._shifts, wanted, key=_cost_change)
        nearby = self._shifts[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        return (other for other in nearby if same_cost(other.cost_change, wanted))


def _cost_change(shift: Shift) -> Decimal:
    return shift.cost_change or ZERO


def _exchanged(shift: Shift) -> list[Move]:
    """A split that ends one symbol or begins another is a change of symbol too."""
    changes_symbol = not (shift.before.quantity and shift.after.quantity)
    return [
        move
        for move in shift.moves
        if move.activity in _EXCHANGES or (move.activity is Activity.SPLIT and changes_symbol)
    ]


def _amount(shift: Shift) -> Decimal:
    return net(_exchanged(shift)) or shift.unexplained


def _looks_bought(new: Shift) -> bool:
    return new.unit_value is not None and near(new.cost_change, new.delta * new.unit_value, "0.005")


def _carries_cost(old: Shift, new: Shift) -> bool:
    if old.instrument.maturity != new.instrument.maturity or old.instrument.underlying != new.instrument.underlying:
        return False
    value_holds = new.unit_value is None or near(new.delta * new.unit_value, old.before.market_value, "0.5")
    return value_holds and (same(new.delta, -old.delta) or not _looks_bought(new))


def _looks_renamed(old: Shift, new: Shift) -> bool:
    """With no cost to go by: as many shares at the same price, or under the same name."""
    if (old.before.cost_basis and new.after.cost_basis) or new.before.quantity or old.instrument.maturity:
        return False
    same_name = old.instrument.name is not None and old.instrument.name == new.instrument.name
    return same(new.delta, -old.delta) and (same_name or near(new.unit_value, old.unit_value, "0.03"))


def _is_told(old: Shift, new: Shift, recent: Sequence[Move]) -> bool:
    """Both legs have a transaction, or one has and the other fits it, or another account has been through it."""
    gave, got = _exchanged(old), _exchanged(new)
    if gave and got:
        return gave[0].at == got[0].at or same(net(got), -net(gave))
    if gave or got:
        value = None if new.unit_value is None else _amount(new) * new.unit_value
        is_paid_in_cash = bool(gave) and gave[0].activity is Activity.MERGER and _looks_bought(new)
        return not is_paid_in_cash and near(value, old.before.market_value, "0.35")
    return any(move.former_symbol == old.symbol and move.symbol == new.symbol for move in recent)


def _join(old: Shift, new: Shift) -> None:
    """The new symbol's move tells both sides. The old symbol's is marked with its own name, and is not reported."""
    told = [move.activity for move in _exchanged(old) + _exchanged(new)]
    is_rename = Activity.MERGER not in told if told else same(new.delta, -old.delta) and not new.before.quantity
    activity, given = Activity.RENAME if is_rename else Activity.MERGER, -_amount(old)
    for shift in (old, new):
        if not _exchanged(shift):
            shift.guess(activity)
        legs = _exchanged(shift)
        joined = replace(
            legs[0], activity=activity, quantity=net(legs), former_symbol=old.symbol, former_quantity=given
        )
        shift.moves = [joined, *(move for move in shift.moves if move not in legs)]


def _was_paid_off(shift: Shift) -> bool:
    paid = sum((entry.transaction.amount or ZERO for entry in shift.entries), ZERO)
    return bool(_exchanged(shift)) and bool(paid) and near(paid, shift.before.market_value, "0.1")


def _is_joined(shift: Shift) -> bool:
    return any(move.former_symbol for move in shift.moves)


def join_exchanges(shifts: Sequence[Shift], recent: Sequence[Move]) -> None:
    olds = [shift for shift in shifts if shift.vanished and _amount(shift) and not _was_paid_off(shift)]
    news = [shift for shift in shifts if not shift.vanished and _amount(shift) and (shift.grew or _exchanged(shift))]
    by_cost, few = _ByCost(news), len(olds) * len(news) <= _MAX_PAIRS
    told_news = [new for new in news if _exchanged(new)]
    for old in sorted(olds, key=lambda shift: not _exchanged(shift)):
        candidates = [new for new in by_cost.offsetting(old) if _carries_cost(old, new)]
        candidates += [new for new in told_news if _exchanged(old) and _is_told(old, new, recent)]
        if few:
            candidates += [new for new in news if _is_told(old, new, recent) or _looks_renamed(old, new)]
        if _exchanged(old) and len(told_news) == 1 and _exchanged(old)[0].activity is Activity.RENAME:
            candidates += told_news
        free = (new for new in candidates if not _is_joined(new) and _amount(new) * _amount(old) < 0)
        if new := next(free, None):
            _join(old, new)


def _gave_up_cost(shift: Shift) -> bool:
    return not shift.moves and not shift.unexplained and _cost_change(shift) * shift.before.quantity < 0


def join_spin_offs(shifts: Sequence[Shift], recent: Sequence[Move]) -> None:
    """A parent is given a move of no shares, so that the cost it gave up counts toward no threshold."""
    parents = [shift for shift in shifts if _gave_up_cost(shift)]
    by_cost = _ByCost(parents)
    elsewhere = {move.symbol: move for move in recent if move.activity is Activity.SPIN_OFF}
    for child in shifts:
        told = child.has(Activity.SPIN_OFF)
        if not (told or (child.unexplained and child.grew)):
            continue
        parent = next(by_cost.offsetting(child), None) or (parents[0] if told and len(parents) == 1 else None)
        earlier = elsewhere.get(child.symbol)
        is_arriving = earlier and earlier.account != child.account and not child.before.quantity
        if not told and (parent or (is_arriving and not _looks_bought(child))):
            child.guess(Activity.SPIN_OFF)
        former = parent.symbol if parent else earlier.former_symbol if earlier else None
        child.moves = [
            replace(move, former_symbol=former) if move.activity is Activity.SPIN_OFF else move for move in child.moves
        ]
        if parent:
            parent.guess(Activity.SPIN_OFF, ZERO)


def excuse_late_cost(shifts: Sequence[Shift], spun_off_costs: Sequence[Decimal | None]) -> None:
    """The broker may take days to move a parent's cost to the company it spun off."""
    for shift in filter(_gave_up_cost, shifts):
        if any(not cost or near(-_cost_change(shift), cost, "0.05") for cost in spun_off_costs):
            shift.guess(Activity.SPIN_OFF, ZERO)
