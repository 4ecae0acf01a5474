"""Declares the actors. Each claims its row, runs its module's `run(job)`, and answers for a failure."""

import importlib
import logging
import threading
import time
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import Any

import dramatiq
from dramatiq.middleware import Retries
from sqlalchemy.exc import OperationalError

from shared import garbage
from shared.broker import send
from shared.errors import LeaseLost, NoCommentary
from shared.flows import recovery
from shared.logs import tracing
from shared.steps import Step, queue_of
from shared.store import jobs
from shared.store.database import writing
from workers import leases

DATABASE_PAUSE_SECONDS = 1

log = logging.getLogger(__name__)

# Jobs that have failed before run one at a time, so one that kills its worker takes no other down twice.
_quarantine = threading.Lock()


def _module(step: Step) -> Any:
    return importlib.import_module(f"workers.{step}")


def _claim(step: Step, reference: int | dict[str, Any]) -> jobs.Job | None:
    try:
        with writing() as db:
            # A bare request, or a dead letter, arrives whole; the step's module knows which row it means.
            job_id = reference if isinstance(reference, int) else _module(step).job_for(db, reference)
            return None if job_id is None else jobs.claim(db, job_id, step)
    except OperationalError:
        if isinstance(reference, int) or step is not Step.MARKET:
            raise
    # A bare request has no row for the sweep to find, so it waits in the queue for the database.
    log.warning("A question waits for the database")
    time.sleep(DATABASE_PAUSE_SECONDS)
    send(step, reference, asked=True)
    return None


def _perform(step: Step, reference: int | dict[str, Any], hints: dict[str, Any] | None = None) -> None:
    with _quarantine if hints and hints.get("suspect") else nullcontext():
        if (job := _claim(step, reference)) is None:
            return
        with tracing(job.trace), leases.holding(job):
            log.info("%s: %s", step, job.subject)
            try:
                _module(step).run(job)
            except NoCommentary as refusal:
                log.info("dead letter: %s", refusal.reason)
                raise
            except LeaseLost as lost:
                log.warning("%s", lost)
            except Exception as error:
                log.exception("%s failed", step)
                with writing() as db:
                    recovery.after_error(db, job, error)


class _LogStrayErrors(dramatiq.Middleware):
    def after_process_message(self, broker: Any, message: Any, *, result: Any = None, exception: Any = None) -> None:
        if exception is not None and not isinstance(exception, NoCommentary):
            log.error("%s was left for the sweep", message.actor_name, exc_info=exception)


def declare(broker: dramatiq.Broker) -> None:
    broker.add_middleware(Retries(max_retries=0))  # retries are times on rows
    broker.add_middleware(_LogStrayErrors())
    for step in Step:
        options = {"on_retry_exhausted": str(Step.FALLBACK)} if step is Step.JUDGMENT else {}
        work = (lambda: _module(Step.DELIVERY).run()) if step is Step.DELIVERY else partial(_perform, step)
        dramatiq.Actor(work, broker=broker, actor_name=step, queue_name=step, priority=0, options=options)
        broker.declare_queue(queue_of(step, asked=True))


def warm_up(steps: Iterable[Step]) -> None:
    """Import ahead of time, so that the first question does not wait for a library to load."""
    for step in steps:
        getattr(_module(step), "warm_up", lambda: None)()
    garbage.spare_what_is_loaded()
