"""The entry point: a state and a reading in, a state and its changes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from shared.portfolio.changes import Change, Correction
from shared.portfolio.journal import Entry
from shared.portfolio.positions import Account, account_label
from shared.portfolio.reading import Reading, Source
from shared.portfolio.reconciler import doubts, hindsight, holdings, identity
from shared.portfolio.reconciler.guessing import guess_causes
from shared.portfolio.reconciler.intake import Intake, take_in
from shared.portfolio.reconciler.reporting import Context
from shared.portfolio.reconciler.review import Review, next_book, notes_so_far, review, unread
from shared.portfolio.reconciler.state import Book, Doubt, Notes, State, Suspicion
from shared.portfolio.totals import known_sum, sum_of_parts, value_of
from shared.preferences import Preferences

# An export dated further ahead of the API than this has a wrong date, and must not blind us until then.
EXPORT_CLOCK_SKEW = timedelta(minutes=10)


@dataclass(frozen=True)
class Reconciled:
    state: State
    changes: list[Change] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    baseline: bool = False
    new_accounts: list[str] = field(default_factory=list)  # as messages name them; none on the baseline
    doubts: list[Doubt] = field(default_factory=list)
    added: list[Entry] = field(default_factory=list)  # to the journal
    withdrawn: list[Entry] = field(default_factory=list)


def outdated(books: Sequence[Book], reading: Reading) -> list[tuple[Account, Account]]:
    """The reading's accounts that we already hold at a later time, each with the one we hold."""
    keys, ours = identity.recognise(books, reading.accounts, reading.source), {book.key: book for book in books}
    return [
        (seen, book.account)
        for seen in reading.accounts
        if (book := ours.get(keys[seen.key])) and seen.as_of < book.account.as_of
        if reading.source in (Source.EXPORT, book.notes.source) or book.account.as_of - seen.as_of < EXPORT_CLOCK_SKEW
    ]


def _as_ours(seen: Account, key: str, book: Book | None, source: Source) -> Account:
    """An export's total often leaves out its cash, so weights go by what it lists."""
    keeps_name = book is not None and (book.notes.named_by_user or not seen.nickname)
    total = seen.total_value if source is Source.API or (parts := sum_of_parts(seen)) is None else parts
    return replace(
        seen,
        key=key,
        nickname=book.account.nickname if book and keeps_name else seen.nickname,
        positions=tuple(held for held in seen.positions if held.quantity),
        total_value=total,
    )


def _first_book(seen: Account, source: Source, intake: Intake) -> Book:
    gap = doubts.gap_of(seen)
    book = intake.apply(Book(seen, Notes(source, seen.as_of, gap=gap, has_added_up=doubts.adds_up_exactly(seen))))
    later = tuple(entry for entry in book.notes.waiting if entry.earliest > seen.as_of)
    return replace(book, notes=replace(book.notes, waiting=later))


def _grown(books: Sequence[Book], seen: Mapping[str, Account]) -> dict[str, set[str]]:
    """For each account, the symbols of which the others now hold more."""
    grew = {}
    for key, account in seen.items():
        before = {held.symbol: held.quantity for book in books if book.key == key for held in book.account.positions}
        grew[key] = {held.symbol for held in account.positions if held.quantity > before.get(held.symbol, 0)}
    return {key: set().union(*(symbols for other, symbols in grew.items() if other != key)) for key in seen}


def _reviews(
    books: Sequence[Book], seen: Mapping[str, Account], source: Source, now: datetime | None, journal: Sequence[Entry]
) -> list[Review]:
    grown, reviews = _grown(books, seen), []
    for book in books:
        if book.key in seen:
            reviews.append(review(book, seen[book.key], source, grown[book.key], journal))
        elif source is Source.API and book.notes.api_key and now:
            reviews.append(unread(book, doubts.doubting(book, Suspicion.MISSING, now)))
        else:
            reviews.append(unread(book, book.notes.doubt))
    return reviews


def _stamped(book: Book, reading: Reading, keys: Mapping[str, str]) -> Book:
    """Notes what the API calls the account, and how far its transactions have been read."""
    for seen in reading.accounts if reading.source is Source.API else ():
        if keys[seen.key] == book.key:
            through = seen.as_of if seen.key in reading.transactions_since else book.notes.read_through
            return replace(book, notes=replace(book.notes, api_key=seen.key, read_through=through))
    return book


def reconcile(state: State, reading: Reading, prefs: Preferences, *, now: datetime | None = None) -> Reconciled:
    """`now` only dates a reply that has no account in it. A reading overtaken by a later one changes nothing."""
    if outdated(state.books, reading):
        return Reconciled(state)
    source, now = reading.source, max((account.as_of for account in reading.accounts), default=now)
    keys, known = identity.recognise(state.books, reading.accounts, source), {book.key: book for book in state.books}
    seen = {
        keys[each.key]: _as_ours(each, keys[each.key], known.get(keys[each.key]), source) for each in reading.accounts
    }
    intake = take_in(state, reading, keys)
    gone = {entry.identity for entry in intake.withdrawn}
    journal = (*(entry for entry in state.journal if entry.identity not in gone), *intake.added)

    reviews = _reviews([intake.apply(book) for book in state.books], seen, source, now, journal)
    read = [reviewed.explained for reviewed in reviews if reviewed.positions_were_read]
    notes = [notes_so_far(reviewed, source) for reviewed in reviews]
    guess_causes(read, replace(state, journal=journal), cash_speaks=source is Source.API and doubts.cash_speaks(notes))
    for account in read:
        hindsight.report_missed_trades(account)
    settlements = [settled for reviewed in reviews for settled in reviewed.explained.settlements]
    corrections, memory = hindsight.correct(settlements, state.memory)

    new = [_first_book(account, source, intake) for key, account in seen.items() if key not in known]
    books = tuple(
        _stamped(book, reading, keys)
        for book in [*(next_book(*each, source) for each in zip(reviews, notes, strict=True)), *new]
    )
    changes: list[Change] = []
    if read and now:
        accounts = [book.account for book in books]
        labels = {account.key: account_label(account) for account in accounts}
        context = Context(now, prefs, known_sum(map(value_of, accounts)), labels)
        new_source = {account.book.key for account in read if account.book.notes.source is not source}
        shifts = [shift for account in read for shift in account.shifts]
        changes, memory = holdings.report(shifts, accounts, memory, context, new_source)
    return Reconciled(
        State(books, memory, journal),
        changes,
        corrections,
        baseline=bool(new) and not known,
        new_accounts=[account_label(book.account) for book in new if known],
        doubts=[book.notes.doubt for book in books if book.notes.doubt],
        added=intake.added,
        withdrawn=intake.withdrawn,
    )
