"""Messages waiting to be delivered, and the record of those that were."""

from sqlalchemy import Connection, select

from shared import broker, clock
from shared.messages.message import Message
from shared.steps import Step
from shared.store.database import after_commit
from shared.store.tables.outbox import outbox


def _wake_delivery() -> None:
    broker.wake(Step.DELIVERY)


def post(db: Connection, message: Message, *, chat: str | None, trace: str, key: str | None = None) -> None:
    """Queue a message for `chat` (None: the terminal). A `key` that was already used posts nothing."""
    if key is not None and db.scalar(select(outbox.c.id).where(outbox.c.key == key)):
        return
    db.execute(
        outbox.insert().values(
            trace=trace,
            key=key,
            created_at=clock.now(),
            state="pending",
            chat=chat,
            kind=message.kind,
            text=message.text,
            brief=message.brief,
            grouped=message.grouped,
            symbol=message.symbol,
            topic=message.topic,
            opinion_id=message.opinion_id,
            attachment_name=message.attachment and message.attachment.name,
            attachment=message.attachment and message.attachment.content,
        )
    )
    if chat is not None:
        after_commit(db, _wake_delivery)


def is_due(db: Connection) -> bool:
    """Whether the delivery actor has anything to do now."""
    return db.scalar(select(outbox.c.id).where(outbox.c.state == "pending", outbox.c.chat.is_not(None))) is not None


def is_settled(db: Connection, trace: str) -> bool:
    """Whether each of the trace's messages is delivered, held, parked or meant for the terminal."""
    unsettled = (outbox.c.trace == trace, outbox.c.state == "pending", outbox.c.chat.is_not(None))
    return db.scalar(select(outbox.c.id).where(*unsettled)) is None


def held_because(db: Connection, trace: str) -> str | None:
    """Why a message of this trace has not gone out, with the next step."""
    return None


def for_terminal(db: Connection) -> list[tuple[int, str]]:
    waiting = select(outbox.c.id, outbox.c.text).where(outbox.c.state == "pending", outbox.c.chat.is_(None))
    return [(row.id, row.text) for row in db.execute(waiting.order_by(outbox.c.id))]


def mark_printed(db: Connection, ids: list[int]) -> None:
    db.execute(outbox.update().where(outbox.c.id.in_(ids)).values(state="sent"))
