"""One known account through one reading: what of it to believe, and what to note for the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from shared.market.hours import market_day
from shared.portfolio.journal import Entry
from shared.portfolio.positions import Account, Position
from shared.portfolio.reading import Activity, Source
from shared.portfolio.reconciler import cash, doubts, splits
from shared.portfolio.reconciler.endings import has_ended
from shared.portfolio.reconciler.explaining import Explained, explain, is_news
from shared.portfolio.reconciler.shift import ZERO, same_cost
from shared.portfolio.reconciler.state import Book, Doubt, Guess, Notes, Suspicion
from shared.portfolio.totals import is_cash

WAITING_KEPT = timedelta(days=21)
GUESSES_KEPT = timedelta(days=45)


@dataclass(frozen=True)
class Review:
    explained: Explained
    doubt: Doubt | None = None
    positions_were_read: bool = True


def unread(book: Book, doubt: Doubt | None) -> Review:
    """The positions stay as they were; late transactions can still settle earlier guesses."""
    return Review(explain(book, book.account, positions_were_read=False), doubt, positions_were_read=False)


def _gone(explained: Explained, *, even_if_explained: bool = False) -> list[Position]:
    symbols = {held.symbol for held in explained.seen.positions}
    funds = [held for held in explained.book.account.positions if is_cash(held) and held.symbol not in symbols]
    return funds + [
        shift.before for shift in explained.shifts if shift.vanished and (shift.unexplained or even_if_explained)
    ]


def _with(account: Account, positions: Sequence[Position]) -> Account:
    return replace(account, positions=(*account.positions, *positions))


def _keeping(book: Book, seen: Account, gone: Sequence[Position]) -> Explained:
    """Shares that came with the cost of a position we keep may be that position, so they wait with it."""
    explained = explain(book, _with(seen, gone))
    arrived = (shift for shift in explained.shifts if shift.grew and shift.unexplained)
    explained.hold_back([new for new in arrived if any(same_cost(new.cost_change, old.cost_basis) for old in gone)])
    return explained


def review(
    book: Book, seen: Account, source: Source, grew_elsewhere: Collection[str], journal: Sequence[Entry]
) -> Review:
    """An export is believed: it is no reply that failed halfway, and its totals often do not add up."""
    if source is Source.EXPORT:
        return Review(explain(book, seen))
    if book.notes.source is Source.API:
        told = {entry.symbol or "" for entry in book.notes.waiting if is_news(entry, book.notes)}
        book = replace(book, account=_with(book.account, doubts.revealed(book, seen, told)))
    explained = explain(book, seen)
    gone = _gone(explained)
    lost = [held for held in gone if held.symbol not in grew_elsewhere and not has_ended(held.instrument, seen.as_of)]
    is_zeroed = doubts.is_zeroed(book, seen, is_drained=not gone and cash.adds_up(explained, journal))
    is_contradicted = doubts.is_contradicted(book, seen, gone) or (bool(gone) and doubts.hides_something(book, seen))
    if book.notes.total_is_live or seen.total_value != book.account.total_value:
        # A current total outweighs even a listed sale, which may yet be withdrawn.
        gone = _gone(explained, even_if_explained=True)
        is_contradicted = is_contradicted or doubts.is_contradicted(book, seen, gone)
    if not (is_zeroed or is_contradicted or doubts.is_emptied(book, seen, lost)):
        return Review(explained)
    doubt = doubts.doubting(book, Suspicion.ZEROED if is_zeroed else Suspicion.INCOMPLETE, seen.as_of)
    if seen.as_of - doubt.since >= doubts.BELIEVE_AFTER and book.notes.doubt and book.notes.doubt.lasting:
        for shift in explained.shifts:
            if shift.vanished and shift.unexplained:
                shift.guess(Activity.OTHER)
        return Review(explained)
    if is_zeroed or not seen.positions:
        return unread(book, doubt)
    return Review(_keeping(book, seen, gone), doubt)


def notes_so_far(reviewed: Review, source: Source) -> Notes:
    explained = reviewed.explained
    is_believed = reviewed.positions_were_read and reviewed.doubt is None and source is Source.API
    is_settled = not (explained.book.notes.held_back or explained.book.notes.unclaimed_cash)
    shown = (entry.transaction for shift in explained.shifts if shift.delta and is_settled for entry in shift.entries)
    traded = sum((told.amount or ZERO for told in shown if told.activity is Activity.TRADE), ZERO)
    return doubts.learn(explained.book, explained.seen, traded) if is_believed else explained.book.notes


def _confirmed(explained: Explained) -> Account:
    """What is held back keeps its old quantity."""
    kept = {shift.symbol: shift.before for shift in explained.held_back}
    positions = [held for held in explained.seen.positions if held.symbol not in kept]
    return replace(explained.seen, positions=(*positions, *(held for held in kept.values() if held.quantity)))


def _guesses(explained: Explained) -> tuple[Guess, ...]:
    earlier = (guess for guess in explained.guesses if explained.seen.as_of - guess.move.at <= GUESSES_KEPT)
    fresh = (
        Guess(move, explained.book.account.as_of, ratio_if_split=splits.ratio_if_split(shift, move))
        for shift in explained.shifts
        for move in shift.moves
        if move.guessed and move.quantity
    )
    return (*earlier, *fresh)


def _after_positions(notes: Notes, reviewed: Review, source: Source) -> Notes:
    explained, now = reviewed.explained, reviewed.explained.seen.as_of
    is_open = reviewed.doubt or explained.held_back or doubts.hides_something(explained.book, explained.seen)
    notes = replace(
        notes,
        source=source,
        held_back={shift.symbol: notes.held_back.get(shift.symbol, now) for shift in explained.held_back},
        unclaimed_cash=notes.unclaimed_cash + cash.unclaimed(explained) if is_open else ZERO,
    )
    if source is Source.API:
        return notes
    # An export is up to date as of its title, so nothing from an earlier day can still be on its way.
    waiting = tuple(entry for entry in notes.waiting if market_day(entry.transaction.at) >= market_day(now))
    return replace(notes, news_from=now, gap=None, waiting=waiting)


def next_book(reviewed: Review, notes: Notes, source: Source) -> Book:
    explained = reviewed.explained
    unshown = [*explained.waiting, *(entry for shift in explained.held_back for entry in shift.entries)]
    waiting = tuple(entry for entry in unshown if explained.seen.as_of - entry.transaction.at <= WAITING_KEPT)
    notes = replace(notes, waiting=waiting, guesses=_guesses(explained), doubt=reviewed.doubt)
    return Book(
        _confirmed(explained), _after_positions(notes, reviewed, source) if reviewed.positions_were_read else notes
    )
