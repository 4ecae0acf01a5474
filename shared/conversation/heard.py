"""A message as it arrived."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


@dataclass(frozen=True)
class Reference:
    """One of our messages inside the one that a reply quotes."""

    trace: str | None = None  # None: it bears our signature, and that is all we know
    symbol: str | None = None
    topic: str | None = None
    opinion_id: int | None = None
    text: str = ""  # only of a question about several holdings, such as a reminder, which it names


class Form(StrEnum):
    TEXT = "text"
    MEDIA = "media"  # a voice note, a picture
    TOO_LONG = "too_long"
    LOGIN = "login"  # a pasted redirect, of which only the fact is kept


@dataclass(frozen=True)
class Heard:
    text: str
    at: datetime
    chat: str | None
    direct: bool  # nobody else is in the chat
    quotes: tuple[Reference, ...] = ()
    form: Form = Form.TEXT
    to_another: bool = False  # it quotes somebody else
