"""Fills and reads every table, whatever tables there are."""

from datetime import UTC, date, datetime
from decimal import Decimal

from sqlalchemy import JSON, Boolean, Date, Integer, LargeBinary, Text, null

from shared.store.database import reading, writing
from shared.store.tables import whole_schema
from shared.store.tables.columns import Exact, Moment

ROWS = 3
_AWKWARD_VALUES = {
    Exact: lambda n: Decimal("1234567.890123456789") + n,
    Moment: lambda n: datetime(2025, 3, 9, 7, 30, n, 123456, tzinfo=UTC),
    Date: lambda n: date(2025, 1, n),
    Boolean: lambda n: n == 1,
    Integer: lambda n: n,
    Text: lambda n: f"«ñandú» 100% :x 'q' \\ 📈\n{n}",
    LargeBinary: lambda n: bytes(range(256)) * n,
    JSON: lambda n: {1: {"z": [1, "ñ\0"], "a": None}, 2: 7, 3: None}[n],
}


def _value(column, n):
    if n == ROWS and column.nullable:
        return null()
    return next(make(n) for kind, make in _AWKWARD_VALUES.items() if isinstance(column.type, kind))


def fill_every_table():
    with writing() as db:
        for table in whole_schema().sorted_tables:
            given = [column for column in table.columns if column is not table.autoincrement_column]
            for n in range(1, ROWS + 1):
                db.execute(table.insert().values({column: _value(column, n) for column in given}))


def every_row():
    with reading() as db:
        return {
            table.name: db.execute(table.select().order_by(*table.primary_key)).all()
            for table in whole_schema().sorted_tables
        }
