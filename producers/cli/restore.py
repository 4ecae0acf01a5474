import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Json
from shared.errors import BadInput
from shared.flows.restore import Restored, restore


def _ask(consequence: str) -> None:
    output.show(f"{consequence}\nGo ahead? [y/N]", aside=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise BadInput("Nothing changed. To restore without being asked, pass --yes.")


def _report(done: Restored) -> None:
    output.show(f"Restored {sum(done.rows.values()):,} rows, as they were on {done.taken_at:%Y-%m-%d %H:%M} UTC.")
    if done.previous:
        output.show(f"What the database held before is in {done.previous}.")
    if done.jobs_parked:
        output.show(f"Jobs that were half done, now parked: {done.jobs_parked}. See `pm-cli parked list`.")
    if done.messages_marked:
        output.show(f"Messages that were waiting, to go out marked as possible repeats: {done.messages_marked}.")


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", show_default=False)],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Replace what the database holds without asking.")] = False,
    as_json: Json = False,
) -> None:
    """Load a backup into the configured database, SQLite or PostgreSQL. What it held is backed up first."""
    if not file.is_file():
        raise BadInput(f"There is no file {file}. The daily backups are in $PM_HOME/backups.")
    done = restore(file, (lambda consequence: output.show(consequence, aside=True)) if yes else _ask)
    if as_json:
        output.show_json(asdict(done) | {"previous": done.previous and str(done.previous)})
    else:
        _report(done)
