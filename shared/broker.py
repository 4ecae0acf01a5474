"""The queue. It only wakes workers: the database is the truth, and the sweep repeats a lost wake-up."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from shared.errors import WorkersUnavailable
from shared.settings import settings
from shared.steps import Step, queue_of

if TYPE_CHECKING:
    from dramatiq import Broker

log = logging.getLogger(__name__)

_hosted: "Broker | None" = None


@contextmanager
def hosting(broker: "Broker") -> Iterator[None]:
    """Send this process's messages to the broker whose actors it runs."""
    global _hosted
    _hosted = broker
    try:
        yield
    finally:
        _hosted = None


def send(step: Step, *arguments: object, asked: bool = False) -> None:
    """Enqueue a message. With no Redis and no actors running, the next sweep finds the row instead."""
    if _hosted is None and settings().redis_url is None:
        return
    from dramatiq import Message

    message: Message[None] = Message(
        queue_name=queue_of(step, asked=asked), actor_name=step, args=arguments, kwargs={}, options={}
    )
    if _hosted is not None:
        _hosted.enqueue(message)
    else:
        from shared.redis_broker import redis_broker

        redis_broker().enqueue(message)


def wake(step: Step, *arguments: object, asked: bool = False) -> None:
    """Announce work that is already committed, so that failing to announce it loses nothing."""
    try:
        send(step, *arguments, asked=asked)
    except WorkersUnavailable:
        log.info("Redis is down; the sweep will wake %s", step)
