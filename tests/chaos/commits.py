"""Names each kind of commit, and kills the process just before or just after it.

Processes share their record as empty files, which can still be made when the disk is full.
"""

import os
import random
import signal
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from shared.store import database, jobs, sends

ROOT = Path(__file__).parents[2]
EDGES = ("before", "after")

# One `with writing()` block may commit several kinds of thing. These calls tell them apart.
_VERBS = {jobs: ("claim", "advance", "put_back", "park"), sends: ("claim", "mark_delivered", "put_back", "park")}

_open = threading.local()


def _place(path, line):
    return f"{'.'.join(Path(path).relative_to(ROOT).with_suffix('').parts)}:{line}"


def places_in(*packages):
    """Every write transaction in the source."""
    sources = (path for package in packages for path in sorted((ROOT / package).rglob("*.py")))
    numbered = ((path, *line) for path in sources for line in enumerate(path.read_text().splitlines(), 1))
    return [_place(path, number) for path, number, line in numbered if "writing() as db" in line]


def _caller():
    frame = sys._getframe()
    while frame.f_globals["__name__"] in (__name__, "contextlib", database.__name__):
        frame = frame.f_back
    return _place(frame.f_code.co_filename, frame.f_lineno)


def _note_calls(module, name):
    real = getattr(module, name)

    def noted(*arguments, **options):
        result = real(*arguments, **options)
        if isinstance(result, jobs.Job):
            _open.verb = f"{name} {result.step}"
        elif name != "claim" or result:
            _open.verb = name
        return result

    setattr(module, name, noted)


def _die_once(switches, point):
    if random.Random(f"{switches.seed} {point}").random() >= switches.share:
        return
    try:
        (switches.traps / point).touch(exist_ok=False)
    except (FileExistsError, FileNotFoundError):  # already done, or not armed
        return
    os.kill(os.getpid(), signal.SIGKILL)


def set_traps(switches):
    """While the folder of traps exists, the first process to reach a point leaves its name there and dies."""
    real = database.transaction

    @contextmanager
    def trapped(engine, *, write):
        if not write:
            with real(engine, write=False) as db:
                yield db
            return
        place, _open.verb = _caller(), ""
        with real(engine, write=True) as db:
            yield db
            kind = f"{place} {_open.verb}".strip()
            _die_once(switches, f"before {kind}")
        _die_once(switches, f"after {kind}")

    database.transaction = trapped
    for module, names in _VERBS.items():
        for name in names:
            _note_calls(module, name)
