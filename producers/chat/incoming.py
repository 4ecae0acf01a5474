"""One WhatsApp message, as JSON on standard input."""

import json
import re
import sys
from dataclasses import dataclass

from producers.cli.options import MAX_TEXT_LENGTH
from shared.conversation.heard import Form
from shared.errors import BadInput
from shared.settings import settings

MAX_INPUT_LENGTH = 2_000_000  # WhatsApp's own limit is 65,536 characters, for the text and for the quote
MAX_ID_LENGTH = 200

_SHAPE = 'Send one JSON object such as {"text": "…", "sender": "+15551234567", "message_id": "…"} on standard input.'
_MEDIA = r"\s*(?:$|<media:\w+>|\[(?:Audio|Voice)\b)"


@dataclass(frozen=True)
class Incoming:
    text: str
    sender: str | None
    message_id: str | None
    reply_to_id: str | None
    reply_to_body: str | None
    chat: str | None
    media: bool

    @property
    def from_owner(self) -> bool:
        return self.sender is not None and self.sender == settings().owner

    @property
    def form(self) -> Form:
        if self.media or re.match(_MEDIA, self.text):
            return Form.MEDIA
        return Form.TOO_LONG if len(self.text) > MAX_TEXT_LENGTH else Form.TEXT


def _text(fields: dict[str, object], name: str, limit: int = MAX_INPUT_LENGTH) -> str | None:
    value = fields.get(name)
    if value is not None and not (isinstance(value, str) and len(value) <= limit):
        raise BadInput(f"`{name}` must be a string of at most {limit:,} characters. {_SHAPE}")
    # JSON can carry these, and a database cannot.
    return re.sub("[\0\ud800-\udfff]", "\ufffd", value) if value else None


def _address(value: str | None) -> str | None:
    """A person's JID is their number."""
    return value and re.sub(r"^([0-9]+)(?::[0-9]+)?@s\.whatsapp\.net$", r"+\1", value)


def read() -> Incoming:
    """No error repeats the input, which may hold a login code."""
    try:
        raw = sys.stdin.read(MAX_INPUT_LENGTH + 1)
        if len(raw) > MAX_INPUT_LENGTH:
            raise BadInput(f"The message is too long: its text may have {MAX_TEXT_LENGTH:,} characters. Shorten it.")
        fields = json.loads(raw)
    except (ValueError, RecursionError):
        raise BadInput(f"The input is not JSON. {_SHAPE}") from None
    if not isinstance(fields, dict) or not fields.keys() & {"text", "media"}:
        raise BadInput(f"The input has no `text`. {_SHAPE}")
    return Incoming(
        text=_text(fields, "text") or "",
        sender=_address(_text(fields, "sender", MAX_ID_LENGTH)),
        message_id=_text(fields, "message_id", MAX_ID_LENGTH),
        reply_to_id=_text(fields, "reply_to_id", MAX_ID_LENGTH),
        reply_to_body=_text(fields, "reply_to_body"),
        chat=_address(_text(fields, "chat", MAX_ID_LENGTH)) or settings().whatsapp_target,
        media=fields.get("media") is True,
    )
