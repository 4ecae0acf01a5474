from sqlalchemy import JSON, Boolean, Column, Date, ForeignKey, Integer, Table, Text

from shared.store.tables.columns import Exact, Moment, metadata, serial_id

episodes = Table(
    "episodes",
    metadata,
    serial_id(),
    Column("symbol", Text, nullable=False, index=True),
    Column("instrument", JSON, nullable=False),
    Column("former_symbols", JSON, nullable=False),
    Column("opened_at", Moment),
    Column("inherited", Boolean, nullable=False),
    Column("closed_at", Moment),
    Column("entry_price", Exact),
    Column("wants_outcome", Boolean, nullable=False),
    Column("asked_at", Moment),
    Column("remind_at", Moment),
    Column("announced_horizon", Date),
    Column("rechecked_at", Moment),
    Column("last_price", Exact),
    Column("jumped_at", Moment),
    Column("rescalings", JSON, nullable=False),
    # These follow from the rest. They are stored so that the hourly round never reads old episodes.
    Column("owed", Text, index=True),
    Column("current", Boolean, nullable=False, index=True),
)

# Rows here are never changed or removed.
entries = Table(
    "entries",
    metadata,
    serial_id(),
    Column("episode_id", ForeignKey(episodes.c.id), nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("facts", JSON, nullable=False),
    Column("after_the_fact", Boolean, nullable=False),
    Column("horizon", JSON),
    Column("outcome", Text),
    Column("replaces_conditions", Boolean, nullable=False),
    Column("withdraws", Integer, index=True),
)

conditions = Table(
    "conditions",
    metadata,
    serial_id(),
    Column("episode_id", ForeignKey(episodes.c.id), nullable=False, index=True),
    Column("entry_id", ForeignKey(entries.c.id), nullable=False),
    Column("text", Text, nullable=False),
    Column("rule", JSON),
    Column("unclear_number", Text),
    Column("confirmed", Boolean),
    Column("level", Exact),
    Column("reference", Exact),
    Column("reference_at", Moment),
    Column("met", Boolean),
    Column("armed", Boolean, nullable=False),
    Column("trips", JSON, nullable=False),
)
