from sqlalchemy import JSON, Boolean, Column, Integer, Table, Text

from shared.store.tables.columns import Moment, metadata, serial_id

jobs = Table(
    "jobs",
    metadata,
    serial_id(),
    Column("trace", Text, nullable=False, index=True),
    Column("key", Text, unique=True),  # a request that arrives twice is stored once
    Column("serial", Text),  # jobs that share one run in the order they were added
    Column("subject", Text, nullable=False),  # what a report calls the job, such as a symbol
    Column("step", Text, nullable=False),
    Column("asked", Boolean, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("payload", JSON, nullable=False),  # the step's input; once done, the result
    Column("created_at", Moment, nullable=False),
    Column("due_at", Moment, nullable=False),  # ready: not before; running: the lease's end; else: when it ended
    Column("lease", Text),
    Column("failures", Integer, nullable=False, default=0),
    Column("error", Text),
    sqlite_autoincrement=True,
)
