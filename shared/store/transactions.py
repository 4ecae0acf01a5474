from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Column, Connection, Row

from shared.portfolio.journal import MAX_DAYS_APART, Entry, once
from shared.portfolio.reading import Activity, Reading, Source, Transaction
from shared.store.packing import pack_instrument, unpack_instrument
from shared.store.tables.transactions import transactions

_BATCH = 500  # values in one IN clause
_MARGIN = timedelta(days=MAX_DAYS_APART + 1)


def _entry(row: Row[Any]) -> Entry:
    instrument = unpack_instrument(row.instrument) if row.instrument else None
    told = Transaction(
        row.key, row.account, row.at, Activity(row.activity), instrument, row.quantity, row.price, row.amount
    )
    return Entry(Source(row.source), told)


def _where_in(db: Connection, column: Column[Any], wanted: Iterable[str]) -> Iterator[Row[Any]]:
    values = sorted(set(wanted))
    for start in range(0, len(values), _BATCH):
        yield from db.execute(transactions.select().where(column.in_(values[start : start + _BATCH])))


def _oldest_first(rows: Iterable[Row[Any]]) -> list[Entry]:
    return [_entry(row) for row in sorted(rows, key=lambda row: (row.at, row.id))]


def of_symbols(db: Connection, symbols: Collection[str]) -> list[Transaction]:
    """Oldest first, and each real event once, whichever sources reported it."""
    return [entry.transaction for entry in once(_oldest_first(_where_in(db, transactions.c.symbol, symbols)))]


def _since(db: Connection, start: datetime) -> dict[int, Row[Any]]:
    return {row.id: row for row in db.execute(transactions.select().where(transactions.c.at >= start - _MARGIN))}


def near(db: Connection, reading: Reading) -> list[Entry]:
    """Those that the reading could repeat or take back. The rest of history is not read."""
    starts = [*reading.transactions_since.values(), *(account.as_of for account in reading.accounts)]
    rows = _since(db, min(starts)) if starts else {}
    unmatched = {told.key: told.at for told in reading.transactions}
    if reading.source is Source.API:  # whose keys name one row for good, however it is dated
        keys = unmatched.keys() - {row.key for row in rows.values()}
        rows |= {row.id: row for row in _where_in(db, transactions.c.key, keys)}
        for row in rows.values():
            unmatched.pop(row.key, None)
    if unmatched and not (starts and min(unmatched.values()) >= min(starts)):
        rows |= _since(db, min(unmatched.values()))
    return _oldest_first(rows.values())


def _columns(entry: Entry) -> dict[str, Any]:
    told = entry.transaction
    instrument = pack_instrument(told.instrument) if told.instrument else None
    return vars(told) | {"source": entry.source, "symbol": entry.symbol, "instrument": instrument}


def add(db: Connection, entries: Sequence[Entry]) -> None:
    if entries:
        db.execute(transactions.insert(), [_columns(entry) for entry in entries])


def remove(db: Connection, entries: Iterable[Entry]) -> None:
    for entry in entries:
        told, column = entry.transaction, transactions.c
        db.execute(
            transactions.delete().where(
                column.key == told.key, column.account == told.account, column.source == entry.source
            )
        )
