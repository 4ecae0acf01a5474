from typing import Any

from sqlalchemy import Connection, Table


def upsert(db: Connection, table: Table, **row: Any) -> None:
    """Replace the row with this primary key, or add it. Safe because writers take turns."""
    same_key = [column == row[column.name] for column in table.primary_key]
    if db.execute(table.update().where(*same_key).values(row)).rowcount == 0:
        db.execute(table.insert().values(row))
