"""Who may say what, and where."""

from dataclasses import dataclass

from producers.chat.incoming import Incoming
from shared import clock
from shared.conversation.heard import Form, Heard
from shared.flows.conversation import claiming
from shared.messages.escape import is_ours
from shared.services.schwab.redirect import looks_like_redirect
from shared.settings import settings
from shared.store import chat as stored
from shared.store.database import reading, writing


@dataclass(frozen=True)
class Verdict:
    handled: bool
    trace: str | None = None  # of the work it started


def _is_direct(message: Incoming) -> bool:
    return message.chat is None or message.chat == settings().owner


def _login(message: Incoming) -> Verdict:
    if not message.from_owner or message.form is not Form.TEXT:
        return Verdict(handled=True)
    from shared.flows.conversation.login import exchange

    trace = exchange(message.text, chat=message.chat, direct=_is_direct(message), message_id=message.message_id)
    return Verdict(handled=True, trace=trace)


def _conversation(message: Incoming) -> Verdict:
    form = message.form
    with reading() as db:
        if message.from_owner and (earlier := stored.trace_of(db, message.message_id)):
            return Verdict(handled=True, trace=earlier)
        quotes = claiming.references(db, message.chat, message.reply_to_id, message.reply_to_body)
        to_another = message.reply_to_id is not None and not quotes
        text = message.text if form is Form.TEXT else ""
        heard = Heard(text, clock.now(), message.chat, _is_direct(message), quotes, form, to_another)
        handled = claiming.is_for_us(db, heard, from_owner=message.from_owner)
    if not (handled and message.from_owner):
        # A quoted redirect would reach openclaw's model along with the reply.
        return Verdict(handled or looks_like_redirect(message.reply_to_body or ""))
    with writing() as db:
        return Verdict(handled=True, trace=claiming.accept(db, heard, message.message_id))


def receive(message: Incoming) -> Verdict:
    if message.chat not in (settings().whatsapp_target, settings().owner or settings().whatsapp_target):
        return Verdict(handled=False)
    if is_ours(message.text):  # echoed by the linked number, which may be the owner's own
        return Verdict(handled=True)
    return _login(message) if looks_like_redirect(message.text) else _conversation(message)
