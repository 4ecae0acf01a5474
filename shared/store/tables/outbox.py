from enum import StrEnum

from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, Table, Text

from shared.store.tables.columns import Moment, metadata, serial_id


class SendState(StrEnum):
    READY = "ready"
    SENDING = "sending"
    SENT = "sent"
    QUEUED = "queued"  # the gateway has it and will deliver it, so it is never sent again
    PARKED = "parked"


OPEN = (SendState.READY, SendState.SENDING)
DELIVERED = (SendState.SENT, SendState.QUEUED)

# What the product has to say.
outbox = Table(
    "outbox",
    metadata,
    serial_id(),
    Column("trace", Text, nullable=False, index=True),
    Column("key", Text, unique=True),
    Column("created_at", Moment, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("held", Text),  # why it has not gone out
    Column("chat", Text),  # null: the terminal
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("brief", Text),
    Column("grouped", Boolean, nullable=False),
    Column("symbol", Text),
    Column("topic", Text),
    Column("opinion_id", Integer, index=True),
    Column("attachment_name", Text),
    Column("attachment", LargeBinary),  # dropped once delivered
)

# One WhatsApp message: several outbox messages, one, or a part of a long one.
sends = Table(
    "sends",
    metadata,
    serial_id(),
    Column("chat", Text, nullable=False),
    Column("key", Text, nullable=False),  # the gateway's idempotency key
    Column("text", Text, nullable=False),  # as it should read on the phone
    Column("opening", Text, nullable=False, index=True),  # finds it from a reply that quotes its words
    Column("attachment_of", Integer, ForeignKey("outbox.id")),
    Column("state", Text, nullable=False, index=True),
    Column("is_repeat", Boolean, nullable=False),
    Column("attempts", Integer, nullable=False),  # with this key, that may have reached WhatsApp
    Column("refusals", Integer, nullable=False),  # those of the attempts that were answered with an error
    Column("first_tried_at", Moment),
    Column("due_at", Moment, nullable=False),  # ready: not before; sending: the lease's end; else: when it ended
    Column("lease", Text),
    Column("gateway_id", Text, index=True),
    Column("error", Text),
    sqlite_autoincrement=True,
)

carried = Table(
    "carried",
    metadata,
    Column("send_id", Integer, ForeignKey("sends.id"), primary_key=True),
    Column("message_id", Integer, ForeignKey("outbox.id"), primary_key=True, index=True),
)
