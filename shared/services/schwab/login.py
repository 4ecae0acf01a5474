"""The weekly browser login, in two halves that may run in different processes."""

import secrets
from urllib.parse import urlencode

from pydantic import BaseModel

from shared import clock
from shared.errors import BadInput
from shared.services.schwab import oauth, private_files
from shared.services.schwab.redirect import redirect_parameters
from shared.services.schwab.session import app_credentials, open_session
from shared.services.schwab.transport import ORIGIN
from shared.settings import home, settings

PENDING_FILE = "schwab-login.json"
LINK_LIFE_SECONDS = 24 * 3600


class _Pending(BaseModel):
    """The `state` of each link handed out, and when. Asking twice must not spoil the first link."""

    started: dict[str, float] = {}


def _open_links() -> dict[str, float]:
    pending = private_files.load(PENDING_FILE, _Pending) or _Pending()
    oldest = clock.now().timestamp() - LINK_LIFE_SECONDS
    return {state: at for state, at in pending.started.items() if at > oldest}


def start_login() -> str:
    app_key, _ = app_credentials()
    state = secrets.token_hex(16)  # no underscores, which WhatsApp would read as italics
    with private_files.locked(PENDING_FILE):
        private_files.save(PENDING_FILE, _Pending(started=_open_links() | {state: clock.now().timestamp()}))
    query = {"response_type": "code", "client_id": app_key, "redirect_uri": settings().schwab_callback_url}
    return f"{ORIGIN}/v1/oauth/authorize?{urlencode(query | {'state': state})}"


def finish_login(redirect_url: str) -> None:
    parameters = redirect_parameters(redirect_url)
    if "error" in parameters:
        raise BadInput("The login was cancelled or denied at Schwab. Open the link again and allow access.")
    if not {"code", "state"} <= parameters.keys():
        raise BadInput(
            "That is not the whole address that Schwab sent the browser to. "
            f"Paste all of it: it starts with {settings().schwab_callback_url} and holds `code=` and `state=`."
        )
    if parameters["state"] not in _open_links():
        raise BadInput("That address is from a login that is finished, too old or not ours. Ask for a new link.")
    with open_session() as session:
        oauth.exchange_code(session, parameters["code"], settings().schwab_callback_url)
    (home() / PENDING_FILE).unlink(missing_ok=True)
