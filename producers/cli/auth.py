import sys
from datetime import datetime

import typer

from producers.cli import output
from producers.cli.options import MAX_TEXT_LENGTH, Json
from shared import clock
from shared.logs import new_trace
from shared.services.schwab.token import login_status
from shared.settings import settings
from shared.store import prefs
from shared.store.database import reading, writing

app = typer.Typer()


def _local(moment: datetime) -> str:
    with reading() as db:
        return f"{moment.astimezone(prefs.load(db).zone):%a %Y-%m-%d %H:%M %Z}"


def _standing() -> str:
    found = login_status()
    if found.expires_at is None:
        return "Not logged in to Schwab. Run `pm-cli auth login`."
    if found.expired:
        return f"The Schwab login ended on {_local(found.expires_at)}. Run `pm-cli auth login`."
    left = found.expires_at - clock.now()
    return f"Logged in to Schwab until {_local(found.expires_at)} ({left.days} d {left.seconds // 3600} h left)."


@app.command()
def login() -> None:
    """Log in from any browser, and paste back the address it ends on. Schwab asks for this every 7 days."""
    from producers.dispatch import hand_off
    from shared.flows.sync import request_sync
    from shared.services.schwab.login import finish_login, start_login

    output.show(
        f"1. Open this link on any device, log in, and tick the accounts to watch:\n\n{start_login()}\n\n"
        f"2. The browser ends on {settings().schwab_callback_url} and cannot load the page. That is normal.\n"
        "3. Paste that page's whole address here within 30 seconds, and press Enter:"
    )
    sys.stdout.flush()
    finish_login(sys.stdin.readline(MAX_TEXT_LENGTH))
    output.show(_standing())
    with writing() as db:
        request_sync(db, trace=new_trace())
    hand_off()
    output.show("Catching up in the background. `pm-cli portfolio sync --wait` shows the result.")


@app.command()
def status(as_json: Json = False) -> None:
    """Show how long the login has left. This asks nothing of Schwab."""
    if as_json:
        output.show_json(login_status())
    else:
        output.show(_standing())
