from sqlalchemy import JSON, Column, Table, Text

from shared.store.tables.columns import Exact, Moment, metadata, serial_id

# As each source told them: one that both the API and an export report is here twice.
transactions = Table(
    "transactions",
    metadata,
    serial_id(),
    Column("source", Text, nullable=False),
    Column("key", Text, nullable=False, index=True),
    Column("account", Text),
    Column("at", Moment, nullable=False, index=True),
    Column("activity", Text, nullable=False),
    Column("symbol", Text, index=True),
    Column("instrument", JSON),
    Column("quantity", Exact, nullable=False),
    Column("price", Exact),
    Column("amount", Exact),
)
