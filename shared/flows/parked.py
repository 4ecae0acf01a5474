"""Jobs and messages that were set aside, under one set of ids."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from shared.errors import BadInput
from shared.store import jobs, outbox


@dataclass(frozen=True)
class Item:
    id: str  # j12 or m3: jobs and messages are numbered apart
    kind: str
    what: str
    error: str | None
    parked_at: datetime
    trace: str  # the id on its log lines


def _trace_of(db: Connection, message: outbox.Parked) -> str:
    return next((posted.trace for posted in outbox.carried_by(db, message.id)), "-")


def items(db: Connection) -> list[Item]:
    return [
        *(Item(f"j{j.id}", "job", f"{j.step}: {j.subject}", j.error, j.due_at, j.trace) for j in jobs.parked(db)),
        *(Item(f"m{m.id}", "message", m.text, m.error, m.parked_at, _trace_of(db, m)) for m in outbox.parked(db)),
    ]


def _one(parked: list[Item], typed: str) -> Item:
    found = [item for item in parked if typed.strip().lower() in (item.id, item.id[1:])]
    if not found:
        raise BadInput(f"Nothing is parked with the id {typed[:40]!r}. See `pm-cli parked list`.")
    if len(found) > 1:
        raise BadInput(f"Both a job and a message have that number. Give {found[0].id} or {found[1].id}.")
    return found[0]


def retry(db: Connection, typed_id: str | None) -> list[Item]:
    """With no id, everything."""
    chosen = items(db) if typed_id is None else [_one(items(db), typed_id)]
    parked_jobs = {job.id: job for job in jobs.parked(db)}
    for item in chosen:
        if item.kind == "job":
            jobs.retry(db, parked_jobs[int(item.id[1:])])
        else:
            outbox.retry(db, int(item.id[1:]))
    return chosen


def failures_of(db: Connection, retried: list[Item]) -> list[str]:
    ids, traces = {item.id for item in retried}, dict.fromkeys(item.trace for item in retried)
    traced = (job for trace in traces for job in jobs.of_trace(db, trace))
    return [f"j{job.id} ({job.error})" for job in traced if f"j{job.id}" in ids and job.error]
