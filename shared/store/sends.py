"""WhatsApp messages. Each one's text and key are committed before its first attempt, and it is sent under a lease."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, or_, select

from shared import clock
from shared.errors import LeaseLost
from shared.messages.grouping import Part, opening
from shared.messages.message import Attachment
from shared.messages.posted import Posted
from shared.processes import new_lease
from shared.store.jobs import LEASE
from shared.store.outbox import State, carried_by
from shared.store.tables.outbox import OPEN, SendState, carried, outbox, sends


@dataclass(frozen=True)
class Send:
    id: int
    chat: str
    key: str
    text: str
    attachment_of: int | None
    is_repeat: bool
    attempts: int
    refusals: int
    first_tried_at: datetime | None
    due_at: datetime
    lease: str | None
    error: str | None
    carries: Sequence[Posted]

    @property
    def message_ids(self) -> list[int]:
        return [message.id for message in self.carries]


_COLUMNS = [sends.c[field.name] for field in fields(Send) if field.name != "carries"]
# Built once, as building a statement costs more than running it and these are on the way to every answer.
_UNFINISHED = select(*_COLUMNS).where(or_(*(sends.c.state == state for state in OPEN)))
_UPDATE = sends.update().where(sends.c.id == bindparam("send"), sends.c.lease.is_not_distinct_from(bindparam("holder")))
_UPDATE_MESSAGE = outbox.update().where(outbox.c.id == bindparam("message"))
_INSERT = sends.insert().returning(sends.c.id)


def unfinished(db: Connection) -> list[Send]:
    """In the order their messages were posted."""
    rows = db.execute(_UNFINISHED).all()
    found = [Send(**row._asdict(), carries=carried_by(db, row.id)) for row in rows]
    return sorted(found, key=lambda send: (send.carries[0].id, send.id))


def _untried(text: str, *, is_repeat: bool) -> dict[str, Any]:
    # A random key, since row numbers come round again in another home or after a restore.
    fresh = {"key": f"pm-{uuid.uuid4().hex}", "text": text, "is_repeat": is_repeat, "attempts": 0, "refusals": 0}
    return fresh | {"first_tried_at": None, "due_at": clock.now(), "lease": None}


def _set_messages(db: Connection, message_ids: Sequence[int], **values: object) -> None:
    db.execute(_UPDATE_MESSAGE, [{"message": each, **values} for each in message_ids])


def freeze(db: Connection, parts: Sequence[Part], *, is_repeat: bool = False) -> Send:
    """Turn parts into sends, and return the first. An attachment goes with that one."""
    frozen: list[Send] = []
    for part in parts:
        first = part.carries[0]
        row: dict[str, Any] = _untried(part.text, is_repeat=is_repeat) | {"chat": first.chat, "error": None}
        row["attachment_of"] = first.id if first.attachment_name and not frozen else None
        stored = row | {"state": SendState.READY, "opening": opening(part.text)}
        send = Send(db.execute(_INSERT, stored).scalar_one(), **row, carries=part.carries)
        db.execute(carried.insert(), [{"send_id": send.id, "message_id": each} for each in send.message_ids])
        _set_messages(db, send.message_ids, state=State.PACKED)
        frozen.append(send)
    return frozen[0]


def _update(db: Connection, send: Send, **values: object) -> None:
    if db.execute(_UPDATE, {"send": send.id, "holder": send.lease, **values}).rowcount == 0:
        raise LeaseLost(f"send {send.id} was taken up by another process")


def discard(db: Connection, send: Send) -> None:
    _update(db, send, lease=None)
    db.execute(carried.delete().where(carried.c.send_id == send.id))
    db.execute(sends.delete().where(sends.c.id == send.id))


def stands_alone(db: Connection, send: Send) -> bool:
    """Whether no other send holds a part of its messages."""
    others = select(carried.c.send_id).where(carried.c.message_id.in_(send.message_ids), carried.c.send_id != send.id)
    return db.scalar(others.limit(1)) is None


def thaw(db: Connection, send: Send) -> None:
    """Undo a send that certainly never left, so that its messages can be dated and grouped later."""
    discard(db, send)
    _set_messages(db, send.message_ids, state=State.PENDING)


def start_over(db: Connection, send: Send, text: str) -> Send:
    values = _untried(text, is_repeat=True)
    _update(db, send, state=SendState.READY, **values)
    return replace(send, **values)


def claim(db: Connection, send: Send) -> Send:
    """The attempt is counted before it is made, since we may not live to record it."""
    values: dict[str, Any] = {
        "lease": new_lease(),
        "due_at": clock.now() + LEASE,
        "attempts": send.attempts + 1,
        "first_tried_at": send.first_tried_at if send.attempts else clock.now(),
    }
    _update(db, send, state=SendState.SENDING, **values)
    return replace(send, **values)


def renew(db: Connection, send: Send) -> None:
    _update(db, send, due_at=clock.now() + LEASE)


def attachment(db: Connection, send: Send) -> Attachment | None:
    if send.attachment_of is None:
        return None
    stored = select(outbox.c.attachment_name, outbox.c.attachment).where(outbox.c.id == send.attachment_of)
    return Attachment(*db.execute(stored).one())


def _release(db: Connection, send: Send, state: SendState, *, held: str | None, **values: object) -> None:
    _update(db, send, state=state, lease=None, due_at=clock.now(), **values)
    _set_messages(db, send.message_ids, held=held)


def mark_delivered(db: Connection, send: Send, *, queued: bool, gateway_id: str | None) -> None:
    _release(db, send, SendState.QUEUED if queued else SendState.SENT, held=None, gateway_id=gateway_id, error=None)
    if send.attachment_of is not None:
        _set_messages(db, [send.attachment_of], attachment=None)


def put_back(db: Connection, send: Send, error: str) -> None:
    _release(db, send, SendState.READY, held=error, error=error, attempts=send.attempts, refusals=send.refusals)


def park(db: Connection, send: Send, error: str) -> None:
    held = f"it is parked. {error} Then see `pm-cli parked list`."
    _release(db, send, SendState.PARKED, held=held, error=error, refusals=send.refusals)
