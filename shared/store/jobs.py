"""Work in progress. A job is one row that moves from step to step under a lease."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, exists, or_, select

from shared import broker, clock
from shared.errors import LeaseLost
from shared.processes import new_lease
from shared.steps import OPINION_STEPS, Step
from shared.store.database import after_commit
from shared.store.tables.jobs import jobs

LEASE = timedelta(seconds=15)  # with a sweep every 5 s, stalled work resumes within 30 s


class State(StrEnum):
    READY = "ready"
    RUNNING = "running"
    DONE = "done"
    PARKED = "parked"


UNFINISHED = (State.READY, State.RUNNING)


@dataclass(frozen=True)
class Job:
    id: int
    trace: str
    key: str | None
    serial: str | None
    subject: str
    step: Step
    asked: bool
    state: State
    payload: Any
    created_at: datetime
    due_at: datetime
    lease: str | None
    failures: int
    error: str | None

    @property
    def holder_pid(self) -> int | None:
        return int(self.lease.partition(":")[0]) if self.lease else None


def _job(row: Row[Any]) -> Job:
    return Job(**{**row._asdict(), "step": Step(row.step), "state": State(row.state)})


def _find(db: Connection, *conditions: ColumnElement[bool]) -> list[Job]:
    return [_job(row) for row in db.execute(jobs.select().where(*conditions).order_by(jobs.c.id))]


_earlier = jobs.alias("earlier")
_has_its_turn = ~exists().where(
    or_(*(_earlier.c.state == state for state in UNFINISHED)),
    _earlier.c.serial == jobs.c.serial,
    _earlier.c.id < jobs.c.id,
)
# Built once: every step of every job runs these, and building one costs more than running it.
_INSERT = jobs.insert().returning(jobs.c.id)
_THIS_JOB = jobs.update().where(jobs.c.id == bindparam("job"))
_CLAIM = _THIS_JOB.where(
    jobs.c.step == bindparam("at_step"), jobs.c.state == State.READY, jobs.c.due_at <= bindparam("now"), _has_its_turn
).returning(jobs)
_RELEASE = _THIS_JOB.where(jobs.c.lease.is_not_distinct_from(bindparam("holder")))


def _wake(db: Connection, job_id: int, step: Step, asked: bool) -> None:
    after_commit(db, partial(broker.wake, step, job_id, asked=asked))


def add(
    db: Connection,
    step: Step,
    payload: object,
    *,
    trace: str,
    subject: str,
    asked: bool = False,
    serial: str | None = None,
    key: str | None = None,
    wake: bool = True,
) -> int | None:
    """Store a job and wake its actor once that is committed. None: `key` was already used."""
    if key is not None and db.scalar(select(jobs.c.id).where(jobs.c.key == key)):
        return None
    now = clock.now()
    row = {"trace": trace, "key": key, "serial": serial, "subject": subject, "step": step, "asked": asked}
    row |= {"state": State.READY, "payload": payload, "created_at": now, "due_at": now}  # type: ignore[dict-item]
    job_id: int = db.execute(_INSERT, row).scalar_one()
    if wake:
        _wake(db, job_id, step, asked)
    return job_id


def claim(db: Connection, job_id: int, step: Step) -> Job | None:
    """Take the lease, unless the message is a repeat, early, or not yet this job's turn."""
    now = clock.now()
    taken = {"state": State.RUNNING, "lease": new_lease(), "due_at": now + LEASE}
    row = db.execute(_CLAIM, {"job": job_id, "at_step": step, "now": now, **taken}).first()
    return _job(row) if row else None


def renew(db: Connection, leases: Collection[str]) -> None:
    held = (jobs.c.state == State.RUNNING, jobs.c.lease.in_(leases))
    db.execute(jobs.update().where(*held).values(due_at=clock.now() + LEASE))


