"""A request to change the ledger, as one value that can wait for the owner's confirmation."""

from dataclasses import dataclass
from enum import StrEnum

from shared.errors import BadInput
from shared.messages.message import Message
from shared.thesis.context import Asking
from shared.thesis.entries import Outcome
from shared.thesis.episodes import Episode

MAX_SYMBOLS, MAX_CONDITIONS = 100, 20  # in one write


class Verb(StrEnum):
    ADD = "add"
    REVISE = "revise"
    NOTE = "note"
    CLOSE = "close"
    SKIP = "skip"  # with no symbols: the question asked last
    PLAN = "plan"
    UNDO = "undo"  # with no symbols: the last write, whatever it was about
    # Answers to a receipt's question:
    DETAIL = "detail"  # `text` says what would break the thesis, or the horizon, or both
    CONFIRM = "confirm"  # watch the conditions read from free text
    DECLINE = "decline"
    CLARIFY = "clarify"  # `text` is the ambiguous number, written again


@dataclass(frozen=True)
class Write:
    verb: Verb
    symbols: tuple[str, ...] = ()
    text: str = ""
    breaks_if: tuple[str, ...] = ()
    horizon: str | None = None
    outcome: Outcome | None = None
    from_chat: bool = False  # look for conditions and a horizon in `text`, and ask for what is missing

    def require_valid(self) -> None:
        if len(self.symbols) > MAX_SYMBOLS or len(self.breaks_if) > MAX_CONDITIONS:
            raise BadInput(f"One entry takes up to {MAX_SYMBOLS} symbols and {MAX_CONDITIONS} conditions. Split it up.")
        said = any(words.strip() for words in (self.text, *self.breaks_if, self.horizon or ""))
        if self.verb in (Verb.ADD, Verb.REVISE, Verb.NOTE, Verb.DETAIL) and not said:
            raise BadInput('There is nothing to write down. Give your reason with --text "...".')


@dataclass(frozen=True)
class Receipt:
    message: Message  # the acknowledgement, with the symbol and topic that a reply binds to
    episodes: tuple[Episode, ...]  # as they are after the write
    asking: Asking | None = None  # the question that the message ends in
