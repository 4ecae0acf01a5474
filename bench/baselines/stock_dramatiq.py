"""Our actors, queues, threads and processes, on dramatiq's own Redis broker with its default timing."""

import logging
import multiprocessing
import threading
from functools import partial
from importlib.resources import files

from dramatiq.brokers.redis import RedisBroker
from dramatiq.middleware import Retries, default_middleware
from dramatiq.worker import WORKER_TIMEOUT

from shared import broker, logs
from shared.redis_broker import NAMESPACE
from shared.settings import settings
from shared.steps import Step
from workers import actors
from workers.pools import Pools
from workers.sweep import sweep


def serve(steps):
    logs.log_to(logging.StreamHandler())
    middleware = [kind() for kind in default_middleware if kind is not Retries]  # the actors bring their own
    stock = RedisBroker(url=settings().redis_url, namespace=NAMESPACE, middleware=middleware)
    actors.declare(stock)
    actors.warm_up(steps)
    with broker.hosting(stock):
        Pools(stock, steps, idle_milliseconds=WORKER_TIMEOUT).start(partial(sweep, in_process=False))
        print("Ready:", *steps, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    for line in (files("workers") / "Procfile").read_text().splitlines():
        names = line.partition(" -m workers ")[2].split()
        multiprocessing.Process(target=serve, args=([Step(name) for name in names],)).start()
