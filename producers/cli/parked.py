from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Json, Wait
from producers.dispatch import see_through
from shared.errors import BadInput, PmError, WorkersUnavailable
from shared.flows import parked
from shared.store.database import reading, writing

app = typer.Typer()


@app.command("list")
def list_parked(as_json: Json = False) -> None:
    """Show the jobs and messages that were set aside, and why."""
    with reading() as db:
        found = parked.items(db)
    if as_json:
        output.show_json(found)
        return
    for item in found:
        output.show(f"{item.id}  {item.kind} parked {item.parked_at:%Y-%m-%d %H:%M} UTC [{item.trace}]: {item.error}")
        output.show("".join(f"    {line}\n" for line in item.what.splitlines()))
    output.show("Try again with `pm-cli parked retry ID`, or `--all`." if found else "Nothing is parked.")


def _see_all_through(retried: list[parked.Item], *, wait: bool, as_json: bool) -> None:
    for trace in dict.fromkeys(item.trace for item in retried):
        try:
            if see_through(trace, wait=wait, as_json=as_json) is None:
                return  # the workers have them all
        except WorkersUnavailable:
            raise
        except PmError:
            continue  # it may be about another job of the trace, one that was not retried
    with reading() as db:
        failures = parked.failures_of(db, retried)
    if failures:
        raise PmError(f"Failed again: {'; '.join(failures)}. Run `pm-cli doctor`.")


@app.command()
def retry(
    parked_id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Retry everything that is parked.")] = False,
    wait: Wait = False,
    as_json: Json = False,
) -> None:
    """Give parked work another round. A message goes out marked as a possible repeat."""
    if everything == (parked_id is not None):
        raise BadInput("Give either an id from `pm-cli parked list` or --all.")
    with writing() as db:
        retried = parked.retry(db, parked_id)
    _see_all_through(retried, wait=wait, as_json=as_json)
    ids = [item.id for item in retried]
    if as_json:
        output.show_json({"retried": ids})
    else:
        output.show(f"Retried: {', '.join(ids)}." if ids else "Nothing is parked.")
