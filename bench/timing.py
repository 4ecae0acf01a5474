"""Timing a process, and taking turns so that a noisy spell falls on every side alike."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

MEGABYTE = 1_000_000
PATIENCE_SECONDS = 300
ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Run:
    started: float  # time.time()
    seconds: float
    peak_mb: float
    out: str


def timed(command, env, stdin=""):
    with tempfile.TemporaryFile() as report:
        stopwatch = [sys.executable, "-I", "-S", ROOT / "bench" / "stopwatch.py", report.fileno()]
        done = subprocess.run(
            [*map(str, stopwatch), *map(str, command)],
            input=stdin,
            env=env,
            cwd=ROOT,
            pass_fds=[report.fileno()],
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert done.returncode == 0, f"{command[:4]} failed: {done.stdout[-2000:]}{done.stderr}"
        report.seek(0)
        started, seconds, peak = map(float, report.read().split())
    return Run(started, seconds, peak / MEGABYTE, done.stdout)


def in_turns(sides, rounds, *, warm_up=True):
    """For each of `sides`, which are calls, its results. A first round is thrown away, to warm the caches."""
    results = [[side() for side in sides] for _ in range(warm_up + rounds)]
    return [list(side) for side in zip(*results[warm_up:], strict=True)]
