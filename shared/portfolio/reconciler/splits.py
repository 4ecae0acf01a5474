"""Splits: recognising one that no transaction names, and finding the ratio, which no transaction gives."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from math import log

from shared.portfolio.positions import DEBT
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.shift import ZERO, Shift, near, net, same
from shared.portfolio.reconciler.state import Move

_UNEVEN = ((3, 2), (4, 3), (5, 4), (5, 3), (5, 2), (7, 2))
RATIOS = (
    *(Decimal(new) for new in range(2, 101)),
    *(1 / Decimal(old) for old in (*range(2, 101), 120, 125, 150, 200, 250, 300, 500, 1000)),
    *(Decimal(new) / old for pair in _UNEVEN for new, old in (pair, pair[::-1])),
)
MAX_PRICE_DRIFT = log(1.35)  # how far the price itself may have moved, where cost cannot vouch for the split
FAMILIAR = frozenset(
    ratio for size in ("1.5", 2, 3, 4, 5, 8, 10, 15, 20, 25, 30, 40, 50) for ratio in (Decimal(size), 1 / Decimal(size))
)
FAVOUR = 0.04  # a familiar ratio, or one that leaves no fraction, wins over one this much nearer the price's


def _distance(one: Decimal, other: Decimal = Decimal(1)) -> float:
    return abs(log(one / other))


def price_ratio(shift: Shift) -> Decimal | None:
    """Old price over new: the split ratio, if the value held."""
    old, new = shift.before.unit_value, shift.after.unit_value
    return old / new if old and new and old * new > 0 else None


def _price_shows(shift: Shift, ratio: Decimal) -> bool:
    implied = price_ratio(shift)
    return implied is not None and _distance(implied, ratio) <= min(_distance(ratio) / 3, MAX_PRICE_DRIFT)


def _fits(old: Decimal, new: Decimal, ratio: Decimal) -> bool:
    """A fraction of a share is paid in cash, or rounded up."""
    return same(old * ratio, new) or (new == new.to_integral_value() and abs(old * ratio - new) < Decimal("0.999"))


def _misfit(shift: Shift, old: Decimal, new: Decimal, ratio: Decimal) -> float:
    """Cost that left with a fraction paid in cash gives the ratio exactly. Failing that, the price comes close."""
    before, after = shift.before, shift.after
    if before.unit_cost and shift.cost_change and near(after.unit_cost, before.unit_cost / ratio, "0.001"):
        return -1
    return _distance(ratio, price_ratio(shift) or new / old) - FAVOUR * (same(old * ratio, new) + (ratio in FAMILIAR))


def _fitting(shift: Shift, old: Decimal, new: Decimal) -> list[Decimal]:
    """The usual ratios that turn one quantity into the other, likeliest first."""
    if old * new <= 0:
        return []
    fitting = (ratio for ratio in RATIOS if (ratio > 1) == (new / old > 1) and _fits(old, new, ratio))
    return sorted(fitting, key=lambda ratio: _misfit(shift, old, new, ratio))


def _holds(shift: Shift, ratio: Decimal) -> bool:
    """Whether cost and value are what this split alone would leave."""
    before, after, implied = shift.before, shift.after, price_ratio(shift)
    if not before.cost_basis or not after.cost_basis:
        return _price_shows(shift, ratio)
    # Cash in lieu takes its share of the cost, and a fraction that is rounded up adds none.
    kept = min(after.quantity / (before.quantity * ratio), Decimal(1))
    cost_holds = any(near(after.cost_basis, before.cost_basis * share, "0.01") for share in (1, kept))
    return cost_holds and (implied is None or log(implied) / log(ratio) > 0.25)


def _add_split(shift: Shift, old: Decimal, new: Decimal, ratio: Decimal) -> bool:
    shift.guess(Activity.SPLIT, new - old, ratio=ratio)
    return True


def _after_split(shift: Shift, ratio: Decimal) -> Decimal:
    """Whole shares stay whole."""
    exact = round(shift.before.quantity * ratio, 8)
    return exact if shift.before.quantity % 1 or shift.after.quantity % 1 else Decimal(int(exact))


def can_split(shift: Shift) -> bool:
    is_debt = shift.instrument.asset_class in DEBT
    return not is_debt and shift.before.quantity * shift.after.quantity > 0


def guess_split(shift: Shift, traded: Decimal = ZERO) -> bool:
    """Add a split if it explains the whole change, apart from a known quantity traded before or after it."""
    start, end, implied = shift.before.quantity, shift.after.quantity, price_ratio(shift)
    if not can_split(shift) or (implied and _distance(implied) < 0.05):
        return False
    found = [
        (misfit, old, new, ratio)
        for old, new in {(start, end - traded), (start + traded, end)}
        for ratio in _fitting(shift, old, new)
        for misfit in [_misfit(shift, old, new, ratio)]
        if ((misfit < FAVOUR and _price_shows(shift, ratio)) if traded else _holds(shift, ratio))
    ]
    return bool(found) and _add_split(shift, *min(found)[1:])


def _cost_misfit(shift: Shift, ratio: Decimal) -> Decimal | None:
    """How badly the change in cost fits a split by this ratio and a trade for the rest."""
    old = shift.before.quantity * ratio
    traded, unit_cost = shift.after.quantity - old, shift.before.unit_cost
    if shift.cost_change is None or shift.unit_value is None or not unit_cost or not traded:
        return None
    expected = traded * (shift.unit_value if traded * old > 0 else unit_cost / ratio)
    return abs(shift.cost_change / expected - 1) if expected else None


def guess_split_beside_trade(shift: Shift, seen_elsewhere: Decimal | None) -> bool:
    """Neither has a transaction. The price must show the split, and another account or the cost must agree."""
    if not can_split(shift) or (implied := price_ratio(shift)) is None or _distance(implied) < 0.15:
        return False
    old = shift.before.quantity
    if seen_elsewhere and _price_shows(shift, seen_elsewhere):
        return _add_split(shift, old, _after_split(shift, seen_elsewhere), seen_elsewhere)
    plain = _cost_misfit(shift, Decimal(1))
    misfits = [
        (misfit, ratio)
        for ratio in RATIOS
        if _price_shows(shift, ratio) and (misfit := _cost_misfit(shift, ratio)) is not None
    ]
    if not misfits or plain is None:
        return False
    misfit, ratio = min(misfits)
    return misfit < min(plain / 3, Decimal("0.15")) and _add_split(shift, old, _after_split(shift, ratio), ratio)


def price_follows(shift: Shift, added: Decimal) -> bool:
    """Whether the price has moved as it would had the position taken this split."""
    old, implied = shift.before.quantity, price_ratio(shift)
    return implied is not None and (implied > 1) == (added * old > 0) and _distance(implied) > 0.15


def _ratio_and_earlier(shift: Shift, split: Move, others: list[Move]) -> tuple[Decimal, list[Move]]:
    """The ratio, and the other moves that are counted in the old shares."""
    dated_before = [move for move in others if move.at < split.at and not move.guessed]
    # A guess has no time of its own, and an export gives one day's rows the same.
    is_dated = not split.guessed and all(not move.guessed and move.at != split.at for move in others)
    found = [
        (_misfit(shift, old, old + split.quantity, ratio), ratio, earlier)
        for earlier in ([dated_before] if is_dated else [dated_before, [], others])
        for old in [shift.before.quantity + net(earlier)]
        for ratio in _fitting(shift, old, old + split.quantity)
        if split.ratio in (None, ratio)
    ]
    if found:
        return min(found, key=lambda each: each[0])[1:]
    old = shift.before.quantity + net(dated_before)
    return split.ratio or (1 + split.quantity / old if old else ZERO), dated_before


def ratio_if_split(shift: Shift, move: Move) -> Decimal | None:
    if not can_split(shift):
        return None
    ratio, _ = _ratio_and_earlier(shift, move, [other for other in shift.moves if other is not move])
    return ratio if ratio > 0 else None


def in_new_shares(moves: Iterable[Move], ratio: Decimal) -> list[Move]:
    return [replace(move, quantity=move.quantity * ratio, price=move.price and move.price / ratio) for move in moves]


def restated(shift: Shift) -> list[Move]:
    """The moves as if the split had come first: one move with its ratio, and the rest in the new shares."""
    legs = [move for move in shift.moves if move.activity is Activity.SPLIT]
    if not legs:
        return shift.moves
    others = [move for move in shift.moves if move.activity is not Activity.SPLIT]
    split = replace(legs[0], quantity=net(legs))
    ratio, earlier = _ratio_and_earlier(shift, split, others)
    if ratio <= 0:
        return [split, *others]
    converted = in_new_shares(earlier, ratio)
    split = replace(split, quantity=split.quantity + net(earlier) - net(converted), ratio=ratio)
    counted = set(map(id, earlier))
    return [split, *converted, *(move for move in others if id(move) not in counted)]
