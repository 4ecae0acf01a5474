"""The threads that run a set of steps, with the lease keeper and the sweep beside them."""

import logging
import threading
from collections.abc import Callable, Collection

import dramatiq

from shared.steps import LANED_STEPS, Step, queue_of
from workers import leases
from workers.sweep import SWEEP_SECONDS

# These steps mostly wait on the network, so threads are what make a rebalance quick.
_THREADS = {Step.MARKET: 8, Step.JUDGMENT: 8}
_ASKED_THREADS = 2

log = logging.getLogger(__name__)


def _threads_by_queue(steps: Collection[Step]) -> dict[str, int]:
    asked = {queue_of(step, asked=True): _ASKED_THREADS for step in steps if step in LANED_STEPS}
    return {str(step): _THREADS.get(step, 1) for step in steps} | asked


class Pools:
    """Each queue has threads of its own, so slow work on one never holds up another."""

    def __init__(self, broker: dramatiq.Broker, steps: Collection[Step], *, idle_milliseconds: int) -> None:
        self._stopped = threading.Event()
        self._workers = [
            dramatiq.Worker(broker, queues={queue}, worker_threads=threads, worker_timeout=idle_milliseconds)
            for queue, threads in _threads_by_queue(steps).items()
        ]

    def start(self, periodically: Callable[[], object]) -> None:
        for worker in self._workers:
            worker.start()
        threading.Thread(target=leases.keep_renewing, args=(self._stopped,), daemon=True).start()
        threading.Thread(target=self._repeat, args=(periodically,), daemon=True).start()

    def _repeat(self, task: Callable[[], object]) -> None:
        while not self._stopped.wait(SWEEP_SECONDS):
            try:
                task()
            except Exception as error:
                log.warning("The sweep failed, and will run again: %s", error)

    def stop_taking_work(self) -> None:
        """The threads stay, to hand back whatever a consumer has already fetched."""
        for worker in self._workers:
            for consumer in worker.consumers.values():
                consumer.stop()

    def stop(self) -> None:
        # Worker.stop() would also wait out each idle thread's timeout, one pool after another.
        self.stop_taking_work()
        for worker in self._workers:
            for thread in worker.workers:
                thread.stop()
        self._stopped.set()
        leases.hand_back()
