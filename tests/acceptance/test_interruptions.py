"""What a user sees when Redis, a worker or a command goes away."""

import subprocess

import pytest

from shared.redis_broker import redis_broker
from tests.support.commands import PM_CLI, run_pm
from tests.support.servers import Postgres, eventually
from tests.support.workers import Workers


@pytest.fixture
def a_trade_waiting(pm, schwab, model, gateway):
    schwab.open_account(cash=20_000)
    schwab.hold("NVDA", 100, 100)
    assert pm("portfolio", "sync").code == 0
    gateway.messages.clear()
    schwab.trade("NVDA", 25, 100)


@pytest.mark.parametrize("command", [("portfolio", "sync"), ("judgment", "opine", "NVDA")])
def test_with_no_worker_or_no_redis_a_command_says_so(pm, redis_server, command):
    alone = pm(*command)
    redis_server.stop()
    down = pm(*command)
    assert (alone.code, "pm-cli up" in alone.err) == (1, True)
    assert (down.code, "Redis is not answering" in down.err) == (1, True)


def test_stored_work_survives_a_flush_and_sigterm_finishes_the_call_in_hand(
    pm, a_trade_waiting, redis_server, model, gateway, tmp_path
):
    assert "is saved" in pm("portfolio", "sync").err
    redis_broker().client.flushall()
    model.delay = 2
    with Workers(tmp_path / "workers.log") as workers:
        eventually(lambda: model.calls, what="the model call")
        assert workers.stop() == 0
        assert [said["source"] for said in pm("judgment", "history", "--json").json] == ["llm"]
        workers.start()
        [sent] = eventually(lambda: gateway.messages, what="the comment")
    assert (sent.text.startswith("NVDA: agrandaste"), len(model.calls)) == (True, 1)


def test_the_next_command_finishes_what_a_killed_one_began_without_paying_twice(pm, a_trade_waiting, model, gateway):
    model.fault = "hang"
    with subprocess.Popen([PM_CLI, "portfolio", "sync"]) as killed:
        eventually(lambda: model.calls, what="the model call")
        killed.kill()
    model.fault = None
    assert run_pm("portfolio", "sync").code == 0
    assert [said["fallback_reason"] for said in pm("judgment", "history", "--json").json] == ["interrupted"]
    assert (len(gateway.messages), len(model.calls)) == (1, 1)


def test_overlapping_syncs_report_a_change_once(a_trade_waiting, schwab, model, gateway):
    schwab.delay = 0.2
    racers = [subprocess.Popen([PM_CLI, "portfolio", "sync"], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert (len(gateway.messages), len(model.calls)) == (1, 1)


def test_with_no_target_workers_leave_the_answer_for_the_waiting_command(redis_server, yahoo, tmp_path):
    yahoo.list("AMD", 150)
    with Workers(tmp_path / "workers.log"):
        assert run_pm("judgment", "opine", "AMD").code == 0
        eventually(lambda: run_pm("judgment", "history", "--json").json, what="the first opinion")
        waited = run_pm("judgment", "opine", "AMD", "--wait", "--json")
    assert waited.json["symbol"] == "AMD"
    assert waited.err.count("AMD: segunda opinión") == 2


def test_a_question_asked_while_the_database_is_down_is_answered_when_it_is_back(
    configure, redis_server, tmp_path, yahoo, model, gateway, request
):
    server = Postgres()
    request.addfinalizer(server.remove)
    configure(database_url=server.new_database())
    yahoo.list("KO", 60)
    with Workers(tmp_path / "workers.log"):
        server.stop()
        assert run_pm("judgment", "opine", "KO").code == 0
        eventually(lambda: "waits for the database" in (tmp_path / "workers.log").read_text(), what="the first try")
        server.start()
        [sent] = eventually(lambda: gateway.messages, what="the answer")
    assert sent.text.startswith("KO: segunda opinión")


def test_a_command_prints_under_an_ascii_locale(monkeypatch, schwab):
    schwab.hold("KO", 400, 50)
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    done = run_pm("portfolio", "sync")
    assert done.code == 0 and "posición" in done.out, done.err
