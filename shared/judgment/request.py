"""The user's request for an opinion. It imports little, as the command that sends it must start fast."""

from dataclasses import dataclass

from shared.portfolio.size import Idea


@dataclass(frozen=True)
class Request:
    symbol: str
    chat: str | None  # where the answer goes; None: the terminal
    idea: Idea | None = None  # makes it a what-if
    question: str | None = None  # a follow-up, in the user's words
    from_terminal: bool = False  # the chat gets the answer without having seen the question
