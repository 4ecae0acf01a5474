from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import TypeAdapter

from producers.cli import output
from producers.cli.options import Json
from shared.flows.audience import TERMINAL, voice_for
from shared.settings import home
from shared.store import ledger
from shared.store.database import reading
from shared.thesis.documents import in_full


class Format(StrEnum):
    MARKDOWN = "md"
    CSV = "csv"
    JSON = "json"


def export(
    folder: Annotated[
        Path | None,
        typer.Option("--output", file_okay=False, help="The folder to write in. [default: $PM_HOME/exports]"),
    ] = None,
    only: Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="One format only.")] = None,
    as_json: Json = False,
) -> None:
    """Write the whole ledger as Markdown, CSV and JSON."""
    from shared.messages.thesis.export import as_csv, as_markdown

    with reading() as db:
        episodes, voice = ledger.written(db), voice_for(db, TERMINAL)
    contents = {
        Format.MARKDOWN: as_markdown(episodes, voice).encode(),
        Format.CSV: as_csv(episodes).encode("utf-8-sig"),  # without the mark, Excel garbles accents
        Format.JSON: TypeAdapter(Any).dump_json([in_full(episode) for episode in episodes], indent=2),
    }
    folder = folder or home() / "exports"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    paths = {kind: folder.absolute() / f"theses.{kind}" for kind in ([only] if only else Format)}
    for kind, path in paths.items():
        path.touch(mode=0o600)
        path.chmod(0o600)  # an earlier export may have been opened up since
        path.write_bytes(contents[kind])
    if as_json:
        output.show_json({kind: str(path) for kind, path in paths.items()})
    else:
        output.show("\n".join(map(str, paths.values())))
