"""One trouble at a time, where the outcome is known exactly."""

import os
import random
import time

from shared.store import jobs
from tests.chaos import faults, promises, storm
from tests.chaos.traffic import BUSY_SYMBOLS, Traffic
from tests.support.commands import run_pm
from tests.support.servers import eventually
from tests.support.workers import Workers

PATIENCE = 90
PROMISED_SECONDS = 30


def _unless(holds, what):
    return [] if holds else [what]


def poison(rig, seed):
    """One job of a rebalance kills every worker that takes it up."""
    traffic = Traffic(rig, random.Random(seed), 0)
    storm.begin(rig, traffic, PATIENCE)
    rig.wait_for(lambda: not rig.work_left(), PATIENCE)
    traffic.trade(BUSY_SYMBOLS)
    victim, *bystanders = traffic.trades
    rig.switches.poison(victim[0]).touch()
    storm.settle(rig, traffic, PATIENCE)
    parked = [job.subject for job in rig.read(jobs.parked)]
    told = {subject for sent in rig.gateway.messages for subject in promises.subjects(sent.text)}
    rig.switches.poison(victim[0]).unlink()
    outcome = storm.reckon(rig, traffic, PATIENCE)
    outcome.broken["only the killer is parked"] = _unless(parked == [victim[0]], parked)
    outcome.broken["bystanders are delivered meanwhile"] = sorted(set(bystanders) - told)
    return outcome


def _real_workers(rig):
    """`pm-cli up` itself, with nothing shortened or wrapped."""
    return rig.enter_context(Workers(rig.folder / "up.log", {**os.environ, "PM_LLM_DEADLINE_SECONDS": ""}))


def _a_call_in_hand(rig, seed):
    traffic = Traffic(rig, random.Random(seed), 0)
    traffic.open_account()
    workers = _real_workers(rig)
    assert run_pm("portfolio", "sync", "--wait").code == 0
    rig.model.fault = "hang"
    traffic.trade(1)
    assert traffic.sync()
    eventually(lambda: rig.model.calls, PATIENCE, "the model call")
    return traffic, workers


def sigterm(rig, seed):
    """A model call outlasts the grace period."""
    traffic, workers = _a_call_in_hand(rig, seed)
    code = workers.stop()
    in_hand = [job.step for job in rig.read(jobs.running)]
    handed_back = [(row.step, row.failures) for row in rig.read(jobs.due)]
    workers.start()
    outcome = storm.reckon(rig, traffic, PATIENCE)
    outcome.broken["the workers exit cleanly"] = _unless(code == 0, f"exit code {code}")
    outcome.broken["the call is handed back, to the fallback"] = in_hand + _unless(
        ("fallback", 0) in handed_back, handed_back
    )
    return outcome


def resume(rig, seed):
    """Every worker is killed with a model call, a send and a sync in hand, and Redis is flushed."""
    traffic, workers = _a_call_in_hand(rig, seed)
    rig.gateway.holds_sends = True
    traffic.chat_thesis()
    eventually(lambda: len(rig.gateway.messages) > 1, PATIENCE, "the send")
    rig.schwab.fault = "hang"
    traffic.trade(1)
    asked = len(rig.schwab.requests)
    traffic.sync()
    eventually(lambda: len(rig.schwab.requests) > asked, PATIENCE, "the sync")
    workers.kill()
    faults.flush_redis(rig)
    rig.gateway.holds_sends, rig.model.fault, rig.schwab.fault = False, None, None
    stalled = rig.work_left()
    started = time.monotonic()
    workers.start()
    rig.wait_for(lambda: not rig.work_left(), PATIENCE)
    seconds = time.monotonic() - started
    outcome = storm.reckon(rig, traffic, PATIENCE)
    outcome.figures = {"stalled": stalled, "seconds from `pm-cli up` until all was delivered": round(seconds, 1)}
    outcome.broken["three things were stalled"] = _unless(stalled == 3, stalled)
    outcome.broken[f"done within {PROMISED_SECONDS} s"] = _unless(seconds <= PROMISED_SECONDS, seconds)
    return outcome


DRILLS = {"poison": poison, "sigterm": sigterm, "resume": resume}
