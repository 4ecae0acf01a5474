"""Runs pm-cli as a user would, in a process of its own."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PM_CLI = str(Path(sys.executable).with_name("pm-cli"))


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def run_pm(*arguments, stdin="", env=None, timeout=120):
    done = subprocess.run(
        [PM_CLI, *map(str, arguments)], input=stdin, env=env, capture_output=True, text=True, timeout=timeout
    )
    return Result(done.returncode, done.stdout, done.stderr)
