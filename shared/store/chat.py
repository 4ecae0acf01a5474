"""The owner's messages."""

from dataclasses import asdict

from sqlalchemy import Connection, select

from shared import codec
from shared.conversation.heard import Heard
from shared.steps import Step
from shared.store.jobs import UNFINISHED
from shared.store.tables.chat import chat_messages
from shared.store.tables.jobs import jobs


def trace_of(db: Connection, message_id: str | None) -> str | None:
    """None: the message is new."""
    if message_id is None:
        return None
    trace: str | None = db.scalar(select(chat_messages.c.trace).where(chat_messages.c.message_id == message_id))
    return trace


def keep(db: Connection, heard: Heard, *, message_id: str | None, trace: str) -> int:
    # Not through the codec, whose schema would take longer to build than the rest of `chat` takes to run.
    row = {"message_id": message_id, "trace": trace, "heard": asdict(heard) | {"at": heard.at.isoformat()}}
    return int(db.execute(chat_messages.insert().returning(chat_messages.c.id), row).scalar_one())


def heard(db: Connection, row_id: int) -> Heard:
    return codec.load(Heard, db.execute(select(chat_messages.c.heard).where(chat_messages.c.id == row_id)).scalar_one())


def any_unanswered(db: Connection) -> bool:
    unanswered = select(jobs.c.id).where(jobs.c.state.in_(UNFINISHED), jobs.c.step == Step.ANSWER)
    return db.scalar(unanswered.limit(1)) is not None
