"""dramatiq's Redis broker, made to wake at once after an idle spell, and to know who is listening."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import redis
from dramatiq import Message, MessageProxy
from dramatiq.brokers.redis import RedisBroker, _RedisConsumer
from dramatiq.errors import ConnectionClosed
from redis.backoff import NoBackoff
from redis.retry import Retry

from shared.errors import WorkersUnavailable
from shared.settings import settings
from shared.steps import Step

NAMESPACE = "pm"
BLOCK_SECONDS = 2
SOCKET_TIMEOUT_SECONDS = BLOCK_SECONDS + 1
DEAD_LETTER_MILLISECONDS = 24 * 3600 * 1000  # the opinion log keeps the lasting record


@contextmanager
def _reaching_redis() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise WorkersUnavailable(
            f"Redis is not answering ({type(error).__name__}). Start it, or check PM_REDIS_URL."
        ) from None


class _BlockingConsumer(_RedisConsumer):
    """The stock consumer polls, backing off to a second. This one sleeps inside Redis instead."""

    def __init__(self, broker: RedisBroker, queue_name: str, prefetch: int, timeout: int) -> None:
        super().__init__(broker, queue_name, prefetch, timeout=0)
        self._slot_freed = threading.Event()

    def ack(self, message: MessageProxy) -> None:
        super().ack(message)
        self._slot_freed.set()

    def nack(self, message: MessageProxy) -> None:
        super().nack(message)
        self._slot_freed.set()

    def __next__(self) -> MessageProxy | None:
        if not self.message_cache and not self._wait_for_work():
            return None
        message: MessageProxy | None = super().__next__()
        return message

    def _wait_for_work(self) -> bool:
        self._slot_freed.clear()
        if self.outstanding_message_count >= self.prefetch:
            self._slot_freed.wait(BLOCK_SECONDS)
            return False
        queue = f"{NAMESPACE}:{self.queue_name}"
        try:
            # Moving the head back onto itself waits for a message without taking it.
            return self.broker.client.blmove(queue, queue, BLOCK_SECONDS, "LEFT", "LEFT") is not None
        except (redis.ConnectionError, redis.TimeoutError) as error:
            raise ConnectionClosed(error) from None


class QuietRedisBroker(RedisBroker):
    @property
    def consumer_class(self) -> type[_RedisConsumer]:
        return _BlockingConsumer

    def declare_queue(self, queue_name: str) -> None:
        # Retries are times on rows, so the delay queue would only cost a thread and a connection.
        if queue_name not in self.queues:
            self.queues.add(queue_name)
            self.emit_after("declare_queue", queue_name)

    def enqueue(self, message: Message[None], *, delay: int | None = None) -> Message[None]:
        with _reaching_redis():
            return super().enqueue(message, delay=delay)

    def backed_up_queues(self) -> set[str]:
        with _reaching_redis():
            return {queue for queue in self.queues if self.client.llen(f"{NAMESPACE}:{queue}")}

    def announce(self, steps: Iterable[Step]) -> redis.client.PubSub:
        """A subscription dies with its process and survives a flush, which a heartbeat key does not."""
        presence: redis.client.PubSub = self.client.pubsub(ignore_subscribe_messages=True)
        with _reaching_redis():
            presence.subscribe(*map(self._presence_channel, steps))
        return presence

    def unattended_steps(self) -> list[Step]:
        with _reaching_redis():
            listeners = self.client.pubsub_numsub(*map(self._presence_channel, Step))
        return [step for step, (_, count) in zip(Step, listeners, strict=True) if count == 0]

    def require_workers(self) -> None:
        if self.unattended_steps():
            raise WorkersUnavailable("No worker is running. Start them with `pm-cli up`.")

    def _presence_channel(self, step: Step) -> str:
        # Channels, unlike keys, are shared by all of a server's databases.
        return f"{NAMESPACE}:alive:{self.client.get_connection_kwargs().get('db', 0)}:{step}"


@cache
def redis_broker() -> QuietRedisBroker:
    client = redis.Redis.from_url(
        settings().redis_url or "",
        socket_connect_timeout=SOCKET_TIMEOUT_SECONDS,
        socket_timeout=SOCKET_TIMEOUT_SECONDS,
        # Once more at once, for a pooled connection that a restart of Redis has closed.
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
    )
    return QuietRedisBroker(
        client=client, namespace=NAMESPACE, middleware=[], dead_message_ttl=DEAD_LETTER_MILLISECONDS
    )
