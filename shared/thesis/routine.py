"""Whether a purchase is a regular plan's usual one."""

from collections.abc import Sequence
from decimal import Decimal
from statistics import median

from shared.portfolio.changes import Change, ChangeKind

_RECENT_PURCHASES = 6
_USUAL_AT_MOST = Decimal("1.5")  # times the median purchase
_FIRST_AT_MOST = Decimal("0.25")  # of the position, while no earlier purchase is known


def _spent(change: Change, previous: Change | None) -> Decimal | None:
    """A flagged change includes the small purchases before it, so count from the change before."""
    before = previous.quantity_after if previous else change.quantity_before
    return change.unit_value and (change.quantity_after - before) * change.unit_value


def is_usual_purchase(change: Change, earlier: Sequence[Change], paid_before: Sequence[Decimal]) -> bool:
    """`earlier` are the holding's changes and `paid_before` its purchases in the broker's history, oldest first."""
    spent = _spent(change, earlier[-1] if earlier else None)
    if change.kind is not ChangeKind.INCREASED or change.quantity_after < 0 or spent is None:
        return False
    seen = [
        amount
        for previous, past in zip([None, *earlier], earlier, strict=False)
        if past.kind is ChangeKind.INCREASED and (amount := _spent(past, previous))
    ]
    if usual := (seen or paid_before)[-_RECENT_PURCHASES:]:
        return spent <= median(usual) * _USUAL_AT_MOST
    return change.quantity_after - change.quantity_before <= change.quantity_before * _FIRST_AT_MOST
