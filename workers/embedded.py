"""Runs the actors inside a command, on dramatiq's in-memory broker. As a module, it drains what is due."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from logging.handlers import RotatingFileHandler

from dramatiq.brokers.stub import StubBroker

from shared import broker, garbage, logs
from shared.settings import home
from shared.steps import Step
from workers import actors
from workers.in_flight import Enqueued
from workers.pools import Pools
from workers.sweep import sweep

LOG_BYTES = 1_000_000
MAX_ROUNDS = 5  # a row that stays due whatever we do must not keep the command alive


@contextmanager
def actors_running() -> Iterator[None]:
    """Takes up everything that is due on entry, and returns once none of it is left in hand."""
    log_file = RotatingFileHandler(home() / "pm-cli.log", maxBytes=LOG_BYTES, backupCount=1, delay=True)
    logs.log_to(log_file)
    enqueued = Enqueued()
    in_memory = StubBroker(middleware=[enqueued])
    actors.declare(in_memory)
    pools = Pools(in_memory, list(Step), idle_milliseconds=1000)
    with broker.hosting(in_memory):
        try:
            pools.start(partial(sweep, in_process=True))
            sweep(in_process=True)
            yield
            for _ in range(MAX_ROUNDS):
                enqueued.wait_until_none()
                if not sweep(in_process=True):
                    break
            enqueued.wait_until_none()
        finally:
            pools.stop()
            log_file.close()


if __name__ == "__main__":
    os.umask(0o077)
    garbage.collect_rarely()
    with actors_running():
        pass
