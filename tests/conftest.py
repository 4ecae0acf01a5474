import io
import os
import socket
from pathlib import Path

import hypothesis
import pytest

from producers.cli import main
from shared import clock
from shared.redis_broker import redis_broker
from shared.settings import settings
from shared.store import database
from tests.support.commands import Result
from tests.support.servers import Postgres, Redis

# Each stand-in module brings the fixture that starts it and points the settings at it.
pytest.register_assert_rewrite("tests.standins")
pytest_plugins = [
    f"tests.standins.{path.stem}" for path in sorted(Path(__file__).with_name("standins").glob("[a-z]*.py"))
]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def _forget_settings():
    database.close()
    settings.cache_clear()
    if redis_broker.cache_info().currsize:
        redis_broker().client.close()
    redis_broker.cache_clear()


@pytest.fixture(scope="session")
def nowhere():
    """The address of a port that we hold and never answer on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def configure(monkeypatch):
    """configure(llm_model="x") sets PM_LLM_MODEL, here and for child processes. None unsets."""

    def apply(**values):
        for name, value in values.items():
            if value is None:
                monkeypatch.delenv(f"PM_{name.upper()}", raising=False)
            else:
                monkeypatch.setenv(f"PM_{name.upper()}", str(value))
        _forget_settings()

    return apply


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, configure, nowhere):
    """A scratch home, with every outside service unreachable until a stand-in takes its place."""
    for name in [name for name in os.environ if name.startswith("PM_")]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    configure(home=folder, schwab_url=nowhere, yahoo_url=nowhere, llm_url=nowhere, openclaw_url=nowhere)
    yield folder
    clock.travel_to(None)
    _forget_settings()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, configure):
    if request.param == "postgresql":
        configure(database_url=request.getfixturevalue("postgres").new_database())
    return request.param


@pytest.fixture
def redis_server(configure):
    server = Redis()
    configure(redis_url=server.url)
    yield server
    server.stop()


@pytest.fixture
def pm(capsys, monkeypatch):
    """Runs a command inside the test's process, so that it sees the injected clock."""

    def run(*arguments, stdin=""):
        capsys.readouterr()
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        code = main.run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def samples():
    """Real public files, where a folder of them is at hand. The suite passes without it."""
    if not (folder := os.environ.get("SAMPLES_DIR")):
        pytest.skip("no folder of public samples: set SAMPLES_DIR")
    return Path(folder)
