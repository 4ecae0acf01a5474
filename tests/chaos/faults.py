"""The faults. Each returns whether anything met it, and only those that were met are counted."""

import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import redis
from sqlalchemy.exc import OperationalError

from shared.store.database import writing
from shared.store.tables.keyed import markers
from shared.store.tables.market import market_cache
from tests.chaos.inside import DEADLINE
from tests.chaos.rig import PROCFILE
from tests.chaos.services import MISHAPS
from tests.standins.server import FAULTS

MEETING_SECONDS = 10  # how long a fault waits for a request to meet it


def _soon(check):
    ends = time.monotonic() + MEETING_SECONDS
    while not (met := check()) and time.monotonic() < ends:
        time.sleep(0.05)
    return bool(met)


@contextmanager
def _set(owner, name, value):
    usual = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, usual)


def _age_a_day():
    """Or the cache would spare Yahoo every request, and the daily backup would run once."""
    with suppress(OperationalError), writing() as db:
        db.execute(market_cache.delete())
        db.execute(markers.delete().where(markers.c.key.startswith("market.pause") | (markers.c.key == "upkeep")))


def _service_fails(name, fault, rig, chance):
    service = rig.services[name]
    with _set(service, "fault", fault):
        before = len(service.requests)
        if name == "Yahoo":
            _age_a_day()
        met = _soon(lambda: len(service.requests) > before)
        time.sleep(DEADLINE * (fault in ("hang", "trickle")) + chance.uniform(0.1, 0.5))
    return met


def _reply_suffers(mishap, rig, chance):
    with _set(rig.gateway, "mishap", mishap):
        return _soon(lambda: rig.gateway.mishap is None)


def _restart_gateway(rig, chance):
    before = len(rig.gateway.requests)
    met = _soon(lambda: len(rig.gateway.requests) > before)
    rig.gateway.restart()
    return met


def _disconnect_whatsapp(rig, chance):
    with _set(rig.gateway, "connected", False):
        before = len(rig.gateway.requests)
        met = _soon(lambda: len(rig.gateway.requests) > before)
        time.sleep(chance.uniform(0.2, 1))
    return met


def _refuse_one_comment(rig, chance):
    """Until it is parked, as a rule."""
    victim, before = [], len(rig.gateway.messages)

    def rejects(text):
        victim.extend(re.findall(r"\w+: you \w+ the position by \d+", text)[: 1 - len(victim)])
        return any(words in text for words in victim)

    with _set(rig.gateway, "rejects", rejects):
        _soon(lambda: any("could not confirm" in sent.text for sent in rig.gateway.messages[before:]))
    return bool(victim)


def _signal_workers(number, how_many, rig, chance):
    signalled = [rig.signal(name, number) for name in chance.sample(list(PROCFILE), how_many)]
    return all(signalled)


def _terminate_in_mid_call(rig, chance):
    with _set(rig.model, "delay", DEADLINE):
        before = len(rig.model.requests)
        return _soon(lambda: len(rig.model.requests) > before) and rig.signal("writer", signal.SIGTERM)


def _raise_in_a_step(rig, chance):
    rig.switches.one_exception.touch()
    met = _soon(lambda: not rig.switches.one_exception.exists())
    rig.switches.one_exception.unlink(missing_ok=True)
    return met


def flush_redis(rig, chance=None):
    with redis.Redis.from_url(rig.redis.url) as client:
        return client.flushall()


def _restart(server, rig, chance):
    getattr(rig, server).stop()
    time.sleep(chance.uniform(0, 1))
    getattr(rig, server).start()
    return True


def _fill_postgres_disk(server):
    postmaster = psutil.Process(server.pid)
    for process in [postmaster, *postmaster.children()]:
        limit = ["prlimit", "--pid", str(process.pid), "--fsize=0:"]
        subprocess.run(limit, user=server.user, stderr=subprocess.DEVNULL, check=False)  # it may have exited


def _fill_disk(rig, chance):
    rig.switches.full_disk.touch()
    if rig.postgres and psutil.LINUX:
        _fill_postgres_disk(rig.postgres)
    time.sleep(chance.uniform(0.5, 2))
    met = rig.exit_code_of("prefs", "set", "name", f"Reader {chance.random():.6f}") == 1
    rig.switches.full_disk.unlink()
    if rig.postgres:  # unable to write its log, it has as a rule shut down
        rig.postgres.stop(check=False)
        rig.postgres.start()
    return met


def lanes(rig):
    """Each lane's faults come one after another, and the lanes run side by side."""
    machine = {
        "SIGKILL, one worker": partial(_signal_workers, signal.SIGKILL, 1),
        "SIGKILL, every worker": partial(_signal_workers, signal.SIGKILL, len(PROCFILE)),
        "SIGTERM": partial(_signal_workers, signal.SIGTERM, 1),
        "SIGTERM in mid-call": _terminate_in_mid_call,
        "exception in a step": _raise_in_a_step,
        "Redis flushed": flush_redis,
        "Redis restarted": partial(_restart, "redis"),
        "disk full": _fill_disk,
    }
    if rig.postgres:
        machine["PostgreSQL restarted"] = partial(_restart, "postgres")
    services = {
        name: {f"{name}: {fault}": partial(_service_fails, name, fault) for fault in FAULTS} for name in rig.services
    }
    whatsapp = {f"gateway: reply {mishap}": partial(_reply_suffers, mishap) for mishap in MISHAPS}
    whatsapp |= {"gateway: restarted": _restart_gateway, "gateway: refuses a message": _refuse_one_comment}
    services["gateway"]["gateway: WhatsApp disconnected"] = _disconnect_whatsapp
    return [machine, whatsapp, *services.values()]
