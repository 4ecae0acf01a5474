from pathlib import Path
from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Json
from shared.errors import BadInput
from shared.store.backup import archive, folder
from shared.store.database import engine


def _destination(chosen: Path | None) -> Path:
    if chosen is None or chosen.is_dir():
        return folder.new_path("manual", chosen)
    if not chosen.parent.is_dir():
        raise BadInput(f"There is no folder {chosen.parent}. Create it, or choose another.")
    if chosen.exists() and not (chosen.is_file() and (chosen.stat().st_size == 0 or archive.is_backup(chosen))):
        raise BadInput(f"{chosen} exists and is not a backup, so it was left alone. Choose another name.")
    return chosen


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A file or a folder. By default, $PM_HOME/backups.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Save the whole database to one file. Workers may keep running. Settings and the Schwab login are left out."""
    path = _destination(file).resolve()
    with output.progress("Backing up"):
        archive.write(engine(), path)
    size = path.stat().st_size
    if as_json:
        output.show_json({"path": str(path), "bytes": size})
    else:
        output.show(f"Saved {path} ({size / 1000:,.0f} kB).")
