"""The owner's messages, and the questions we have put to them."""

from dataclasses import asdict
from datetime import timedelta

from sqlalchemy import Connection, select

from shared import clock, codec
from shared.conversation.dialogue import Asked, Heard, Question
from shared.steps import Step
from shared.store.jobs import UNFINISHED
from shared.store.tables.chat import chat_messages, chat_questions
from shared.store.tables.jobs import jobs

KEEP_QUESTIONS = timedelta(days=30)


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


def remember(db: Connection, question: Question, *, chat: str | None, trace: str) -> None:
    now = clock.now()
    db.execute(chat_questions.delete().where(chat_questions.c.asked_at < now - KEEP_QUESTIONS))
    db.execute(
        chat_questions.insert(), {"chat": chat, "trace": trace, "asked_at": now, "question": codec.dump(question)}
    )


def asked(db: Connection, chat: str | None) -> list[Asked]:
    """Newest first."""
    rows = db.execute(chat_questions.select().where(chat_questions.c.chat == chat).order_by(chat_questions.c.id.desc()))
    return [Asked(row.id, row.trace, row.asked_at, codec.load(Question, row.question)) for row in rows]


def forget(db: Connection, question: Asked) -> None:
    db.execute(chat_questions.delete().where(chat_questions.c.id == question.id))


def any_unanswered(db: Connection) -> bool:
    unanswered = select(jobs.c.id).where(jobs.c.state.in_(UNFINISHED), jobs.c.step == Step.ANSWER)
    return db.scalar(unanswered.limit(1)) is not None
