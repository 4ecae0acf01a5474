"""What runs inside each worker and command of a chaos run: the product's own entry points, with faults around them."""

import importlib
import io
import logging
import os
import resource
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from producers.cli import main
from shared import logs
from shared.redis_broker import QuietRedisBroker
from shared.settings import settings
from shared.steps import Step
from tests.chaos import commits
from workers import __main__ as host

TRACEBACK = 70  # the exit code of a command that raised instead of saying what was wrong
DEADLINE = 1
_LEASE = timedelta(seconds=1.5)

# Hundreds of faults at the real pace would take hours. The `resume` and `sigterm` drills keep the real values.
SHORTENED = {
    "shared.store.jobs.LEASE": _LEASE,
    "shared.store.sends.LEASE": _LEASE,
    "workers.leases.RENEW_SECONDS": _LEASE.total_seconds() / 4,
    "shared.flows.delivery.RENEW_SECONDS": _LEASE.total_seconds() / 4,
    "workers.pools.SWEEP_SECONDS": 0.4,
    "workers.__main__.GRACE_SECONDS": 0.3,
    "shared.flows.recovery.RETRY_DELAY": timedelta(seconds=0.5),
    "shared.flows.delivery.PAUSE_SECONDS": (0.2,),
    "shared.flows.health.HEARTBEAT_SECONDS": DEADLINE,
    "shared.services.schwab.api.REQUEST_SECONDS": DEADLINE,
    "shared.services.yahoo.session.DEADLINE_SECONDS": DEADLINE,
    "shared.services.openclaw.link.PROBE_SECONDS": DEADLINE,
    "shared.services.openclaw.gateway.SEND_SECONDS": DEADLINE,
}


@dataclass(frozen=True)
class Switches:
    """Files through which the run tells its processes what to suffer."""

    folder: Path
    seed: str
    share: float  # of the commit points, which kill

    @property
    def traps(self):
        return self.folder / "traps"

    @property
    def full_disk(self):
        return self.folder / "full-disk"

    @property
    def one_exception(self):
        return self.folder / "one-exception"

    def poison(self, subject):
        return self.folder / f"poison {subject}"


def _replace(dotted_name, value):
    module_name, _, name = dotted_name.rpartition(".")
    module = importlib.import_module(module_name)
    assert hasattr(module, name), f"{dotted_name} is gone"
    setattr(module, name, value)


def _take_out(part):
    if part == "sweep":
        _replace("workers.__main__.sweep", lambda **_: False)
    elif part == "idempotency-key":
        from shared.services.openclaw.gateway import _arguments as keyed

        def keyless(parcel):
            return {name: value for name, value in keyed(parcel).items() if name != "idempotencyKey"}

        _replace("shared.services.openclaw.gateway._arguments", keyless)


def enqueue_everything_twice():
    real = QuietRedisBroker.enqueue
    QuietRedisBroker.enqueue = lambda *arguments, **options: real(*arguments, **options) and real(*arguments, **options)


def _follow_the_disk(switches):
    """With a file size limit of zero the kernel refuses every write to a file, as it does on a full disk."""
    usual, most = resource.getrlimit(resource.RLIMIT_FSIZE)

    def follow():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0 if switches.full_disk.exists() else usual, most))

    def keep_following():
        while True:
            time.sleep(0.05)
            follow()

    follow()
    threading.Thread(target=keep_following, daemon=True).start()


def _sabotage(step, switches):
    module = importlib.import_module(f"workers.{step}")
    real = module.run

    def run(job):
        if switches.poison(job.subject).exists():
            time.sleep(0.1)  # so that other jobs are in hand too
            os.kill(os.getpid(), signal.SIGKILL)
        with suppress(FileNotFoundError):
            switches.one_exception.unlink()
            raise RuntimeError("a fault of the chaos run")
        real(job)

    module.run = run


def _enter(environment, log, switches, without):
    os.environ.update(environment)
    settings.cache_clear()  # warming up has read those of the run's first installation
    os.umask(0o077)
    for descriptor in (1, 2):
        os.dup2(log.fileno(), descriptor)
    for name, value in SHORTENED.items():
        _replace(name, value)
    _take_out(without)
    enqueue_everything_twice()
    _follow_the_disk(switches)
    commits.set_traps(switches)


def worker(surroundings, steps):
    _enter(*surroundings)
    for step in set(Step) - {Step.DELIVERY}:
        _sabotage(step, surroundings[2])
    logs.log_to(logging.StreamHandler())
    host.serve([Step(step) for step in steps])


def command(surroundings, arguments, stdin):
    _enter(*surroundings)
    sys.stdin = io.StringIO(stdin)
    try:
        sys.exit(main.run(arguments))
    except Exception:
        traceback.print_exc()
        sys.exit(TRACEBACK)
