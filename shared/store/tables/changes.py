from sqlalchemy import JSON, Boolean, Column, Index, Table, Text

from shared.store.tables.columns import Exact, Moment, metadata, serial_id

changes = Table(
    "changes",
    metadata,
    serial_id(),
    Column("trace", Text, nullable=False),
    Column("symbol", Text, nullable=False),
    Column("instrument", JSON, nullable=False),
    Column("kind", Text, nullable=False),
    Column("at", Moment, nullable=False, index=True),
    Column("quantity_before", Exact, nullable=False),
    Column("quantity_after", Exact, nullable=False),
    Column("flagged", Boolean, nullable=False),
    Column("legs", JSON, nullable=False),
    Column("unit_value", Exact),
    Column("unit_cost_before", Exact),
    Column("unit_cost_after", Exact),
    Column("split_ratio", Exact),
    Column("former_symbol", Text, index=True),
    Column("repeat", Boolean, nullable=False),
    Index(None, "symbol", "at"),
)
