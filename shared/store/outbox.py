"""Messages waiting to be delivered, and the record of those that were."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, or_, select

from shared import broker, clock
from shared.messages.grouping import gist, opening
from shared.messages.message import Kind, Message
from shared.messages.posted import Posted
from shared.steps import Step
from shared.store import prefs
from shared.store.database import after_commit
from shared.store.tables.outbox import DELIVERED, OPEN, SendState, carried, outbox, sends

MAX_LOOKALIKES = 50  # earlier messages that begin with the same words


class State(StrEnum):
    PENDING = "pending"
    PACKED = "packed"  # its sends tell the rest
    PRINTED = "printed"


@dataclass(frozen=True)
class Summary:
    waiting: int  # messages that are neither delivered nor parked
    oldest_waiting: datetime | None
    last_error: str | None  # why the newest of the waiting ones is held


@dataclass(frozen=True)
class Parked:
    id: int
    chat: str
    text: str
    error: str
    parked_at: datetime


_is_pending = (outbox.c.state == State.PENDING) & outbox.c.chat.is_not(None)
_is_in_flight = outbox.c.id.in_(select(carried.c.message_id).join(sends).where(sends.c.state.in_(OPEN)))
_is_waiting = or_(_is_pending, _is_in_flight)
_POSTED = select(*(outbox.c[field.name] for field in fields(Posted))).order_by(outbox.c.id)
_PENDING = _POSTED.where(_is_pending)


def _posted(db: Connection, query: Select[Any]) -> list[Posted]:
    return [Posted(**{**row._asdict(), "kind": Kind(row.kind)}) for row in db.execute(query)]


def _wake_delivery() -> None:
    broker.wake(Step.DELIVERY)


def post(db: Connection, message: Message, *, chat: str | None, trace: str, key: str | None = None) -> None:
    """Queue a message for `chat` (None: the terminal). A `key` that was already used posts nothing."""
    if key is not None and db.scalar(select(outbox.c.id).where(outbox.c.key == key)):
        return
    row = {
        "trace": trace,
        "key": key,
        "created_at": clock.now(),
        "state": State.PENDING,
        "chat": chat,
        "kind": message.kind,
        "text": message.text,
        "brief": message.brief,
        "grouped": message.grouped,
        "symbol": message.symbol,
        "topic": message.topic,
        "opinion_id": message.opinion_id,
        "attachment_name": message.attachment and message.attachment.name,
        "attachment": message.attachment and message.attachment.content,
    }
    db.execute(outbox.insert(), row)
    if chat is not None:
        after_commit(db, _wake_delivery)


def pending(db: Connection) -> list[Posted]:
    """The chat messages that no send carries yet, less the reminders that quiet hours hold."""
    messages = _posted(db, _PENDING)
    if any(message.kind is Kind.REMINDER for message in messages) and prefs.load(db).is_quiet(clock.now()):
        return [message for message in messages if message.kind is not Kind.REMINDER]
    return messages


def carried_by(db: Connection, send_id: int) -> list[Posted]:
    return _posted(db, _POSTED.join_from(outbox, carried).where(carried.c.send_id == send_id))


def hold(db: Connection, message_ids: Collection[int], reason: str) -> None:
    db.execute(outbox.update().where(outbox.c.id.in_(message_ids)).values(held=reason))


def is_due(db: Connection) -> bool:
    """Whether the delivery actor should look. It keeps its own pace through an outage."""
    return db.scalar(select(sends.c.id).where(sends.c.state.in_(OPEN)).limit(1)) is not None or bool(pending(db))


def is_settled(db: Connection, trace: str) -> bool:
    """Whether each of the trace's messages is delivered, held, parked or meant for the terminal."""
    kinds = set(db.scalars(select(outbox.c.kind).where(outbox.c.trace == trace, outbox.c.held.is_(None), _is_waiting)))
    return not kinds or (kinds == {Kind.REMINDER} and prefs.load(db).is_quiet(clock.now()))


