"""One known account through one reading: what of it to believe, and what to note for the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from shared.portfolio.positions import Account, Position
from shared.portfolio.reading import Activity, Source
from shared.portfolio.reconciler import doubts
from shared.portfolio.reconciler.endings import has_ended
from shared.portfolio.reconciler.explaining import Explained, explain, is_news
from shared.portfolio.reconciler.state import Book, Doubt, Guess, Suspicion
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


def _gone(explained: Explained, grew_elsewhere: Collection[str]) -> list[Position]:
    """Positions that vanished with no transaction, no date and no other account to explain it."""
    seen = explained.seen
    symbols = {held.symbol for held in seen.positions}
    funds = [held for held in explained.book.account.positions if is_cash(held) and held.symbol not in symbols]
    return funds + [
        shift.before
        for shift in explained.shifts
        if shift.vanished
        and shift.unexplained
        and shift.symbol not in grew_elsewhere
        and not (seen.total_value and has_ended(shift.instrument, seen.as_of))
    ]


def _with(account: Account, positions: Sequence[Position]) -> Account:
    return replace(account, positions=(*account.positions, *positions))


def review(book: Book, seen: Account, source: Source, grew_elsewhere: Collection[str]) -> Review:
    """An export is believed: it is no reply that failed halfway, and its totals often do not add up."""
    if source is Source.EXPORT:
        return Review(explain(book, seen))
    if book.notes.source is Source.API:
        told = {entry.symbol or "" for entry in book.notes.waiting if is_news(entry, book.notes)}
        book = replace(book, account=_with(book.account, doubts.revealed(book, seen, told)))
    explained = explain(book, seen)
    gone = _gone(explained, grew_elsewhere)
    is_zeroed = doubts.is_zeroed(book, seen, gone)
    if not (is_zeroed or doubts.is_incomplete(book, seen, gone)):
        return Review(explained)
    doubt = doubts.doubting(book, Suspicion.ZEROED if is_zeroed else Suspicion.INCOMPLETE, seen.as_of)
    if seen.as_of - doubt.since >= doubts.BELIEVE_AFTER and book.notes.doubt and book.notes.doubt.lasting:
        for shift in explained.shifts:
            if shift.vanished and shift.unexplained:
                shift.guess(Activity.OTHER)
        return Review(explained)
    if is_zeroed or not seen.positions:
        return unread(book, doubt)
    return Review(explain(book, _with(seen, gone)), doubt)


def next_book(reviewed: Review, source: Source) -> Book:
    explained = reviewed.explained
    book, seen = explained.book, explained.seen
    is_believed = reviewed.positions_were_read and reviewed.doubt is None
    notes = doubts.learn(book, seen) if is_believed and source is Source.API else book.notes
    guesses = [guess for guess in explained.guesses if seen.as_of - guess.move.at <= GUESSES_KEPT]
    guesses += [
        Guess(move, book.account.as_of)
        for shift in explained.shifts
        for move in shift.moves
        if move.guessed and move.quantity
    ]
    waiting = [entry for entry in explained.waiting if seen.as_of - entry.transaction.at <= WAITING_KEPT]
    if reviewed.positions_were_read:
        notes = replace(notes, source=source)
        if source is Source.EXPORT:
            notes = replace(notes, news_from=seen.as_of, gap=None)
            waiting = [entry for entry in waiting if entry.transaction.at + timedelta(hours=12) >= seen.as_of]
    return Book(seen, replace(notes, waiting=tuple(waiting), guesses=tuple(guesses), doubt=reviewed.doubt))
