from sqlalchemy import Boolean, Column, Integer, LargeBinary, Table, Text

from shared.store.tables.columns import Moment, metadata, serial_id

outbox = Table(
    "outbox",
    metadata,
    serial_id(),
    Column("trace", Text, nullable=False, index=True),
    Column("key", Text, unique=True),
    Column("created_at", Moment, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("chat", Text),  # null: the terminal
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("brief", Text),
    Column("grouped", Boolean, nullable=False),
    Column("symbol", Text),
    Column("topic", Text),
    Column("opinion_id", Integer, index=True),
    Column("attachment_name", Text),
    Column("attachment", LargeBinary),
)
