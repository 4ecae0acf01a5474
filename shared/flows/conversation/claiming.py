"""Decides whether a message is ours to answer, and stores it if it is the owner's."""

from sqlalchemy import Connection

from shared.conversation.heard import Heard, Reference
from shared.conversation.requests import recognise
from shared.logs import new_trace
from shared.messages.escape import is_ours
from shared.steps import Step
from shared.store import chat as stored
from shared.store import jobs, outbox


def references(db: Connection, chat: str | None, quoted_id: str | None, body: str | None) -> tuple[Reference, ...]:
    """Our messages inside the quoted one."""
    posted = outbox.quoted(db, quoted_id, chat=chat, body=body) if quoted_id or body else []
    found = tuple(
        Reference(
            ours.trace, ours.symbol, ours.topic, ours.opinion_id, ours.text if ours.topic and not ours.symbol else ""
        )
        for ours in posted
    )
    return found or ((Reference(),) if body and is_ours(body) else ())


def is_for_us(db: Connection, heard: Heard, *, from_owner: bool) -> bool:
    """Somebody else's request is claimed too, and dropped, or a skill would carry it out."""
    if heard.quotes or recognise(heard.text, dict):
        return True
    from shared.conversation.answers import might_answer
    from shared.conversation.decide import DIRECT_ATTENTION, decide
    from shared.store.chat_scene import scene

    now = scene(db, heard.chat, within=DIRECT_ATTENTION)
    if not from_owner:
        return recognise(heard.text, now.known) is not None
    if decide(heard, now) is not None:
        return True
    # An earlier message is still waiting for its answer, which may be a question.
    return stored.any_unanswered(db) and might_answer(heard, now)


def accept(db: Connection, heard: Heard, message_id: str | None) -> str:
    """The trace to follow. All messages share one line, so that a reply and its "deshacer" keep their order."""
    if trace := stored.trace_of(db, message_id):
        return trace
    trace = new_trace()
    row_id = stored.keep(db, heard, message_id=message_id, trace=trace)
    jobs.add(db, Step.ANSWER, {"message": row_id}, trace=trace, subject="chat message", asked=True, serial="chat")
    return trace
