"""A message as the outbox gives it back."""

from dataclasses import dataclass
from datetime import datetime

from shared.messages.message import Kind


@dataclass(frozen=True)
class Posted:
    id: int
    trace: str
    created_at: datetime
    held: str | None  # why it has not gone out
    chat: str
    kind: Kind
    text: str
    brief: str | None
    grouped: bool
    symbol: str | None
    topic: str | None
    opinion_id: int | None
    attachment_name: str | None
