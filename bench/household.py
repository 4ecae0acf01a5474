"""One user's installation: a scratch home, a stand-in for each service, and workers on request."""

import io
import json
import os
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from dramatiq import Message

from bench.timing import PATIENCE_SECONDS, timed
from producers.cli import main
from shared import codec
from shared.flows.sync import request_sync
from shared.judgment.request import Request
from shared.logs import new_trace
from shared.redis_broker import NAMESPACE, QuietRedisBroker, redis_broker
from shared.settings import settings
from shared.steps import Step, queue_of
from shared.store import database, jobs
from shared.store.tables.market import market_cache
from tests.standins.gateway import GROUP, OWNER, Gateway
from tests.standins.model import PROSE, Model
from tests.standins.schwab import Schwab
from tests.standins.yahoo import Yahoo
from tests.support.commands import PM_CLI
from tests.support.servers import Redis, eventually
from tests.support.workers import Workers

MODELS_WORDS = PROSE["es"]["headline"]  # which the fallback would not have


class Household(ExitStack):
    def __init__(self, postgres=None):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="pm-bench-")))
        self.home = self.folder / "home"
        standins = [self.enter_context(kind()) for kind in (Schwab, Yahoo, Model, Gateway)]
        self.schwab, self.yahoo, self.model, self.gateway = standins
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PM_")}
        self.env["PM_HOME"] = str(self.home)
        for standin in standins:
            self.env |= standin.environment
        if postgres:
            self.env["PM_DATABASE_URL"] = postgres.new_database()
        self.schwab.link(self.home)

    @contextmanager
    def inside(self):
        """Points this very process at the household."""
        with patch.dict(os.environ, self.env, clear=True):
            settings.cache_clear()
            redis_broker.cache_clear()
            try:
                yield
            finally:
                database.close()

    def prepare(self, *arguments):
        """Runs a command that is not being timed, without the cost of a new process."""
        with self.inside(), redirect_stdout(io.StringIO()):
            assert main.run([*map(str, arguments)]) == 0, arguments

    def start_workers(self, command=(PM_CLI, "up")):
        server = Redis()
        self.callback(server.stop)
        self.env["PM_REDIS_URL"] = server.url
        self.queue = QuietRedisBroker(url=server.url, namespace=NAMESPACE, middleware=[])
        self.workers = self.enter_context(Workers(self.folder / "workers.log", self.env, command))
        return self

    def pm(self, *arguments, stdin=""):
        return timed([PM_CLI, *arguments], self.env, stdin)

    def chat(self, text):
        message = {"text": text, "sender": OWNER, "message_id": uuid.uuid4().hex}
        return self.pm("chat", stdin=json.dumps(message))

    def plain_script(self, *arguments, **variables):
        command = [sys.executable, "-m", "bench.baselines.plain_script", *arguments]
        return timed(command, self.env | {"PM_REDIS_URL": ""} | variables)

    def ask(self, symbol):
        """Enqueues what `judgment opine` does, and returns when it began to."""
        request = {"trace": new_trace(), "request": codec.dump(Request(symbol, GROUP))}
        started = time.time()
        self.queue.enqueue(Message(queue_of(Step.MARKET, asked=True), Step.MARKET, (request,), {}, {}))
        return started

    def sync_seconds(self):
        """From the request until the sync and its watch round have ended. Call it `inside`."""
        with database.writing() as db:
            trace = request_sync(db, trace=new_trace())

        def finished():
            with database.reading() as db:
                return not jobs.unfinished_steps(db, trace) and jobs.of_trace(db, trace)

        sync, watch = eventually(finished, PATIENCE_SECONDS, "the sync")
        assert (sync.error, sync.payload["changes"], watch.error) == (None, 0, None), sync
        return (watch.due_at - sync.created_at).total_seconds()

    def empty_the_cache(self):
        with self.inside(), database.writing() as db:
            db.execute(market_cache.delete())

    def arrivals(self, already, count=1):
        """The next `count` messages to reach WhatsApp, after the first `already`."""
        eventually(lambda: len(self.gateway.messages) >= already + count, PATIENCE_SECONDS, "a message")
        return self.gateway.messages[already : already + count]

    def opinion_seconds(self, symbol, start):
        """From the time that `start()` returns until WhatsApp has the model's opinion on `symbol`."""
        already, calls = len(self.gateway.messages), len(self.model.calls)
        started = start()
        [sent] = self.arrivals(already)
        assert sent.chat == GROUP and sent.text.startswith(symbol) and MODELS_WORDS in sent.text, sent.text
        assert len(self.model.calls) == calls + 1
        return sent.at - started
