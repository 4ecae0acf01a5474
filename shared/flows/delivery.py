"""Empties the outbox into openclaw, and holds it through an outage."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta

from shared import clock
from shared.errors import LeaseLost
from shared.flows import delivery_attempts as attempts
from shared.flows.delivery_plan import Batch, Plan, make_plan
from shared.logs import tracing
from shared.messages.escape import escape
from shared.services import openclaw
from shared.services.openclaw.route import Fate, Parcel, Readiness, Receipt, Route
from shared.store import jobs, outbox, sends
from shared.store.database import reading, writing
from shared.store.sends import Send

# The sweep wakes us every 5 s, which brings the longest to 20.
PAUSE_SECONDS = (2, 5, 10, 15)
RENEW_SECONDS = jobs.LEASE.total_seconds() / 4

_BEHIND = "an earlier message has to go first, and is being tried again. See `pm-cli doctor`."

log = logging.getLogger(__name__)


def _after_pause(failures: int) -> datetime:
    return clock.now() + timedelta(seconds=PAUSE_SECONDS[min(failures, len(PAUSE_SECONDS) - 1)])


@contextmanager
def _renewing(send: Send) -> Iterator[None]:
    done = threading.Event()

    def keep_renewing() -> None:
        while not done.wait(RENEW_SECONDS):
            # At worst the lease runs out, and the send is treated as one that may have arrived.
            with suppress(Exception), writing() as db:
                sends.renew(db, send)

    threading.Thread(target=keep_renewing, daemon=True).start()
    try:
        yield
    finally:
        done.set()


class Courier:
    """Pauses are kept in memory, so a new command tries at once and an outage writes nothing while it lasts."""

    def __init__(self) -> None:
        self._failures = 0
        self._paused_until: datetime | None = None
        self._retry_at: dict[int, datetime] = {}

    def deliver(self) -> None:
        with closing(openclaw.open_route()) as route:
            while self._has_work():
                readiness = route.readiness()
                if problem := readiness.problem or self._attempt_next(route, readiness):
                    self._pause(problem)
                    return

    def _choose(self, plan: Plan | None) -> Send | Batch | None:
        """A send that keeps failing goes last, so that it holds up nothing outside its lane."""
        if plan is None:
            return None
        self._retry_at = {send.id: self._retry_at[send.id] for send in plan.sends if send.id in self._retry_at}
        due = [send for send in plan.sends if send.id not in self._retry_at or self._retry_at[send.id] <= clock.now()]
        choices: list[Send | Batch] = [*(send for send in due if send.attempts <= 1), *plan.batches, *due]
        return choices[0] if choices else None

    def _has_work(self) -> bool:
        with reading() as db:
            plan = make_plan(db)
        has_news = plan is not None and any(message.held is None for message in plan.waiting)
        if self._choose(plan) is None:
            if has_news:
                self._hold_those_behind()
            return False
        return has_news or self._paused_until is None or self._paused_until <= clock.now()

    def _hold_those_behind(self) -> None:
        with writing() as db:
            if (plan := make_plan(db)) and plan.sends and self._choose(plan) is None:
                outbox.hold(db, [message.id for message in plan.waiting if message.held is None], _BEHIND)

    def _attempt_next(self, route: Route, readiness: Readiness) -> str | None:
        """Returns the problem, if it is one that the next message would meet too."""
        with writing() as db:
            chosen = self._choose(make_plan(db))
            if isinstance(chosen, Batch):
                chosen = attempts.freeze(db, chosen)
            if chosen is None or (safe := attempts.made_safe_to_try(db, chosen, readiness)) is None:
                return None
            send = sends.claim(db, safe)
            parcel = Parcel(send.chat, send.key, escape(send.text), sends.attachment(db, send))
        with _renewing(send):
            receipt = route.send(parcel)
        for trace in dict.fromkeys(message.trace for message in send.carries):
            with tracing(trace):
                log.info("message %s: %s %s", send.id, receipt.fate.name.lower(), receipt.problem)
        with suppress(LeaseLost), writing() as db:
            attempts.record(db, send, receipt)
        return self._pace(send, receipt, readiness)

    def _pace(self, send: Send, receipt: Receipt, readiness: Readiness) -> str | None:
        if receipt.fate is Fate.SENT:
            self._failures, self._paused_until = 0, None
            return None
        if receipt.fate in (Fate.REFUSED, Fate.UNSURE):
            if send.attempts == 1 and readiness.remembers_since is not None:
                return None  # asking again with the same key is free, and a command may be about to exit
            self._retry_at[send.id] = _after_pause(send.attempts)
        return None if receipt.fate is Fate.REFUSED else receipt.problem

    def _pause(self, problem: str) -> None:
        if self._failures == 0:
            log.warning("Holding messages: %s", problem)
        self._paused_until = _after_pause(self._failures)
        self._failures += 1
        with writing() as db:
            waiting = plan.waiting if (plan := make_plan(db)) else []
            outbox.hold(db, [message.id for message in waiting if message.held != problem], problem)