def held_because(db: Connection, trace: str) -> str | None:
    """Why a message of this trace has not gone out, with the next step."""
    reasons = select(outbox.c.held).where(outbox.c.trace == trace, outbox.c.held.is_not(None))
    reason: str | None = db.scalar(reasons.order_by(outbox.c.id).limit(1))
    return reason


def for_terminal(db: Connection) -> list[tuple[int, str]]:
    waiting = select(outbox.c.id, outbox.c.text).where(outbox.c.state == State.PENDING, outbox.c.chat.is_(None))
    return [(row.id, row.text) for row in db.execute(waiting.order_by(outbox.c.id))]


def mark_printed(db: Connection, ids: list[int]) -> None:
    db.execute(outbox.update().where(outbox.c.id.in_(ids)).values(state=State.PRINTED, attachment=None))


def _newest(db: Connection, chat: str | None, *conditions: ColumnElement[bool]) -> list[Row[Any]]:
    found = select(sends.c.id, sends.c.text).where(*conditions, *([sends.c.chat == chat] if chat else []))
    return list(db.execute(found.order_by(sends.c.id.desc()).limit(MAX_LOOKALIKES)))


def quoted(
    db: Connection, gateway_message_id: str | None, *, chat: str | None = None, body: str | None = None
) -> list[Posted]:
    """Our messages inside the WhatsApp message that a reply quotes.

    We may not have its id: the reply beat our record of it, the gateway queued it, or it is a repeat's original.
    """
    found = _newest(db, chat, sends.c.gateway_id == gateway_message_id) if gateway_message_id else []
    if not found and body:
        id_unknown = or_(sends.c.gateway_id.is_(None), sends.c.is_repeat)
        words, alike = gist(body), _newest(db, chat, sends.c.opening == opening(body), id_unknown)
        found = [send for send in alike if gist(send.text).startswith(words)]  # a quote may be cut short
    return carried_by(db, found[0].id) if found else []


def last_opinion_shown(db: Connection, chat: str | None) -> int | None:
    """It may be an old one, replayed."""
    shown = select(outbox.c.opinion_id).where(outbox.c.chat == chat, outbox.c.opinion_id.is_not(None))
    opinion_id: int | None = db.scalar(shown.order_by(outbox.c.id.desc()).limit(1))
    return opinion_id


def delivered_text(db: Connection, opinion_id: int) -> str | None:
    """The message that first took this opinion to the user, as it read there. None: it has not gone out."""
    first = select(outbox.c.id, outbox.c.state, outbox.c.text).where(outbox.c.opinion_id == opinion_id)
    if (message := db.execute(first.order_by(outbox.c.id).limit(1)).first()) is None:
        return None
    if message.state == State.PRINTED:
        return str(message.text)
    parts = select(sends.c.text).join(carried).where(carried.c.message_id == message.id, sends.c.state.in_(DELIVERED))
    return "\n\n".join(db.scalars(parts.order_by(sends.c.id))) or None


def summary(db: Connection) -> Summary:
    waiting = db.execute(select(outbox.c.created_at, outbox.c.held, outbox.c.kind).where(_is_waiting)).all()
    if prefs.load(db).is_quiet(clock.now()):
        waiting = [row for row in waiting if row.kind != Kind.REMINDER or row.held]
    waiting = sorted(waiting, key=lambda row: row.created_at)
    return Summary(
        waiting=len(waiting),
        oldest_waiting=waiting[0].created_at if waiting else None,
        last_error=next((row.held for row in reversed(waiting) if row.held), None),
    )


def parked(db: Connection) -> list[Parked]:
    set_aside = select(sends.c.id, sends.c.chat, sends.c.text, sends.c.error, sends.c.due_at)
    return [Parked(*row) for row in db.execute(set_aside.where(sends.c.state == SendState.PARKED).order_by(sends.c.id))]


def retry(db: Connection, parked_id: int) -> None:
    """Give a parked message another round, marked as a possible repeat."""
    again = {"state": SendState.READY, "is_repeat": False, "due_at": clock.now()}
    wanted = (sends.c.id == parked_id, sends.c.state == SendState.PARKED)
    db.execute(sends.update().where(*wanted).values(again))
    after_commit(db, _wake_delivery)
