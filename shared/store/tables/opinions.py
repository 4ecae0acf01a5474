from sqlalchemy import JSON, Column, Index, Integer, Table, Text

from shared.store.tables.columns import Exact, Moment, metadata, serial_id

opinions = Table(
    "opinions",
    metadata,
    serial_id(),
    Column("trace", Text, nullable=False, index=True),
    Column("change_id", Integer, unique=True),  # so a change can never have two
    Column("symbol", Text, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
    Column("fallback_reason", Text),  # the verdict; null: the model's words passed
    Column("cost_usd", Exact, nullable=False),
    Column("prompt_tokens", Integer),
    Column("completion_tokens", Integer),
    Column("citations", JSON, nullable=False),
    Column("text", Text, nullable=False),
    Column("text_without_amounts", Text),
    Column("bundle", JSON, nullable=False),
    # The prompt, the raw reply and the guard's finding. JSON, as a reply may hold bytes that text columns refuse.
    Column("attempt", JSON, nullable=False),
    Index(None, "symbol", "created_at"),
)
