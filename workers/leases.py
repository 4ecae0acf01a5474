"""Keeps this process's leases alive while it works, and hands them back if it must stop."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from shared.errors import LeaseLost
from shared.store import jobs
from shared.store.database import writing

RENEW_SECONDS = jobs.LEASE.total_seconds() / 4  # three renewals may fail before a lease is lost

log = logging.getLogger(__name__)

_held: dict[str, jobs.Job] = {}


@contextmanager
def holding(job: jobs.Job) -> Iterator[None]:
    assert job.lease is not None
    _held[job.lease] = job
    try:
        yield
    finally:
        del _held[job.lease]


def keep_renewing(stopped: threading.Event) -> None:
    while not stopped.wait(RENEW_SECONDS):
        if leases := list(_held):
            try:
                with writing() as db:
                    jobs.renew(db, leases)
            except Exception as error:
                log.warning("Could not renew leases: %s", error)


def hand_back() -> None:
    if in_hand := list(_held.values()):
        with writing() as db:
            for job in in_hand:
                with suppress(LeaseLost):
                    jobs.put_back(db, job, delay=timedelta(), failures=job.failures, error=None)
