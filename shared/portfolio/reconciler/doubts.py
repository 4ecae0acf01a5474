"""Replies that cannot be right. What a reply fails to bear out is kept as it was, and the rest is believed."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from shared.portfolio.positions import Account, AssetClass, Position
from shared.portfolio.reconciler.shift import ZERO, near
from shared.portfolio.reconciler.state import Book, Doubt, Notes, Suspicion
from shared.portfolio.totals import cash_of, sum_of_parts

TELL_AFTER = timedelta(hours=6)  # a glitch is over by then
BELIEVE_AFTER = timedelta(days=7)  # what is still gone then is recorded as unexplained
_STEADY = (AssetClass.CASH, AssetClass.BOND, AssetClass.TREASURY_BILL)


def gap_of(account: Account) -> Decimal | None:
    parts = sum_of_parts(account)
    return None if parts is None or account.total_value is None else account.total_value - parts


def _adds_up(account: Account, gap: Decimal | None) -> bool:
    return gap is not None and account.total_value is not None and abs(gap) <= abs(account.total_value) / 100


def adds_up_exactly(account: Account) -> bool:
    return bool(account.total_value) and (gap := gap_of(account)) is not None and abs(gap) <= 1


def _worth(positions: Sequence[Position]) -> Decimal:
    return sum((held.market_value or ZERO for held in positions), ZERO)


def _prices_moved(old: Account, seen: Account) -> bool:
    """Most of them. A position that was traded counts only where there is no other."""
    before = {held.symbol: held for held in old.positions if held.instrument.asset_class not in _STEADY}
    pairs = [(before[held.symbol], held) for held in seen.positions if held.symbol in before]
    untouched = [(one, other) for one, other in pairs if one.quantity == other.quantity]
    moved = [not near(one.unit_value, other.unit_value, "0.00001") for one, other in untouched or pairs]
    return sum(moved) * 2 > len(moved)


def cash_speaks(notes: Sequence[Notes]) -> bool:
    """Whether the broker has shown, on any account, that it keeps its balances current and lists its trades."""
    is_current = any(each.total_is_live for each in notes) and not any(each.cash_is_stale for each in notes)
    return is_current and any(each.lists_trades for each in notes)


def learn(book: Book, seen: Account, traded: Decimal) -> Notes:
    """What a believed reply shows about how far its balances can be relied on. `traded` is in dollars."""
    old, notes, gap = book.account, book.notes, gap_of(seen)
    is_live = notes.total_is_live or (
        seen.total_value != old.total_value
        and _adds_up(old, notes.gap)
        and _adds_up(seen, gap)
        and _prices_moved(old, seen)
    )
    cash_is_stale = cash_of(seen) == cash_of(old) and seen.cash == old.cash and (notes.cash_is_stale or bool(traded))
    has_added_up = notes.has_added_up or adds_up_exactly(seen)
    return replace(notes, gap=gap, has_added_up=has_added_up, total_is_live=is_live, cash_is_stale=cash_is_stale)


def is_zeroed(book: Book, seen: Account, *, is_drained: bool) -> bool:
    """`is_drained` where transactions account for every position and dollar that is gone."""
    if not seen.positions:
        had_something = bool(book.account.positions or book.account.total_value)
        return had_something and not (seen.total_value or seen.cash or is_drained)
    values_zeroed = all(held.market_value == 0 for held in seen.positions) and len(seen.positions) > 1
    balances_zeroed = seen.total_value == 0 and not seen.cash and bool(book.account.total_value)
    return (values_zeroed and bool(_worth(book.account.positions))) or (
        balances_zeroed and bool(_worth(seen.positions))
    )


def hides_something(book: Book, seen: Account) -> bool:
    """A current total that used to add up, and does not. Longs and shorts that are missing may nearly cancel."""
    is_current = book.notes.total_is_live or seen.total_value != book.account.total_value
    return (
        is_current and book.notes.has_added_up and abs(gap_of(seen) or ZERO) > abs(seen.total_value or ZERO) / 1000 + 1
    )


def _total_still_counts(book: Book, seen: Account, gone: Sequence[Position]) -> bool:
    if (gap := gap_of(seen)) is None:
        return False
    missing = gap - (book.notes.gap or ZERO)
    values = [_worth(gone), *(held.market_value for held in gone)]
    return abs(missing) > 1 and any(value and missing / value > Decimal("0.5") for value in values)


def _is_most(gone: Sequence[Position], account: Account) -> bool:
    return len(gone) > 1 and len(gone) * 2 > len(account.positions)


def is_contradicted(book: Book, seen: Account, gone: Sequence[Position]) -> bool:
    """A total that never added up, nor moved, may mean nothing, so it cannot keep one closed position alive."""
    if not gone or not _total_still_counts(book, seen, gone):
        return False
    old, notes = book.account, book.notes
    return notes.total_is_live or _is_most(gone, old) or _adds_up(old, notes.gap)


def is_emptied(book: Book, seen: Account, gone: Sequence[Position]) -> bool:
    """Everything is gone, and no cash came in for it."""
    proceeds = (seen.cash or ZERO) - (book.account.cash or ZERO)
    return not seen.positions and _is_most(gone, book.account) and proceeds < _worth(gone) / 2


def revealed(book: Book, seen: Account, explained: Collection[str]) -> list[Position]:
    """Positions that were there all along, and that the reply we started from left out."""
    old, known = book.account, {held.symbol for held in book.account.positions}
    new = [held for held in seen.positions if held.symbol not in known and held.symbol not in explained]
    if not (known or old.total_value or old.cash):
        return new if len(new) > 1 or (seen.cash or ZERO) > 0 else []
    old_gap, gap = book.notes.gap, gap_of(seen)
    if book.notes.has_added_up or not old_gap or gap is None or not near(old_gap - gap, _worth(new), "0.25"):
        return []
    # A stale total leaves a gap that any purchase narrows.
    return new if seen.total_value != old.total_value or abs(gap) < abs(old_gap) / 50 else []


def doubting(book: Book, suspicion: Suspicion, now: datetime) -> Doubt:
    earlier = book.notes.doubt
    continues = earlier is not None and (earlier.suspicion is Suspicion.MISSING) == (suspicion is Suspicion.MISSING)
    since = earlier.since if earlier and continues else now
    return Doubt(book.key, suspicion, since, lasting=now - since >= TELL_AFTER)
