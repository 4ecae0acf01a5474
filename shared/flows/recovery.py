"""What becomes of a job that failed or whose worker died: another try, then parking and a notice."""

import logging
from datetime import timedelta

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from shared import clock
from shared.flows.audience import owner_chat, voice_for
from shared.messages import health
from shared.steps import Step
from shared.store import jobs, outbox

MAX_FAILURES = 4
RETRY_DELAY = timedelta(seconds=5)

log = logging.getLogger(__name__)


def after_error(db: Connection, job: jobs.Job, error: Exception) -> None:
    cause = f"{type(error).__name__}: {error}".partition("\n")[0][:300]
    delay = timedelta() if job.step is Step.JUDGMENT else RETRY_DELAY
    # A database that is down or full is not the job's fault, and must never get it parked.
    _set_back(db, job, cause, delay, job.failures + (not isinstance(error, OperationalError)))


def after_crash(db: Connection, job: jobs.Job) -> None:
    _set_back(db, job, "its worker died", timedelta(), job.failures + 1)


def _set_back(db: Connection, job: jobs.Job, cause: str, delay: timedelta, failures: int) -> None:
    if failures < MAX_FAILURES or job.step is Step.JUDGMENT:
        jobs.put_back(db, job, delay=delay, failures=failures, error=cause)
        return
    log.error("Parked job %s (%s, trace %s): %s", job.id, job.step, job.trace, cause)
    jobs.park(db, job, cause)
    notice = health.job_parked(job.subject, voice_for(db, owner_chat()))
    once_a_day = f"parked:{job.subject}:{clock.now().date()}"  # or an hourly sync would report hourly
    outbox.post(db, notice, chat=owner_chat(), trace=job.trace, key=once_a_day)
