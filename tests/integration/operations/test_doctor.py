import json
import os
import threading
from datetime import timedelta

import pytest

from shared import clock
from shared.flows import health
from shared.messages.message import Kind, Message
from shared.redis_broker import redis_broker
from shared.steps import Step
from shared.store import markers, outbox
from shared.store.database import writing
from tests.standins.gateway import GROUP


@pytest.fixture
def doctor(pm, yahoo):
    yahoo.list("SPY", price=500)
    previous = os.umask(0o077)  # as the real command does

    def run():
        done = pm("doctor", "--json")
        checks = {check["name"]: check for check in json.loads(done.out)["checks"]}
        assert done.code == bool(having("problem", checks))
        assert all(checks[name]["fix"] for name in having("problem", checks) | having("warning", checks))
        return checks

    yield run
    os.umask(previous)


def having(status, checks):
    return {name for name, check in checks.items() if check["status"] == status}


def test_optional_parts_that_are_not_set_up_are_no_failure(doctor):
    checks = doctor()

    assert having("off", checks) == {"redis", "workers", "last sync", "schwab token", "model", "gateway", "last backup"}
    assert having("ok", checks) == checks.keys() - having("off", checks)


def test_a_whole_installation_passes_with_no_paid_call_and_no_message(pm, doctor, schwab, model, gateway, redis_server):
    pm("backup")
    with writing() as db:
        health.note_good_sync(db, "t", through_api=True)
    assert having("problem", doctor()) == {"workers"}

    with redis_broker().announce(Step) as presence:
        presence.get_message(timeout=1)
        checks = doctor()

    assert having("ok", checks) == checks.keys()
    assert (model.calls, gateway.messages) == ([], [])


def test_every_service_that_is_down_is_named_and_no_secret_is_shown(doctor, configure, nowhere):
    address = nowhere.removeprefix("http://")
    configure(llm_api_key="hunter2", openclaw_token="hunter2", whatsapp_target=GROUP, yahoo_url=nowhere)
    configure(redis_url=f"redis://:hunter2@{address}/0")
    checks = doctor()

    assert having("problem", checks) == {"redis", "model", "yahoo", "gateway"}
    assert having("skipped", checks) == {"workers"}
    assert "hunter2" not in json.dumps(checks)


@pytest.mark.parametrize("login", ["pm:hunter2@{}", "pm:x@hunter2@{}", "pm:hunter2"])
def test_a_database_out_of_reach_skips_only_what_needs_it(doctor, configure, nowhere, login):
    configure(database_url=f"postgresql://{login.format(nowhere.removeprefix('http://'))}/pm")
    checks = doctor()

    assert having("problem", checks) == {"database"}
    assert having("skipped", checks) == {"last sync", "yahoo", "outbox", "parked", "last backup"}
    assert "hunter2" not in json.dumps(checks)


def test_a_damaged_database_points_to_restore(doctor, home):
    home.mkdir(exist_ok=True)
    (home / "portfolio.db").write_bytes(b"rubbish" * 1000)

    assert "pm-cli restore" in doctor()["database"]["fix"]


def test_broken_settings_are_named_and_the_files_are_still_checked(doctor, configure):
    configure(owner="hunter2")
    checks = doctor()

    assert (having("problem", checks), having("ok", checks)) == ({"settings"}, {"file modes", "disk"})
    assert "PM_OWNER" in checks["settings"]["detail"]
    assert "hunter2" not in json.dumps(checks)


def test_a_misspelt_setting_gets_a_warning(doctor, configure):
    configure(llm_apikey="hunter2")

    assert doctor()["settings"]["detail"] == "PM_LLM_APIKEY is not a setting (is it PM_LLM_API_KEY?)."


def test_a_loose_home_is_made_private_and_a_loose_file_is_reported(doctor, home):
    home.mkdir(exist_ok=True)
    (home / ".env").touch()
    for path in (home, home / ".env"):
        path.chmod(0o755)

    assert doctor()["file modes"]["detail"] == "Not private: .env."
    assert home.stat().st_mode & 0o777 == 0o700


def test_as_days_pass_syncs_the_login_the_outbox_and_the_backup_fall_behind(pm, doctor, schwab, gateway):
    pm("backup")
    with writing() as db:
        health.note_good_sync(db, "t", through_api=True)
        outbox.post(db, Message(Kind.NOTICE, "Hello"), chat=GROUP, trace="t")
    assert not having("problem", doctor())

    clock.travel_to(clock.now() + timedelta(days=6))
    checks = doctor()
    assert (having("problem", checks), having("warning", checks)) == (
        {"last sync", "outbox"},
        {"schwab token", "last backup"},
    )

    clock.travel_to(clock.now() + timedelta(days=2))
    with writing() as db:
        markers.put(db, "upkeep", clock.now())
        markers.put(db, health.LAST_ERROR, "Schwab is away.")
    checks = doctor()
    assert having("problem", checks) == {"last sync", "outbox", "schwab token", "last backup"}
    assert "Schwab is away." in checks["last sync"]["detail"]


def test_a_check_that_hangs_is_given_up_on(doctor, model, monkeypatch):
    doctor()  # loads the libraries, which the short deadline has no room for
    released = threading.Event()
    monkeypatch.setattr("shared.services.model.probe", released.wait)
    monkeypatch.setattr("shared.flows.doctor.CHECK_SECONDS", 0.5)

    assert doctor()["model"]["detail"] == "No answer within 0.5 s."
    released.set()


def test_the_table_puts_each_fix_under_its_problem(pm):
    done = pm("doctor")
    lines = done.out.splitlines()
    yahoo = next(index for index, line in enumerate(lines) if line.startswith("yahoo"))

    assert ("PROBLEM" in lines[yahoo], "Fix: " in lines[yahoo + 1], "yahoo" in done.err) == (True, True, True)
