"""A message as the outbox takes it: plain text with no markup, escaped only at delivery."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    TRADE = "trade"  # an opinion on a change; these keep their order per symbol
    ANSWER = "answer"  # anything the user asked for
    NOTICE = "notice"  # a baseline, an event, a tripped condition, login and health
    REMINDER = "reminder"  # reminders, the daily question and the digest; quiet hours hold these


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


@dataclass(frozen=True)
class Message:
    kind: Kind
    text: str
    brief: str | None = None  # a shorter wording, for when many messages travel as one
    grouped: bool = False  # part of a rebalance: wait for the rest of the sync's opinions
    # What a reply that quotes this message is about:
    symbol: str | None = None
    topic: str | None = None
    opinion_id: int | None = None
    attachment: Attachment | None = None
