"""What the ledger adds to an opinion."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum


class Asking(StrEnum):
    """What a message asks for. It is the message's topic, so a reply that quotes it finds its place."""

    THESIS = "thesis"
    OUTCOME = "outcome"
    NOTE = "note"  # whether the thesis still stands, after a tripped condition or half a year
    # What the receipt of a thesis may go on to ask:
    NUMBER = "number"
    CONFIRMATION = "confirmation"
    BREAKS_IF = "breaks_if"
    HORIZON = "horizon"


@dataclass(frozen=True)
class Words:
    text: str
    at: datetime


@dataclass(frozen=True)
class ThesisContext:
    thesis: Words | None = None  # the latest wording
    last_lesson: Words | None = None  # from the previous episode, when a position reopens
    met_condition: str | None = None  # one of the user's own break conditions that is met now
    horizon_used_pct: Decimal | None = None
    asking: Asking | None = None  # what the message must ask for
    terminal_symbol: str | None = None  # where the question goes to the terminal: for the command that answers it
