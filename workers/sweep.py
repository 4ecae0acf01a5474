"""Takes up whatever the queue dropped: due rows, expired leases and the day's upkeep."""

import os
from datetime import timedelta

from sqlalchemy import Connection

from shared import broker, clock
from shared.flows import recovery
from shared.logs import new_trace
from shared.steps import Step
from shared.store import jobs, markers, outbox
from shared.store.database import reading, writing

SWEEP_SECONDS = 5
UPKEEP_INTERVAL = timedelta(days=1)


def _has_exited(pid: int | None) -> bool:
    try:
        os.kill(pid or os.getpid(), 0)
    except (ProcessLookupError, PermissionError):  # a holder is always one of the user's own processes
        return True
    return False


def _is_stalled(job: jobs.Job, *, check_pid: bool) -> bool:
    return job.due_at < clock.now() or (check_pid and _has_exited(job.holder_pid))


def _upkeep_is_due(db: Connection) -> bool:
    last = markers.get_time(db, "upkeep")
    return last is None or clock.now() - last >= UPKEEP_INTERVAL


def sweep(*, in_process: bool) -> bool:
    """True if anything was woken. Only in-process does a pid prove much: workers may be in a container."""
    with reading() as db:
        stalled = any(_is_stalled(job, check_pid=in_process) for job in jobs.running(db))
        upkeep = _upkeep_is_due(db)
    if stalled or upkeep:
        with writing() as db:
            for job in jobs.running(db):
                if _is_stalled(job, check_pid=in_process):
                    recovery.after_crash(db, job)
            if _upkeep_is_due(db):
                markers.put(db, "upkeep", clock.now())
                jobs.add(db, Step.UPKEEP, {}, trace=new_trace(), subject="daily backup", wake=False)
    with reading() as db:
        due, deliveries = jobs.due(db), outbox.is_due(db)
    for row in due:
        broker.wake(Step(row.step), row.id, {"suspect": row.failures > 0}, asked=row.asked)
    if deliveries:
        broker.wake(Step.DELIVERY)
    return bool(due) or deliveries
