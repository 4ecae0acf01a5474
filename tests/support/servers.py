"""Private Redis and PostgreSQL servers, on loopback and in scratch folders."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, timeout=30, what="the condition"):
    deadline = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(0.02)
    return result


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        eventually(lambda: _listening(self.port), what="Redis")

    def stop(self):
        self._process.kill()
        self._process.wait()


def _postgres_programs():
    # Debian and Homebrew keep the server's programs off the PATH.
    kept_aside = [
        "usr/lib/postgresql/*/bin",
        "opt/homebrew/opt/postgresql*/bin",
        "usr/local/opt/postgresql*/bin",
    ]
    found = [path for pattern in kept_aside for path in Path("/").glob(f"{pattern}/initdb")]
    initdb = max(found, default=None) or shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed: run `make test`"
    return Path(initdb).parent


class Postgres:
    def __init__(self):
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="pm-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
        if self.user:
            shutil.chown(self._folder, self.user)
        self._run("initdb", "--auth=trust", "--username=pm", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def _run(self, program, *arguments, check=True):
        command = [_postgres_programs() / program, "-D", self._folder / "data", *arguments]
        errors = None if check else subprocess.DEVNULL
        subprocess.run(command, user=self.user, cwd=self._folder, check=check, stdout=subprocess.DEVNULL, stderr=errors)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-l", self._folder / "log", "-o", options)

    def stop(self, check=True):
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate", check=check)

    def remove(self):
        self.stop(check=False)
        shutil.rmtree(self._folder)

    def new_database(self):
        name, server = f"pm_{uuid.uuid4().hex}", f"postgresql://pm@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"
