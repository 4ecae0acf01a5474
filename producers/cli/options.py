"""Options that mean the same on every command."""

import sys
from typing import Annotated

import typer

from shared.errors import BadInput
from shared.settings import settings

MAX_TEXT_LENGTH = 8000

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Wait = Annotated[bool, typer.Option("--wait", help="Return when the work is delivered or held.")]
Deliver = Annotated[
    bool, typer.Option("--deliver", help="Send the answer to the chat and print only an acknowledgement.")
]
Symbol = Annotated[str, typer.Argument(metavar="SYMBOL", show_default=False)]


def typed_text(value: str) -> str:
    """An option's text, read from standard input when it is `-`."""
    text = sys.stdin.read(MAX_TEXT_LENGTH + 2).removesuffix("\n") if value == "-" else value
    if len(text) > MAX_TEXT_LENGTH:
        raise BadInput(f"The text is over {MAX_TEXT_LENGTH:,} characters. Shorten it and try again.")
    if "\0" in text or any("\ud800" <= character <= "\udfff" for character in text):
        raise BadInput("The text is not plain UTF-8. Save it as UTF-8 and try again.")
    return text


def delivery_chat() -> str:
    if (chat := settings().whatsapp_target) is None:
        raise BadInput("--deliver needs a chat to deliver to. Set PM_WHATSAPP_TARGET, or run `pm-cli setup`.")
    return chat
