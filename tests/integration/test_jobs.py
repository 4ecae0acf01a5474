import subprocess
import sys
from datetime import timedelta

import pytest

from shared import clock
from shared.errors import LeaseLost
from shared.flows import recovery
from shared.steps import Step
from shared.store import jobs, markers, outbox
from shared.store.database import reading, writing
from workers.sweep import sweep

pytestmark = pytest.mark.usefixtures("either_database")


def add(step=Step.MARKET, **options):
    with writing() as db:
        return jobs.add(db, step, {}, trace="t", subject="NVDA", **options)


def claim(job_id, step=Step.MARKET):
    with writing() as db:
        return jobs.claim(db, job_id, step)


def let_the_lease_lapse():
    clock.travel_to(clock.now() + jobs.LEASE + timedelta(seconds=1))
    sweep(in_process=True)


def test_a_message_delivered_twice_claims_once():
    job_id = add()
    assert claim(job_id).id == job_id
    assert claim(job_id) is None


def test_a_request_that_arrives_twice_is_stored_once():
    assert add(key="same") is not None
    assert add(key="same") is None


def test_jobs_on_one_ticker_keep_their_order_unless_the_first_is_parked():
    first, second = add(serial="NVDA"), add(serial="NVDA")
    assert claim(second) is None
    running = claim(first)
    with writing() as db:
        jobs.park(db, running, "broken")
    assert claim(second).id == second


def test_a_worker_that_lost_its_lease_cannot_commit():
    slow = claim(add())
    let_the_lease_lapse()
    assert claim(slow.id) is not None
    with pytest.raises(LeaseLost), writing() as db:
        markers.put(db, "effect", True)
        jobs.finish(db, slow)
    with reading() as db:
        assert markers.get(db, "effect") is None


def test_a_renewed_lease_is_left_alone():
    job = claim(add())
    clock.travel_to(clock.now() + jobs.LEASE / 2)
    with writing() as db:
        jobs.renew(db, [job.lease])
    clock.travel_to(clock.now() + jobs.LEASE * 0.75)
    sweep(in_process=True)
    assert claim(job.id) is None


def test_a_judgment_cut_short_goes_to_the_fallback_and_never_to_the_model_again():
    job = claim(add(Step.JUDGMENT), Step.JUDGMENT)
    let_the_lease_lapse()
    assert claim(job.id, Step.JUDGMENT) is None
    assert claim(job.id, Step.FALLBACK) is not None


def test_a_job_that_keeps_killing_its_worker_is_parked_and_reported():
    job_id = add()
    for _ in range(recovery.MAX_FAILURES):
        assert claim(job_id) is not None
        let_the_lease_lapse()
    assert claim(job_id) is None
    with reading() as db:
        assert [job.id for job in jobs.parked(db)] == [job_id]
        [(_, notice)] = outbox.for_terminal(db)
    assert "NVDA" in notice and "pm-cli parked" in notice


def test_processes_that_read_then_write_lose_no_update():
    count = (
        "from shared.store import database, markers\n"
        "for _ in range(40):\n"
        "    with database.writing() as db: markers.put(db, 'n', (markers.get(db, 'n') or 0) + 1)"
    )
    racers = [subprocess.Popen([sys.executable, "-P", "-c", count]) for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    with reading() as db:
        assert markers.get(db, "n") == 120
