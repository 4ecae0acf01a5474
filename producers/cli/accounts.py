"""`pm-cli portfolio accounts`."""

from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Json, typed_text
from producers.cli.portfolio_tables import NOTHING_YET, account_document, figure, moment
from shared.flows.audience import TERMINAL, voice_for
from shared.portfolio.positions import account_label
from shared.portfolio.totals import cash_of, value_of
from shared.store.database import reading, writing

app = typer.Typer(help="List accounts, give one a nickname, or forget one that was closed.")

Which = Annotated[str, typer.Argument(metavar="ACCOUNT", help="Its last digits, or its nickname.", show_default=False)]


@app.callback(invoke_without_command=True)
def list_accounts(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from shared.store import books

    with reading() as db:
        stored, voice = books.load(db), voice_for(db, TERMINAL)
    listed = [(book.account, book.notes.source, book.notes.doubt and book.notes.doubt.suspicion) for book in stored]
    if as_json:
        output.show_json(
            [account_document(account) | {"source": source, "doubt": doubt} for account, source, doubt in listed]
        )
        return
    rows = [
        [
            account.key[-4:],
            account.nickname or "",
            figure(value_of(account)),
            figure(cash_of(account)),
            moment(account.as_of, voice),
            source,
            doubt or "",
        ]
        for account, source, doubt in listed
    ]
    headers = ["Ends in", "Nickname", "Value (USD)", "Cash (USD)", "As of", "Source", "In doubt"]
    output.show(output.table(headers, rows, right=(2, 3)) if rows else NOTHING_YET)


@app.command()
def name(account: Which, nickname: str, as_json: Json = False) -> None:
    """Give an account the name that messages will call it by."""
    from shared.flows import accounts

    typed = typed_text(nickname)
    with writing() as db:
        named = accounts.rename(db, account, typed)
    if as_json:
        output.show_json(account_document(named))
    else:
        output.show(f"The account ending in {named.key[-4:]} is now called {named.nickname}.")


@app.command()
def forget(account: Which, as_json: Json = False) -> None:
    """Drop a closed account from the portfolio. Its history stays, and nothing counts as sold."""
    from shared.flows import accounts

    with writing() as db:
        forgotten = accounts.forget(db, account)
    if as_json:
        output.show_json(account_document(forgotten))
    else:
        output.show(f"Forgot {account_label(forgotten)}. If a sync shows it again, it comes back as a new account.")
