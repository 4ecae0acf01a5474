"""Puts a reading's transactions before the accounts they belong to, each real one once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from shared.portfolio import journal
from shared.portfolio.journal import Entry
from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity, Reading, Source
from shared.portfolio.reconciler import identity
from shared.portfolio.reconciler.explaining import as_move, is_news
from shared.portfolio.reconciler.state import Book, Guess, State


@dataclass(frozen=True)
class Intake:
    added: list[Entry]
    withdrawn: list[Entry]
    untold: Mapping[str | None, list[Entry]]  # by account: what no source had told us

    def apply(self, book: Book) -> Book:
        notes = book.notes
        gone = [entry for entry in self.withdrawn if entry.transaction.account == book.key]
        was_waiting, is_gone = ({entry.identity for entry in entries} for entries in (notes.waiting, gone))
        # One that had explained a move leaves that move open again, for the row that may replace it.
        reopened = [
            Guess(replace(as_move(entry, book.key, told.instrument), at=book.account.as_of), told.at, withdrawn=True)
            for entry in gone
            if (told := entry.transaction).instrument
            and _moves_shares(entry)
            and is_news(entry, notes)
            and entry.identity not in was_waiting
        ]
        waiting = [entry for entry in notes.waiting if entry.identity not in is_gone]
        waiting += filter(_moves_shares, self.untold.get(book.key, ()))
        lists_trades = notes.lists_trades or any(
            entry.source is Source.API and entry.transaction.activity is Activity.TRADE for entry in waiting
        )
        guesses = (*notes.guesses, *reopened)
        return replace(book, notes=replace(notes, waiting=tuple(waiting), guesses=guesses, lists_trades=lists_trades))


def _moves_shares(entry: Entry) -> bool:
    told = entry.transaction
    is_holding = told.instrument is not None and told.instrument.asset_class is not AssetClass.CASH
    return is_holding and bool(told.quantity) and told.activity is not Activity.CASH


def _withdrawn(state: State, reading: Reading, listed: Sequence[Entry], keys: Mapping[str, str]) -> list[Entry]:
    """An empty list may be a glitch, so it takes back only what the positions never showed."""
    if reading.source is not Source.API:
        return []
    read_since = {keys[key]: since for key, since in reading.transactions_since.items() if key in keys}
    answered = {entry.transaction.account for entry in listed}
    waiting = {entry.identity for book in state.books for entry in book.notes.waiting}
    absent = journal.absent(state.journal, listed, read_since)
    return [entry for entry in absent if entry.transaction.account in answered or entry.identity in waiting]


def take_in(state: State, reading: Reading, keys: Mapping[str, str]) -> Intake:
    named = {told.account for told in reading.transactions if told.account}
    ours = {key: keys.get(key) or identity.key_for(state.books, key) for key in named}
    listed = [
        Entry(
            reading.source,
            replace(told, account=key) if (key := ours.get(told.account or "")) != told.account else told,
        )
        for told in reading.transactions
    ]
    added = journal.unseen(state.journal, listed)
    owner = identity.likeliest_owner(state.books, listed) if any(not entry.suffix for entry in added) else None
    untold = defaultdict(list)
    for entry in journal.untold(state.journal, added):
        untold[entry.transaction.account or owner].append(entry)
    return Intake(added, _withdrawn(state, reading, listed, keys), untold)
