import json
from datetime import timedelta

import pytest

from shared import clock
from shared.messages.message import Kind, Message
from shared.steps import Step
from shared.store import jobs, outbox
from shared.store.database import writing
from tests.standins.gateway import GROUP
from workers.embedded import actors_running


@pytest.fixture
def job_and_message(pm, gateway):
    pm("prefs", "set", "language", "en")
    gateway.rejects = lambda text: "Stubborn" in text
    with writing() as db:
        job_id = jobs.add(db, Step.UPKEEP, {}, trace="job", subject="daily backup", wake=False)
        jobs.park(db, jobs.claim(db, job_id, Step.UPKEEP), "the disk was full")
        outbox.post(db, Message(Kind.NOTICE, "Stubborn words"), chat=GROUP, trace="message")
    for _ in range(20):
        with actors_running():
            clock.travel_to(clock.now() + timedelta(minutes=2))
        if ids_parked(pm) == ["j1", "m1"]:
            break
    gateway.rejects = lambda text: False


def ids_parked(pm):
    return [item["id"] for item in pm("parked", "list", "--json").json]


def test_jobs_and_messages_are_listed_with_their_cause_and_the_doctor_reports_them(pm, job_and_message):
    listing = pm("parked", "list").out
    checks = {check["name"]: check for check in json.loads(pm("doctor", "--json").out)["checks"]}

    assert all(
        words in listing for words in ("j1", "the disk was full", "upkeep: daily backup", "m1", "Stubborn words")
    )
    assert (checks["parked"]["status"], checks["parked"]["detail"]) == ("problem", "Jobs: 1. Messages: 1.")


def test_a_retry_runs_only_the_one_that_was_named(pm, job_and_message, home):
    backups = len(list(home.glob("backups/*.gz")))
    assert "Give j1 or m1" in pm("parked", "retry", "1").err

    assert pm("parked", "retry", "J1", "--json").json == {"retried": ["j1"]}
    assert (ids_parked(pm), len(list(home.glob("backups/*.gz")))) == (["m1"], backups + 1)


def test_retrying_everything_delivers_the_message_as_a_possible_repeat(pm, job_and_message, gateway):
    assert pm("parked", "retry", "--all").out == "Retried: j1, m1.\n"

    assert ids_parked(pm) == []
    assert ["Possible repeat" in sent.text for sent in gateway.messages if "Stubborn" in sent.text] == [True]


def test_a_retry_answers_for_its_own_job_and_not_for_others_of_the_same_sync(pm, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left")

    with writing() as db:
        for _ in range(2):
            job_id = jobs.add(db, Step.UPKEEP, {}, trace="one", subject="daily backup", wake=False)
            jobs.park(db, jobs.claim(db, job_id, Step.UPKEEP), "the disk was full")
    assert pm("parked", "retry", "j1").code == 0

    monkeypatch.setattr("shared.store.backup.archive.write", full_disk)
    failed = pm("parked", "retry", "j2")

    assert (failed.code, "j2 (OSError: No space left)" in failed.err) == (1, True)


@pytest.mark.parametrize("arguments", [[], ["j7"], ["j7", "--all"]])
def test_a_retry_needs_one_id_that_exists_or_all(pm, arguments):
    refused = pm("parked", "retry", *arguments)

    assert (refused.code, "pm-cli parked list" in refused.err) == (2, True)
