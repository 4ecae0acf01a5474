from sqlalchemy import JSON, Column, Table, Text

from shared.store.tables.columns import Moment, metadata

market_cache = Table(
    "market_cache",
    metadata,
    Column("symbol", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("fetched_at", Moment, nullable=False),
    Column("value", JSON),  # null: Yahoo has no such symbol
)
