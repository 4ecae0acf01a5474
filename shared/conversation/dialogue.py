"""What we are waiting to hear, and what to do about what was said."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from shared.conversation.naming import Known
from shared.conversation.requests import Intent
from shared.thesis.context import Asking
from shared.thesis.writes import Write


@dataclass(frozen=True)
class Setting:
    key: str
    value: str  # as typed


class Awaiting(StrEnum):
    SYMBOL = "symbol"
    SIZE = "size"
    POSITION = "position"  # which holding `words` are about
    APPROVAL = "approval"  # of a skill's proposal
    LEDGER = "ledger"  # the follow-up that a receipt ends in


@dataclass(frozen=True)
class Question:
    awaiting: Awaiting
    intent: Intent | None = None
    symbols: tuple[str, ...] = ()
    topic: Asking | None = None
    words: str = ""
    write: Write | None = None
    setting: Setting | None = None

    @property
    def is_open_ended(self) -> bool:
        return self.awaiting is Awaiting.LEDGER and self.topic in (Asking.BREAKS_IF, Asking.HORIZON)


@dataclass(frozen=True)
class Asked:
    id: int
    trace: str
    at: datetime
    question: Question


@dataclass(frozen=True)
class Owed:
    topic: Asking
    asked_at: datetime | None  # None: its turn has not come


@dataclass(frozen=True)
class Scene:
    """What there is to know. The functions read the database, so most messages never call them."""

    asked: Sequence[Asked]  # open in this chat, newest first
    known: Known
    owed: Callable[[], Mapping[str, Owed]]
    thesis_of: Callable[[str | None], str | None]  # None: of the holding written about last
    is_held: Callable[[str], bool]


@dataclass(frozen=True)
class FollowUp:
    symbol: str
    question: str


class Remark(StrEnum):
    LATER = "later"
    TYPE_IT = "type_it"
    TOO_LONG = "too_long"
    DROPPED = "dropped"
    EXPIRED = "expired"
    QUOTE_IT = "quote_it"
    WHAT_A_THESIS_IS = "what_a_thesis_is"
    WHICH_OUTCOME = "which_outcome"
    YES_OR_NO = "yes_or_no"
    NOT_UNDERSTOOD = "not_understood"


Move = Intent | FollowUp | Write | Setting | Question | Remark


@dataclass(frozen=True)
class Turn:
    moves: tuple[Move, ...] = ()  # none: it was for us, and needs no answer
    settles: Asked | None = None
