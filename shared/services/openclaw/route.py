"""What the two ways into openclaw have in common."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from shared.messages.message import Attachment


@dataclass(frozen=True)
class Parcel:
    chat: str
    key: str
    text: str  # already escaped
    attachment: Attachment | None


@dataclass(frozen=True)
class Readiness:
    problem: str | None = None
    remembers_since: datetime | None = None  # keys used before this are forgotten; None: all of them are


class Fate(Enum):
    SENT = auto()
    QUEUED = auto()  # openclaw holds it and will deliver it itself
    NOT_SENT = auto()  # certainly, and through no fault of the message
    REFUSED = auto()  # an error that does not say whether it came before or after WhatsApp took the message
    UNSURE = auto()  # no answer that we could read


@dataclass(frozen=True)
class Receipt:
    fate: Fate
    problem: str = ""
    message_id: str | None = None


QUEUED = Receipt(Fate.QUEUED, "openclaw has lost its link to WhatsApp. See `openclaw channels status`.")


class Route(Protocol):
    def readiness(self) -> Readiness: ...

    def send(self, parcel: Parcel) -> Receipt: ...

    def diagnose(self) -> str | None: ...

    def close(self) -> None: ...


def found_at(document: object, *path: str) -> object:
    for name in path:
        document = document.get(name) if isinstance(document, dict) else None
    return document
