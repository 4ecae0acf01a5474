"""`python -P -m workers STEP...`: one Procfile process.

dramatiq's own command line drops the job in hand when honcho passes SIGTERM on a second time.
"""

import logging
import os
import signal
import sys
import threading
from contextlib import suppress

import redis

from shared import logs
from shared.errors import BadInput, PmError
from shared.flows import health
from shared.redis_broker import redis_broker
from shared.settings import settings
from shared.steps import Step
from shared.store.database import engine
from workers import actors
from workers.in_flight import Started
from workers.pools import Pools
from workers.sweep import sweep

GRACE_SECONDS = 8  # for the work in hand; `pm-cli up` allows a little more before it kills
IDLE_MILLISECONDS = 10_000  # how often an idle thread wakes for nothing

log = logging.getLogger("workers")


def _look_around() -> None:
    sweep(in_process=False)
    health.notice_missing_syncs()


def _stay_announced(presence: redis.client.PubSub, stopping: threading.Event) -> None:
    """Reading from the subscription is what renews it after Redis restarts."""
    while not stopping.wait(1):
        with suppress(redis.RedisError):
            presence.get_message()
    presence.close()


def serve(steps: list[Step]) -> None:
    if settings().redis_url is None:
        raise BadInput("Workers need PM_REDIS_URL. Without it, each command does its own work.")
    stopping = threading.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, lambda *_: stopping.set())
    engine()
    broker, started = redis_broker(), Started(stopping)
    broker.add_middleware(started)
    actors.declare(broker)
    actors.warm_up(steps)
    presence = broker.announce(steps)
    pools = Pools(broker, steps, idle_milliseconds=IDLE_MILLISECONDS)
    # One sweeper is enough, and without the process that delivers there is no way to tell the user anyway.
    periodic = _look_around if Step.DELIVERY in steps else lambda: None
    pools.start(periodic)
    periodic()
    log.info("Ready: %s", " ".join(steps))
    _stay_announced(presence, stopping)
    pools.stop_taking_work()
    started.wait_until_none(GRACE_SECONDS)
    pools.stop()


if __name__ == "__main__":
    os.umask(0o077)
    logs.log_to(logging.StreamHandler())
    try:
        serve([Step(name) for name in sys.argv[1:]] or list(Step))
    except PmError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
