"""Counts messages, so that a host knows when it has nothing left in hand."""

import threading
from contextlib import suppress
from typing import Any

import dramatiq
from dramatiq.middleware import SkipMessage

from shared.errors import WorkersUnavailable


class InFlight(dramatiq.Middleware):
    def __init__(self) -> None:
        self._count = 0
        self._changed = threading.Condition()

    def _add(self, step: int) -> None:
        with self._changed:
            self._count += step
            self._changed.notify_all()

    def wait_until_none(self, seconds: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._count == 0, seconds)

    def after_ack(self, broker: Any, message: Any) -> None:
        self._add(-1)

    after_nack = after_ack


class Enqueued(InFlight):
    """From enqueue to acknowledgement, for the in-memory broker."""

    def before_enqueue(self, broker: Any, message: Any, delay: int) -> None:
        self._add(1)


class Started(InFlight):
    """From the start of the work to its acknowledgement."""

    def __init__(self, stopping: threading.Event) -> None:
        super().__init__()
        self._stopping = stopping

    def before_process_message(self, broker: Any, message: Any) -> None:
        self._add(1)
        # A consumer may have fetched it before it stopped, and the exit would cut the job short.
        if self._stopping.is_set():
            with suppress(WorkersUnavailable):  # the sweep repeats a lost wake-up
                broker.enqueue(message)
            raise SkipMessage("the worker is stopping")
