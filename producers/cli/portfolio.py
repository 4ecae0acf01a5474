from typing import Annotated

import typer

from producers.cli import accounts, output, portfolio_tables
from producers.cli.options import Deliver, Json
from producers.cli.sync import sync_command
from producers.dispatch import deliver_answer
from shared.flows.audience import TERMINAL, voice_for
from shared.messages.message import Kind, Message
from shared.messages.portfolio import dated, portfolio_text
from shared.portfolio.symbols import parse_symbol
from shared.store import portfolio
from shared.store.database import reading

app = typer.Typer()
app.command("sync")(sync_command)
app.add_typer(accounts.app, name="accounts")


@app.command()
def show(as_json: Json = False, deliver: Deliver = False) -> None:
    """Show positions, summed over accounts, with cash and the reserve of Treasury bills."""
    with reading() as db:
        held, voice = portfolio.load(db), voice_for(db, TERMINAL)
    if deliver:
        deliver_answer(lambda voice: Message(Kind.ANSWER, portfolio_text(held, voice)), as_json=as_json)
    elif as_json:
        output.show_json(portfolio_tables.portfolio_document(held))
    else:
        output.show(portfolio_tables.portfolio_table(held, voice))


@app.command("changes")
def list_changes(
    symbol: Annotated[str | None, typer.Argument(metavar="[SYMBOL]", show_default=False)] = None,
    as_json: Json = False,
    deliver: Deliver = False,
) -> None:
    """List trades and events, newest first."""
    from shared.messages.events import changes_text
    from shared.store import changes

    with reading() as db:
        found = changes.between(db, symbol=None if symbol is None else parse_symbol(symbol))
        held, voice = portfolio.load(db), voice_for(db, TERMINAL)
    if deliver:
        deliver_answer(
            lambda voice: Message(Kind.ANSWER, changes_text(found, dated(held, voice), voice)), as_json=as_json
        )
    elif as_json:
        output.show_json([portfolio_tables.change_document(change) for change in found])
    else:
        output.show(portfolio_tables.changes_table(found, held, voice))
