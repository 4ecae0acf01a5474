"""What the user can do to an account: name it, or forget one that was closed."""

from dataclasses import replace

from sqlalchemy import Connection

from shared import clock
from shared.errors import BadInput
from shared.flows import ledger
from shared.logs import new_trace
from shared.portfolio.changes import Change, ChangeKind, Leg
from shared.portfolio.positions import Account, account_label
from shared.portfolio.reconciler.identity import key_for
from shared.portfolio.reconciler.state import Book
from shared.portfolio.totals import is_cash
from shared.store import books, changes, portfolio

MAX_NICKNAME_LENGTH = 40


def _find(stored: list[Book], typed: str) -> Book:
    wanted = typed.strip()
    key = key_for(stored, wanted.lstrip(".…").upper())
    found = [book for book in stored if book.key == key] or [
        book for book in stored if (book.account.nickname or "").casefold() == wanted.casefold() and wanted
    ]
    if len(found) != 1:
        problem = "More than one account" if found else "No account"
        raise BadInput(f"{problem} goes by that name. Give its last digits, as `pm-cli portfolio accounts` lists them.")
    return found[0]


def rename(db: Connection, typed: str, nickname: str) -> Account:
    stored, nickname = books.load(db), " ".join(nickname.split())
    book = _find(stored, typed)
    if not 0 < len(nickname) <= MAX_NICKNAME_LENGTH or not nickname.isprintable():
        raise BadInput(f"Give a nickname of 1 to {MAX_NICKNAME_LENGTH} printable characters.")
    if any(other is not book and account_label(other.account).casefold() == nickname.casefold() for other in stored):
        raise BadInput(f"Another account is already called {nickname!r}. Choose a different nickname.")
    named = Book(replace(book.account, nickname=nickname), replace(book.notes, named_by_user=True))
    books.save_book(db, named, book)
    return named.account


def forget(db: Connection, typed: str) -> Account:
    """Its positions are recorded as transferred out, never as sold. Its history stays."""
    account, before = _find(books.load(db), typed).account, portfolio.load(db)
    books.remove(db, account.key)
    if before is not None:
        after = portfolio.load(db) or replace(before, positions=(), accounts=())
        totals, trace = {held.symbol: held.quantity for held in before.positions}, new_trace()
        for held in account.positions:
            if not is_cash(held):
                total, legs = totals[held.symbol], (Leg(account_label(account), -held.quantity),)
                change = Change(
                    held.instrument, ChangeKind.TRANSFER, clock.now(), total, total - held.quantity, legs=legs
                )
                changes.add(db, change, trace=trace)
                ledger.follow(db, change, after)
    return account
