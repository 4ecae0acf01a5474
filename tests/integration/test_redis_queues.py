import threading

import dramatiq
from dramatiq.worker import ConsumerThread

from shared.redis_broker import redis_broker
from shared.steps import Step
from shared.store import jobs
from shared.store.database import writing
from tests.support.servers import eventually
from workers import actors
from workers.in_flight import Started
from workers.pools import Pools
from workers.sweep import sweep


def test_a_message_that_comes_as_a_worker_stops_is_left_for_the_next_one(redis_server):
    broker, stopping, begun = redis_broker(), threading.Event(), []
    broker.add_middleware(Started(stopping))
    actor = dramatiq.Actor(begun.append, broker=broker, actor_name="sync", queue_name="sync", priority=0, options={})
    others = set(threading.enumerate())
    pools = Pools(broker, [Step.SYNC], idle_milliseconds=10_000)
    pools.start(lambda: None)
    actor.send("early")
    eventually(lambda: begun and broker.client.info("clients")["blocked_clients"], what="an idle worker")

    stopping.set()
    pools.stop_taking_work()
    actor.send("late")
    eventually(lambda: not any(isinstance(thread, ConsumerThread) for thread in set(threading.enumerate()) - others))
    eventually(lambda: broker.client.llen("pm:sync") or len(begun) > 1, what="the late message")
    pools.stop()

    assert begun == ["early"]


def test_the_sweep_repeats_a_lost_wake_up_but_adds_nothing_to_a_queue_that_is_behind(redis_server):
    actors.declare(redis_broker())
    client = redis_broker().client
    with writing() as db:
        for symbol in ("KO", "AMD"):
            jobs.add(db, Step.MARKET, {}, trace="t", subject=symbol)
    sweep(in_process=False)
    assert client.llen("pm:market") == 2

    client.flushall()
    sweep(in_process=False)
    assert client.llen("pm:market") == 2
