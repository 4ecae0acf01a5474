from sqlalchemy import JSON, Column, Table, Text

from shared.store.tables.columns import Moment, metadata, serial_id

# The owner's messages that were for us. They are kept for good, so that one handed over again never acts twice.
chat_messages = Table(
    "chat_messages",
    metadata,
    serial_id(),
    Column("message_id", Text, unique=True),  # WhatsApp's
    Column("trace", Text, nullable=False),
    Column("heard", JSON, nullable=False),
)

# What we are waiting to be told. A row goes when it is answered, or too old to be.
chat_questions = Table(
    "chat_questions",
    metadata,
    serial_id(),
    Column("chat", Text),
    Column("trace", Text, nullable=False),  # of the message that asks it
    Column("asked_at", Moment, nullable=False),
    Column("question", JSON, nullable=False),
)
