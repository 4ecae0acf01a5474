"""One scratch installation: its servers, its stand-ins, and workers that come back when they die."""

import multiprocessing
import multiprocessing.connection
import os
import threading
import time
from contextlib import ExitStack
from importlib.resources import files

from honcho.environ import parse_procfile
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from shared.redis_broker import redis_broker
from shared.settings import settings
from shared.store import database, jobs, outbox
from shared.store.tables.jobs import jobs as job_rows
from tests.chaos import inside
from tests.chaos.services import Heartbeat, UnsureGateway
from tests.standins.model import Model
from tests.standins.schwab import Schwab
from tests.standins.yahoo import Yahoo
from tests.support.servers import Postgres, Redis

RESTART_SECONDS = 0.1
COMMAND_SECONDS = 120
PROCFILE = {
    name: line.partition("-m workers")[2].split()
    for name, line in parse_procfile((files("workers") / "Procfile").read_text()).processes.items()
}

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.chaos.preload"])
_one_thread = threading.Lock()  # multiprocessing can lose an exit code that two threads ask for at once


def _exit_code(process, seconds=None):
    multiprocessing.connection.wait([process.sentinel], seconds)
    with _one_thread:
        return process.exitcode


class Rig(ExitStack):
    def __init__(self, switches, database_name, without):
        super().__init__()
        self.switches, self.folder = switches, switches.folder
        self.database_name, self._without = database_name, without
        self.broken_commands = []  # those that raised, or never returned
        self.workers = {}
        self._supervisors = []
        self._stopping = threading.Event()

    def __enter__(self):
        with ExitStack() as unless_ready:
            unless_ready.push(self)
            self.folder.mkdir(parents=True)
            self._start_servers()
            self._collect_logs()
            self.callback(self.stop_workers)
            unless_ready.pop_all()
        return self

    def _start_servers(self):
        kinds = {"Schwab": Schwab, "Yahoo": Yahoo, "model": Model, "gateway": UnsureGateway, "heartbeat": Heartbeat}
        self.services = {name: self.enter_context(kind()) for name, kind in kinds.items()}
        self.schwab, self.yahoo, self.model, self.gateway, _ = self.services.values()
        self.redis, self.postgres = Redis(), None
        self.callback(self.redis.stop)
        self._environment = {"PM_HOME": str(self.folder / "home"), "PM_REDIS_URL": self.redis.url}
        self._environment |= {"PM_DATABASE_URL": "", "PM_LLM_DEADLINE_SECONDS": str(inside.DEADLINE)}
        if self.database_name == "postgresql":
            self.postgres = Postgres()
            self.callback(self.postgres.remove)
            self._environment["PM_DATABASE_URL"] = self.postgres.new_database()
        for service in self.services.values():
            self._environment |= service.environment
        os.environ.update(self._environment)
        settings.cache_clear()
        redis_broker.cache_clear()
        self.callback(database.close)
        self.schwab.link(self.folder / "home")

    def _collect_logs(self):
        """Through a pipe, which still takes lines when the disk is full."""
        source, self._log = _forks.Pipe(duplex=False)
        self.callback(self._log.close)

        def copy():
            with source, (self.folder / "log").open("wb", 0) as log:
                while lines := os.read(source.fileno(), 65536):
                    log.write(lines)

        threading.Thread(target=copy, daemon=True).start()

    def _start(self, target, *arguments):
        surroundings = self._environment, self._log, self.switches, self._without
        process = _forks.Process(target=target, args=(surroundings, *arguments), daemon=True)
        with _one_thread:
            process.start()
        return process

    def exit_code_of(self, *arguments, stdin=""):
        """Runs a command in a process of its own."""
        process = self._start(inside.command, list(arguments), stdin)
        if (code := _exit_code(process, COMMAND_SECONDS)) in (None, inside.TRACEBACK):
            self.broken_commands.append(" ".join(arguments))
            process.kill()
        return code

    def pm(self, *arguments, stdin=""):
        return self.exit_code_of(*arguments, stdin=stdin) == 0

    def _supervise(self, name):
        while not self._stopping.wait(RESTART_SECONDS):
            process = self.workers[name] = self._start(inside.worker, PROCFILE[name])
            while _exit_code(process, 0.1) is None:
                if self._stopping.is_set():
                    process.kill()

    def start_workers(self):
        self._supervisors = [threading.Thread(target=self._supervise, args=(name,), daemon=True) for name in PROCFILE]
        for supervisor in self._supervisors:
            supervisor.start()

    def stop_workers(self):
        self._stopping.set()
        for supervisor in self._supervisors:
            supervisor.join()

    def signal(self, name, number):
        """Whether the worker was there to take it. Returns once it has exited."""
        if (process := self.workers.get(name)) is None or _exit_code(process, 0) is not None:
            return False
        os.kill(process.pid, number)
        assert _exit_code(process, COMMAND_SECONDS) is not None, f"the {name} outlived signal {number}"
        return True

    def read(self, query):
        """Waits out a database that is down."""
        ends = time.monotonic() + COMMAND_SECONDS
        while True:
            try:
                with database.reading() as db:
                    return query(db)
            except OperationalError:
                if time.monotonic() > ends:
                    raise
                time.sleep(0.1)

    def work_left(self):
        unfinished = select(func.count()).where(job_rows.c.state.in_(jobs.UNFINISHED))
        return self.read(lambda db: db.scalar(unfinished) + outbox.summary(db).waiting)

    def silence(self, since):
        """The seconds for which nothing has reached WhatsApp, counted from `since` at the earliest."""
        return time.time() - max([since, *(sent.at for sent in self.gateway.messages[-1:])])

    def wait_for(self, check, patience):
        """Whether it came true before `patience` seconds of silence."""
        started = time.time()
        while not check():
            if self.silence(started) > patience:
                return False
            time.sleep(0.1)
        return True
