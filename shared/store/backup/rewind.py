"""Work that a backup caught half done. It may have been finished since, so it must not simply run again."""

from sqlalchemy import Connection, select

from shared import clock
from shared.messages.grouping import marked_as_repeat
from shared.messages.voice import Voice
from shared.steps import OPINION_STEPS, Step
from shared.store import outbox as messages
from shared.store.jobs import UNFINISHED, State
from shared.store.tables.jobs import jobs
from shared.store.tables.outbox import OPEN, carried, outbox, sends

_CAUSE = "it was in hand when the restored backup was taken, and may have been finished since"
_SPEAKING_STEPS = (*OPINION_STEPS, Step.ANSWER)


def last_message_id(db: Connection) -> int | None:
    last: int | None = db.scalar(select(outbox.c.id).order_by(outbox.c.id.desc()).limit(1))
    return last


def set_jobs_aside(db: Connection) -> int:
    """Parks those that would pay the model or answer the user. A sync only repeats what the next one would do."""
    unfinished, released = jobs.c.state.in_(UNFINISHED), {"lease": None, "due_at": clock.now()}
    db.execute(jobs.delete().where(unfinished, jobs.c.step == Step.UPKEEP))  # it is what took a daily backup
    db.execute(jobs.update().where(unfinished, jobs.c.step == Step.JUDGMENT).values(step=Step.FALLBACK))
    speaking = jobs.update().where(unfinished, jobs.c.step.in_(_SPEAKING_STEPS))
    parked = db.execute(speaking.values(state=State.PARKED, error=_CAUSE, **released)).rowcount
    db.execute(jobs.update().where(unfinished).values(state=State.READY, **released))
    return parked


def _unpack_open_sends(db: Connection) -> None:
    """A send's key and text are frozen together, so a marked text needs a new send."""
    is_open = sends.c.state.in_(OPEN)
    in_flight = select(carried.c.message_id).join(sends).where(is_open)
    db.execute(outbox.update().where(outbox.c.id.in_(in_flight)).values(state=messages.State.PENDING))
    db.execute(carried.delete().where(carried.c.send_id.in_(select(sends.c.id).where(is_open))))
    db.execute(sends.delete().where(is_open))


def mark_waiting_messages(db: Connection, voice: Voice) -> int:
    _unpack_open_sends(db)
    pending = select(outbox.c.id, outbox.c.text, outbox.c.created_at).where(outbox.c.state == messages.State.PENDING)
    waiting = db.execute(pending).all()
    for row in waiting:
        text = marked_as_repeat(row.text, row.created_at, voice)
        # Out of its group, whose shorter wording would lose the mark.
        db.execute(outbox.update().where(outbox.c.id == row.id).values(text=text, brief=None, grouped=False))
    return len(waiting)
