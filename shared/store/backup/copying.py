"""Copies every row between two databases of one format. Tables are reflected, so any format will do."""

from typing import Any

from sqlalchemy import JSON, Connection, MetaData, Table, Text, cast, column, func, select, table, text

BATCH_ROWS = 100  # a row may hold a chart or a report

_sqlite_sequence = table("sqlite_sequence", column("name"), column("seq"))


def _tables_of(db: Connection) -> dict[str, Table]:
    """Each after the tables that it refers to."""
    found = MetaData()
    found.reflect(db)
    return {each.name: each for each in found.sorted_tables if each.name != "alembic_version"}


def _copy_rows(source: Connection, old: Table, target: Connection, new: Table) -> None:
    # JSON travels as its text, which keeps a JSON null apart from an SQL one.
    read = [cast(each, Text).label(each.name) if isinstance(each.type, JSON) else each for each in old.columns]
    written = [column(each.name, None if isinstance(each.type, JSON) else each.type) for each in new.columns]
    query = select(*read).order_by(*old.primary_key).execution_options(yield_per=BATCH_ROWS)
    insert = table(new.name, *written).insert()
    with source.execute(query) as rows:
        for batch in rows.partitions():
            target.execute(insert, [row._asdict() for row in batch])


def _sequence_of(db: Connection, owner: Table) -> Any:
    serial = owner.autoincrement_column
    return None if serial is None else db.scalar(select(func.pg_get_serial_sequence(owner.name, serial.name)))


def _last_id(db: Connection, owner: Table) -> int:
    """The highest ever given out, which a deleted row may have had."""
    if (serial := owner.autoincrement_column) is None:
        return 0
    if db.dialect.name == "sqlite":
        counted = db.scalar(select(_sqlite_sequence.c.seq).where(_sqlite_sequence.c.name == owner.name))
    else:
        sequence = _sequence_of(db, owner)
        counted = sequence and db.scalar(text(f"SELECT last_value FROM {sequence} WHERE is_called"))
    return max(counted or 0, db.scalar(select(func.max(serial))) or 0)


def _continue_after(db: Connection, owner: Table, last_id: int) -> None:
    if db.dialect.name == "sqlite":
        db.execute(_sqlite_sequence.delete().where(_sqlite_sequence.c.name == owner.name))
        db.execute(_sqlite_sequence.insert().values(name=owner.name, seq=last_id))
    elif sequence := _sequence_of(db, owner):
        db.execute(text("SELECT setval(:sequence, :last_id)"), {"sequence": sequence, "last_id": last_id})


def replace_rows(source: Connection, target: Connection) -> dict[str, int]:
    """Returns each table's row count. Rows are deleted, not dropped, so that readers carry on meanwhile."""
    old = _tables_of(source)
    new = [each for each in _tables_of(target).values() if each.name in old]  # a database may be shared
    # An id that either side has used may be quoted in a chat or waiting in the queue.
    last_ids = {each: max(_last_id(source, old[each.name]), _last_id(target, each)) for each in new}
    for each in reversed(new):
        target.execute(each.delete())
    for each in new:
        _copy_rows(source, old[each.name], target, each)
        if last_ids[each]:
            _continue_after(target, each, last_ids[each])
    return {each.name: target.execute(select(func.count()).select_from(each)).scalar_one() for each in new}
