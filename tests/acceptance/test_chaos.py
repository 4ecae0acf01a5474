"""Short runs of `make chaos`. None of them judges the time anything took."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

SHORT = ("--part", "storm", "--changes", "30", "--rounds", "1")


@pytest.fixture
def chaos(tmp_path):
    def run(*options):
        command = [sys.executable, "-m", "tests.chaos", "--logs", tmp_path, *options]
        done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
        print(done.stdout, done.stderr)
        return done.returncode, set(re.findall(r"BROKEN +(.+?) \(", done.stdout))

    return run


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_promises_hold_through_every_kind_of_fault(chaos, database):
    assert chaos(*SHORT, "--database", database, "--share", "0.2", "--patience", "300") == (0, set())


def test_without_the_sweep_work_is_lost(chaos):
    options = ("--only", "commit points", "--without", "sweep", "--patience", "5")
    code, broken = chaos(*SHORT, "--database", "sqlite", *options)
    assert (code, {"none lost", "stalled work resumes"} - broken) == (1, set())


def test_without_the_idempotency_key_a_message_is_repeated_unmarked(chaos):
    options = ("--only", "reply garbled", "--without", "idempotency-key", "--rounds", "2", "--changes", "8")
    assert chaos(*SHORT, "--database", "sqlite", *options) == (1, {"no unmarked duplicate"})


def test_a_job_that_keeps_killing_its_worker_is_parked_and_reported_and_harms_no_other(chaos):
    assert chaos("--part", "poison", "--database", "sqlite") == (0, set())


def test_sigterm_hands_back_a_call_that_outlasts_the_grace_period(chaos):
    assert chaos("--part", "sigterm", "--database", "sqlite") == (0, set())
