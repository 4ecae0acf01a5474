"""`portfolio sync`. It loads little until it runs, as `portfolio show` shares its command group."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from producers.cli import output
from producers.cli.options import Deliver, Json, Wait

if TYPE_CHECKING:
    from shared.portfolio.reading import Reading

Positions = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="A Positions export, instead of the API.")
]
History = Annotated[
    Path | None, typer.Option("--transactions", metavar="FILE", help="A Transactions export, in CSV or JSON.")
]


def _read_exports(positions: Path | None, history: Path | None) -> "Reading | None":
    if not (positions or history):
        return None
    from shared.services.exports.positions import read_positions
    from shared.services.exports.transactions import read_transactions

    with output.progress("Reading the export"):
        held = read_positions(positions) if positions else None
        moved = read_transactions(history) if history else None
    return replace(moved, accounts=held.accounts) if held and moved else held or moved


def _summary(result: dict[str, Any]) -> str:
    if result["baseline"]:
        return "Baseline recorded."
    if not result["changes"]:
        return "No change in positions."
    return f"Changes: {result['changes']}, with an opinion on {result['flagged']}."


def sync_command(
    positions: Positions = None,
    history: History = None,
    wait: Wait = False,
    as_json: Json = False,
    deliver: Deliver = False,
) -> None:
    """Read the account and comment on what changed. Cron runs this hourly."""
    from producers.dispatch import see_through
    from shared.flows.portfolio import check_importable
    from shared.flows.sync import request_sync
    from shared.logs import new_trace
    from shared.steps import Step
    from shared.store.database import writing

    export = _read_exports(positions, history)
    with writing() as db:
        if export:
            check_importable(db, export)
        trace = request_sync(db, trace=new_trace(), export=export)
    finished = see_through(trace, wait=wait, as_json=as_json, silent=deliver)
    result = next((job.payload for job in finished or () if job.step is Step.SYNC), None)
    if history and export and not deliver:
        output.show(f"Transactions in the file: {len(export.transactions):,}.", aside=as_json)
    if as_json:
        output.show_json({"queued": True} if deliver or not result else result)
    else:
        output.show("Sync requested. Any change goes to the chat." if deliver or not result else _summary(result))