def _release(db: Connection, job: Job, **values: object) -> None:
    values = {"job": job.id, "holder": job.lease, "lease": None, "due_at": clock.now(), **values}
    if db.execute(_RELEASE, values).rowcount == 0:
        raise LeaseLost(f"job {job.id} was given to another worker")


def _wake_next_in_line(db: Connection, job: Job) -> None:
    if job.serial is not None:
        in_line = select(jobs.c.id, jobs.c.step, jobs.c.asked).order_by(jobs.c.id).limit(1)
        if row := db.execute(in_line.where(jobs.c.state == State.READY, jobs.c.serial == job.serial)).first():
            _wake(db, row.id, Step(row.step), row.asked)


def advance(db: Connection, job: Job, step: Step, payload: object, *, wake: bool = True) -> None:
    _release(db, job, state=State.READY, step=step, payload=payload, failures=0, error=None)
    if wake:
        _wake(db, job.id, step, job.asked)


def finish(db: Connection, job: Job, result: object = None, *, error: str | None = None) -> None:
    """End the job. A waiting command reports `error` as the reason its request came to nothing."""
    _release(db, job, state=State.DONE, payload=result or {}, error=error)
    _wake_next_in_line(db, job)


def put_back(db: Connection, job: Job, *, delay: timedelta, failures: int, error: str | None) -> None:
    """Leave the job for the sweep. A model call may have been paid for, so that step is never repeated."""
    step = Step.FALLBACK if job.step is Step.JUDGMENT else job.step
    _release(db, job, state=State.READY, step=step, due_at=clock.now() + delay, failures=failures, error=error)


def park(db: Connection, job: Job, error: str) -> None:
    _release(db, job, state=State.PARKED, error=error)
    _wake_next_in_line(db, job)


def retry(db: Connection, job: Job) -> None:
    _release(db, job, state=State.READY, failures=0, error=None)
    _wake(db, job.id, job.step, job.asked)


def due(db: Connection) -> Sequence[Any]:
    ready = (jobs.c.state == State.READY, jobs.c.due_at <= clock.now(), _has_its_turn)
    wanted = select(jobs.c.id, jobs.c.step, jobs.c.asked, jobs.c.failures)
    return db.execute(wanted.where(*ready).order_by(jobs.c.id)).all()


def running(db: Connection) -> list[Job]:
    return _find(db, jobs.c.state == State.RUNNING)


def parked(db: Connection) -> list[Job]:
    return _find(db, jobs.c.state == State.PARKED)


def of_trace(db: Connection, trace: str) -> list[Job]:
    return _find(db, jobs.c.trace == trace)


def waiting_trace(db: Connection, step: Step, subject: str) -> str | None:
    waiting = (jobs.c.state == State.READY, jobs.c.step == step, jobs.c.subject == subject, jobs.c.error.is_(None))
    return db.scalars(select(jobs.c.trace).where(*waiting)).first()


def unfinished_steps(db: Connection, trace: str) -> list[Step]:
    unfinished = select(jobs.c.step).where(jobs.c.trace == trace, jobs.c.state.in_(UNFINISHED))
    return [Step(step) for step in db.scalars(unfinished.order_by(jobs.c.id))]


def active_step(db: Connection, trace: str) -> Step | None:
    """Of the first job that is not backing off. It is polled, so it leaves out the payload, which may be an export."""
    is_due = (jobs.c.state == State.READY) & (jobs.c.due_at <= clock.now())
    active = select(jobs.c.step).where(jobs.c.trace == trace, is_due | (jobs.c.state == State.RUNNING))
    step = db.scalar(active.order_by(jobs.c.id).limit(1))
    return Step(step) if step else None


def opinions_in_progress(db: Connection, trace: str) -> bool:
    return any(step in OPINION_STEPS for step in unfinished_steps(db, trace))


def forget_done(db: Connection, *, before: datetime) -> None:
    db.execute(jobs.delete().where(jobs.c.state == State.DONE, jobs.c.due_at < before))
