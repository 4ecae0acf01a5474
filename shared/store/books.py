"""The reconciler's state. Only what differs is written, so a quiet sync adds nothing to the database."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from shared import codec
from shared.portfolio.reconciler.state import Book, Memory, Notes, State
from shared.store import markers
from shared.store.packing import pack_instrument, pack_number
from shared.store.portfolio import account_from
from shared.store.tables.portfolio import accounts

_MEMORY = "portfolio.memory"


def load(db: Connection) -> list[Book]:
    return [
        Book(
            account_from(row), replace(codec.load(Notes, row.notes), api_key=row.api_key, read_through=row.read_through)
        )
        for row in db.execute(accounts.select().order_by(accounts.c.key))
    ]


def load_memory(db: Connection) -> Memory:
    return codec.load(Memory, stored) if (stored := markers.get(db, _MEMORY)) else Memory()


def _columns(book: Book) -> dict[str, Any]:
    account, notes = book.account, book.notes
    positions = sorted(account.positions, key=lambda held: held.symbol)
    return {
        "key": account.key,
        "nickname": account.nickname,
        "as_of": account.as_of,
        "cash": account.cash,
        "total_value": account.total_value,
        "holdings": [
            [pack_instrument(held.instrument), pack_number(held.quantity), pack_number(held.cost_basis)]
            for held in positions
        ],
        "market_values": [pack_number(held.market_value) for held in positions],
        "api_key": notes.api_key,
        "read_through": notes.read_through,
        "notes": codec.dump(replace(notes, api_key=None, read_through=None)),
    }


def save_book(db: Connection, book: Book, old: Book | None) -> None:
    if old is None:
        db.execute(accounts.insert().values(_columns(book)))
    elif book != old:
        stored = _columns(old)
        if changed := {name: value for name, value in _columns(book).items() if value != stored[name]}:
            db.execute(accounts.update().where(accounts.c.key == book.key).values(changed))


def save(db: Connection, state: State, old: State) -> None:
    stored = {book.key: book for book in old.books}
    for book in state.books:
        save_book(db, book, stored.get(book.key))
    if state.memory != old.memory:
        markers.put(db, _MEMORY, codec.dump(state.memory))


def remove(db: Connection, key: str) -> None:
    db.execute(accounts.delete().where(accounts.c.key == key))
