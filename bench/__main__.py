"""`make bench`: the product beside its baselines and targets. Exits 1 if a target is missed."""

import argparse
import compileall
import os
import platform
import sys
import sysconfig
import time

from bench.figures import markdown
from bench.rows import answers, commands, footprint, rebalance, scale, startup
from bench.timing import ROOT
from tests.support.servers import Postgres

ROWS = {
    "opine": answers.opine,
    "openclaw": answers.openclaw,
    "queue": answers.queue,
    "rebalance": rebalance.rebalance,
    "reading": startup.reading,
    "help": startup.usage,
    "workers": footprint.workers,
    "peak": footprint.peak,
    "quiet": footprint.quiet,
    "history": scale.history,
    "positions": scale.positions,
}
NAMES = [*ROWS, "commands"]


def _chosen():
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"by default, all of: {' '.join(NAMES)}")
    rows = parser.parse_args().rows
    if unknown := sorted(set(rows) - set(NAMES)):
        parser.error(f"there is no row called {unknown[0]}. Choose from: {' '.join(NAMES)}")
    return rows or NAMES


def _compile_both_sides():
    """Where PYTHONDONTWRITEBYTECODE is set, nothing else would."""
    for folder in (
        sysconfig.get_path("purelib"),
        *(ROOT / name for name in ("bench", "producers", "shared", "workers")),
    ):
        compileall.compile_dir(folder, quiet=2)


def main():
    chosen, figures, timings = _chosen(), [], []
    os.umask(0o077)  # as `pm-cli` does: some commands run in this process
    _compile_both_sides()
    machine = f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
    print(f"{machine}, load {os.getloadavg()[0]:.1f} at the start", flush=True)
    postgres = Postgres()
    try:
        for name in chosen:
            started = time.monotonic()
            if name in ROWS:
                for figure in ROWS[name](postgres):
                    figures.append(figure)
                    print("  ", *figure.cells, sep=" | ", file=sys.stderr)
            else:
                timings = commands.table(postgres)
            print(f"{name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    finally:
        postgres.remove()
    if figures:
        print("", markdown(["Work", "Measured", "Target", "Met"], [figure.cells for figure in figures]), sep="\n")
    if timings:
        print("", markdown(commands.HEADERS, timings), sep="\n")
    return any(figure.met is False for figure in figures)


if __name__ == "__main__":
    sys.exit(main())
