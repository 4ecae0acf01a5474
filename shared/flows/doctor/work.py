"""Checks that work is getting done: the queue, the workers, syncs, the outbox and what was parked."""

from datetime import timedelta

from shared import clock
from shared.flows import health
from shared.flows.doctor.finding import Finding, Status, span
from shared.services.schwab.token import login_status
from shared.settings import settings
from shared.store import jobs, markers, outbox
from shared.store.database import reading

DELIVERY_OVERDUE = timedelta(minutes=5)


def check_redis() -> Finding:
    if settings().redis_url is None:
        return Finding(Status.OFF, "PM_REDIS_URL is not set.")
    from shared.redis_broker import redis_broker

    redis_broker().unattended_steps()
    return Finding(Status.OK, "Answering.")


def check_workers() -> Finding:
    if settings().redis_url is None:
        return Finding(Status.OFF, "Each command does its own work.")
    from shared.redis_broker import redis_broker

    if unattended := redis_broker().unattended_steps():
        return Finding(Status.PROBLEM, f"None is running for: {', '.join(unattended)}.", "Start them with `pm-cli up`.")
    return Finding(Status.OK, "Running.")


def check_last_sync() -> Finding:
    with reading() as db:
        good, tried = (markers.get_time(db, key) for key in (health.LAST_GOOD, health.LAST_TRY))
        error = markers.get(db, health.LAST_ERROR)
    now = clock.now()
    last = f"The last good one was {span(now - good)} ago." if good else "None has succeeded yet."
    if not login_status().linked and not error:
        return (
            Finding(Status.OK, last) if good else Finding(Status.OFF, last, "Run `pm-cli portfolio sync --csv FILE`.")
        )
    if error:
        return Finding(Status.PROBLEM, f"{last} The latest failed: {error}", "Then run `pm-cli portfolio sync --wait`.")
    if tried is None:
        return Finding(Status.WARNING, "Schwab has not been read yet.", "Run `pm-cli portfolio sync --wait`.")
    if now - tried > health.LONGEST_GAP:
        fix = "Look for the hourly `pm-cli portfolio sync` in `crontab -l`. `pm-cli setup` adds it."
        return Finding(Status.PROBLEM, f"Schwab has not been read for {span(now - tried)}.", fix)
    return Finding(Status.OK, last)


def check_outbox() -> Finding:
    with reading() as db:
        summary, unseen = outbox.summary(db), len(outbox.for_terminal(db))
    if summary.oldest_waiting is not None:
        age = clock.now() - summary.oldest_waiting
        detail = f"{summary.waiting} waiting, the oldest for {span(age)}. {summary.last_error or ''}".rstrip()
        if summary.last_error or age > DELIVERY_OVERDUE:
            fix = "Get the gateway working. The workers, or the next sync, then send them."
            return Finding(Status.PROBLEM, detail, fix)
        return Finding(Status.OK, detail)
    if unseen:
        return Finding(Status.WARNING, f"{unseen} waiting for the terminal.", "Run a sync with --wait to print them.")
    return Finding(Status.OK, "Nothing is waiting.")


def check_parked() -> Finding:
    with reading() as db:
        job_count, message_count = len(jobs.parked(db)), len(outbox.parked(db))
    if job_count or message_count:
        fix = "See why with `pm-cli parked list`, then run `pm-cli parked retry --all`."
        return Finding(Status.PROBLEM, f"Jobs: {job_count}. Messages: {message_count}.", fix)
    return Finding(Status.OK, "Nothing is parked.")
