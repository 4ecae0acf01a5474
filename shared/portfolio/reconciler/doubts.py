"""Replies that cannot be right. What a reply fails to bear out is kept as it was, and the rest is believed."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from shared.portfolio.positions import Account, Position
from shared.portfolio.reconciler.shift import ZERO, near
from shared.portfolio.reconciler.state import Book, Doubt, Notes, Suspicion
from shared.portfolio.totals import cash_of, sum_of_parts

TELL_AFTER = timedelta(hours=6)  # a glitch is over by then
BELIEVE_AFTER = timedelta(days=7)  # what is still gone then is recorded as unexplained
CASH_MOVES_NEEDED = 3


def gap_of(account: Account) -> Decimal | None:
    parts = sum_of_parts(account)
    return None if parts is None or account.total_value is None else account.total_value - parts


def _adds_up(account: Account, gap: Decimal | None) -> bool:
    return gap is not None and account.total_value is not None and abs(gap) <= abs(account.total_value) / 100


def _worth(positions: Sequence[Position]) -> Decimal:
    return sum((held.market_value or ZERO for held in positions), ZERO)


def cash_is_live(notes: Notes) -> bool:
    """Only then does cash that stands still say anything."""
    return notes.cash_moves >= CASH_MOVES_NEEDED


def learn(book: Book, seen: Account) -> Notes:
    """What a believed reply shows about how far its balances can be relied on."""
    notes, gap = book.notes, gap_of(seen)
    followed = (
        seen.total_value != book.account.total_value and _adds_up(book.account, notes.gap) and _adds_up(seen, gap)
    )
    cash_moved = cash_of(seen) != cash_of(book.account) and not cash_is_live(notes)
    return replace(
        notes, gap=gap, total_is_live=notes.total_is_live or followed, cash_moves=notes.cash_moves + cash_moved
    )


def is_zeroed(book: Book, seen: Account, gone: Sequence[Position]) -> bool:
    """`gone` are the positions that vanished with nothing to explain it."""
    if not seen.positions:
        had_only_cash = not book.account.positions and bool(book.account.total_value)
        return not seen.total_value and not seen.cash and (bool(gone) or had_only_cash)
    values_zeroed = all(held.market_value == 0 for held in seen.positions) and len(seen.positions) > 1
    balances_zeroed = seen.total_value == 0 and not seen.cash and bool(book.account.total_value)
    return (values_zeroed and bool(_worth(book.account.positions))) or (
        balances_zeroed and bool(_worth(seen.positions))
    )


def _total_still_counts(book: Book, seen: Account, gone: Sequence[Position]) -> bool:
    if (gap := gap_of(seen)) is None:
        return False
    missing = gap - (book.notes.gap or ZERO)
    values = [_worth(gone), *(held.market_value for held in gone)]
    return abs(missing) > 1 and any(value and missing / value > Decimal("0.5") for value in values)


def is_incomplete(book: Book, seen: Account, gone: Sequence[Position]) -> bool:
    if not gone:
        return False
    old, notes = book.account, book.notes
    several = len(gone) > 1
    most = several and len(gone) * 2 > len(old.positions)
    if _total_still_counts(book, seen, gone):
        # A total that has never moved may simply be stale, so it cannot keep one closed position alive.
        added_up = _adds_up(old, notes.gap)
        is_live = notes.total_is_live or (added_up and seen.total_value != old.total_value)
        return is_live or most or (added_up and (several or not seen.positions))
    left = (seen.cash or ZERO) + _worth(seen.positions)
    no_proceeds = (old.cash or ZERO) + _worth(old.positions) - left >= _worth(gone) / 2
    return most and no_proceeds and (not seen.positions or cash_is_live(notes))


def revealed(book: Book, seen: Account, explained: Collection[str]) -> list[Position]:
    """Positions that were there all along, and that the reply we started from left out."""
    known = {held.symbol for held in book.account.positions}
    new = [held for held in seen.positions if held.symbol not in known and held.symbol not in explained]
    if not (known or book.account.total_value or book.account.cash):
        return new if len(new) > 1 else []
    old_gap, gap = book.notes.gap, gap_of(seen)
    closed_the_gap = old_gap and gap is not None and abs(gap) < abs(old_gap) / 50 and near(_worth(new), old_gap, "0.2")
    return new if closed_the_gap else []


def doubting(book: Book, suspicion: Suspicion, now: datetime) -> Doubt:
    earlier = book.notes.doubt
    continues = earlier is not None and (earlier.suspicion is Suspicion.MISSING) == (suspicion is Suspicion.MISSING)
    since = earlier.since if earlier and continues else now
    return Doubt(book.key, suspicion, since, lasting=now - since >= TELL_AFTER)
