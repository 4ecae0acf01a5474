"""Mends episodes when what was followed as a trade turns out to have been an event."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from sqlalchemy import Connection

from shared.portfolio.changes import Change, ChangeKind
from shared.portfolio.positions import Portfolio
from shared.portfolio.reconciler.matching import LAG
from shared.portfolio.reconciler.shift import same
from shared.store import changes, ledger
from shared.thesis import lifecycle, splits
from shared.thesis.episodes import Episode
from shared.thesis.holdings import quoted

_SAME_HOLDING = (ChangeKind.RENAMED, ChangeKind.SPLIT, ChangeKind.TRANSFER)


def _price_now(portfolio: Portfolio, symbol: str) -> Decimal | None:
    held = portfolio.position(symbol)
    return quoted(held.instrument, held.unit_value) if held else None


def correct(db: Connection, change: Change, portfolio: Portfolio) -> None:
    """`change` is under its right kind now. The ledger ends up as if that had been known at the time."""
    for episode in ledger.named(db, change.symbol):
        if not change.quantity_after and episode.closed_at == change.at:
            wants_outcome = lifecycle.wants_outcome(episode, change.kind)
            ledger.save(db, replace(episode, wants_outcome=wants_outcome, remind_at=None))
        elif not change.quantity_before and episode.opened_at == change.at:
            ledger.save(db, replace(episode, inherited=True, remind_at=None))
        elif change.split_ratio and episode.held:
            price = _price_now(portfolio, change.symbol)
            ledger.save(db, splits.after_late_split(episode, change.at.date(), change.split_ratio, price))
    rejoin(db, change, portfolio)


def _is_half(change: Change) -> bool:
    """A holding that left or arrived, with nothing to say where to or where from."""
    is_whole = bool(change.quantity_before) != bool(change.quantity_after)
    return change.kind in _SAME_HOLDING and change.former_symbol is None and is_whole


def _belong_together(left: Change, arrived: Change) -> bool:
    if left.kind is not arrived.kind or left.quantity_after or arrived.quantity_before:
        return False
    if left.kind is ChangeKind.TRANSFER:
        return left.symbol == arrived.symbol and left.at < arrived.at
    return left.kind is ChangeKind.SPLIT or same(left.quantity_before, arrived.quantity_after)


def _pairs(change: Change, others: Sequence[Change]) -> list[tuple[Change, Change]]:
    either_way = (pair for other in filter(_is_half, others) for pair in ((change, other), (other, change)))
    return [pair for pair in either_way if _belong_together(*pair)]


def _successor(db: Connection, arrived: Change) -> Episode | None:
    begun = (each for each in ledger.named(db, arrived.symbol) if each.opened_at and each.opened_at >= arrived.at)
    return next(begun, None)


def rejoin(db: Connection, change: Change, portfolio: Portfolio) -> None:
    """Carries an episode across an event whose two sides were recorded apart, once both are known."""
    if not _is_half(change):
        return
    pairs = _pairs(change, changes.between(db, since=change.at - LAG, until=change.at + LAG))
    if len(pairs) != 1:
        return
    left, arrived = pairs[0]
    earlier, new = ledger.named(db, left.symbol), _successor(db, arrived)
    if (old := next((episode for episode in earlier if episode.closed_at == left.at), None)) is None:
        return
    if left.symbol != arrived.symbol:
        for episode in earlier:
            ledger.save(db, lifecycle.renamed(episode, arrived.instrument))
        old = lifecycle.renamed(old, arrived.instrument)
    if old.verdict or (new and new.thesis and not old.thesis):
        return  # the user has moved on to the new episode
    if left.kind is ChangeKind.SPLIT:
        ratio, price = arrived.quantity_after / left.quantity_before, _price_now(portfolio, arrived.symbol)
        old = splits.after_late_split(old, arrived.at.date(), ratio, price)
    if new:
        ledger.save(db, lifecycle.end(new, arrived.at, wants_outcome=False))
    ledger.save(db, lifecycle.in_place_of(old, new))
