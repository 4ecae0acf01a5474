"""`python -m tests.chaos`. Exits 1 if a promise was broken, and then keeps the scratch folder with its logs."""

import argparse
import logging
import os
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.chaos.drills import DRILLS
from tests.chaos.inside import Switches, enqueue_everything_twice
from tests.chaos.rig import Rig
from tests.chaos.storm import Size, Storm

DATABASES = ("sqlite", "postgresql")
PARTS = ("storm", *DRILLS)
SHOWN = 5  # of the things that broke one promise


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description="See docs/guarantees.md.")
    add = parser.add_argument
    add("--part", action="append", choices=PARTS, help="default: all")
    add("--database", action="append", choices=DATABASES, help="default: both")
    add("--seed", type=int, default=1)
    add("--changes", type=int, default=500, help="at least, on each database")
    add("--rounds", type=int, default=3, help="how often each fault comes, and each commit point kills")
    add("--share", type=float, default=1, help="the share of the commit points that kill")
    add("--only", default="", metavar="WORDS", help='only the faults with this in their name, or "commit points"')
    add("--without", choices=("sweep", "idempotency-key"), help="take it out of the workers: the storm must then fail")
    add("--patience", type=float, default=120, help="seconds of silence after which work counts as stuck")
    add("--seconds", type=float, default=900, help="the most that a storm's traffic lasts")
    add("--logs", type=Path, metavar="FOLDER", help="where to make the scratch folder")
    return parser.parse_args()


def _show(outcome):
    for name, figure in outcome.figures.items():
        if isinstance(figure, dict) and len(figure) > SHOWN + 3:
            print(f"  {name}:", *(f"    {count:>5}  {kind}" for kind, count in figure.items()), sep="\n")
        else:
            print(f"  {name}: {figure}")
    for promise, breaches in outcome.broken.items():
        print(f"  BROKEN  {promise} ({len(breaches)}): {breaches[:SHOWN]}" if breaches else f"  kept    {promise}")


def _run(part, database, options, folder):
    print(f"{part} on {database}, seed {options.seed}", flush=True)
    started = time.monotonic()
    size = Size(options.changes, options.rounds, options.only, options.patience, options.seconds)
    switches = Switches(folder / f"{part}-{database}", f"{options.seed} {database}", options.share)
    with Rig(switches, database, options.without) as rig:
        outcome = Storm(rig, options.seed, size).run() if part == "storm" else DRILLS[part](rig, options.seed)
    _show(outcome)
    print(f"  took {time.monotonic() - started:.0f} s", flush=True)
    return not any(outcome.broken.values())


def main():
    options = _options()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    for name in [name for name in os.environ if name.startswith("PM_")]:
        del os.environ[name]
    logging.disable()  # this process enqueues too, and would warn of each outage that it has caused
    enqueue_everything_twice()
    folder = Path(tempfile.mkdtemp(prefix="pm-chaos-", dir=options.logs))
    parts = options.part or (["storm"] if options.without else PARTS)
    kept = [_run(part, database, options, folder) for part in parts for database in options.database or DATABASES]
    if not all(kept):
        sys.exit(f"A promise was broken. The logs are in {folder}.")
    shutil.rmtree(folder)
    print("Every promise was kept.")


if __name__ == "__main__":
    main()
