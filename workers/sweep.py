"""Takes up whatever the queue dropped: due rows, expired leases and the day's upkeep."""

from datetime import timedelta

from sqlalchemy import Connection

from shared import broker, clock
from shared.errors import WorkersUnavailable
from shared.flows import recovery
from shared.logs import new_trace
from shared.processes import has_exited
from shared.steps import Step, queue_of
from shared.store import jobs, markers, outbox
from shared.store.database import reading, writing

SWEEP_SECONDS = 5
UPKEEP_INTERVAL = timedelta(days=1)


def _is_stalled(job: jobs.Job, *, check_pid: bool) -> bool:
    return job.due_at < clock.now() or (check_pid and has_exited(job.holder_pid))


def _upkeep_is_due(db: Connection) -> bool:
    last = markers.get_time(db, "upkeep")
    return last is None or clock.now() - last >= UPKEEP_INTERVAL


def _backed_up_queues() -> set[str]:
    from shared.redis_broker import redis_broker

    try:
        return redis_broker().backed_up_queues()
    except WorkersUnavailable:
        return set()


def sweep(*, in_process: bool) -> bool:
    """True if anything is due. Only in-process does a pid prove much: workers may be in a container."""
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
    # Repeats sent to a queue that is behind would put it further behind, and so breed more of them.
    behind = _backed_up_queues() if (due or deliveries) and not in_process else set()
    for row in due:
        if queue_of(Step(row.step), asked=row.asked) not in behind:
            broker.wake(Step(row.step), row.id, {"suspect": row.failures > 0}, asked=row.asked)
    if deliveries and Step.DELIVERY not in behind:
        broker.wake(Step.DELIVERY)
    return bool(due) or deliveries
