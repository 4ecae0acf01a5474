"""Gets tokens from Schwab. Each exchange holds the lock throughout, so the newest token is the last written."""

import re
from typing import Any

import httpx2

from shared import clock
from shared.errors import BadInput, SchwabLoginExpired, SchwabNotLinked, SchwabUnavailable
from shared.services.schwab import private_files
from shared.services.schwab.session import app_credentials, outage, send, unreadable
from shared.services.schwab.token import TOKEN_FILE, Login, Token, stored_login
from shared.services.schwab.transport import ORIGIN, TOKEN_PATH

EXCHANGE_SECONDS = 10
REFRESH_MARGIN_SECONDS = 300
_ACCESS_SECONDS = 1800
_REFUSALS = (400, 401)
# The outer `error` is the same for other faults, so only the nested text tells an expiry.
_EXPIRY = re.compile(r"refresh_token_authentication_error|invalid_grant|refresh token invalid", re.IGNORECASE)


def _post(session: Any, **form: str) -> httpx2.Response:
    return send(lambda: session.post(ORIGIN + TOKEN_PATH, data=form, auth=app_credentials()), EXCHANGE_SECONDS)


def _granted(response: httpx2.Response, **kept: str) -> Token:
    if response.status_code in _REFUSALS and "invalid_client" in response.text:
        raise SchwabUnavailable(
            "Schwab refused the app's key or secret. Check PM_SCHWAB_APP_KEY and PM_SCHWAB_APP_SECRET, "
            "and that the developer portal shows the app as ready for use."
        )
    if response.status_code != 200:
        raise outage(response.status_code)
    try:
        fields = {"expires_in": _ACCESS_SECONDS, **kept, **response.json()}
        expires_at = int(clock.now().timestamp()) + int(fields["expires_in"])
        return Token.model_validate(fields | {"expires_at": expires_at})
    except (TypeError, ValueError):
        raise unreadable() from None


def exchange_code(session: Any, code: str, callback_url: str) -> None:
    with private_files.locked(TOKEN_FILE):
        started = int(clock.now().timestamp())
        response = _post(session, grant_type="authorization_code", code=code, redirect_uri=callback_url)
        if response.status_code in _REFUSALS and "invalid_client" not in response.text:
            raise BadInput(
                "Schwab refused the code, which works once and for about 30 seconds. "
                "Open the link again and paste the address straight away."
            )
        private_files.save(TOKEN_FILE, Login(creation_timestamp=started, token=_granted(response)))


def _require_login() -> Login:
    if (login := stored_login()) is None:
        raise SchwabNotLinked("There is no usable Schwab login. Run `pm-cli auth login`.")
    return login


def access_token(session: Any, *, refused: str | None = None) -> str:
    """A live access token, other than the one that Schwab has just `refused`."""
    with private_files.locked(TOKEN_FILE):
        login, now = _require_login(), int(clock.now().timestamp())
        token = login.token
        is_fresh = token.expires_at - now > REFRESH_MARGIN_SECONDS
        if is_fresh and token.access_token != refused and login.refused_timestamp is None:
            return token.access_token
        response = _post(session, grant_type="refresh_token", refresh_token=token.refresh_token)
        if response.status_code in _REFUSALS and _EXPIRY.search(response.text):
            if login.refused_timestamp is None:
                private_files.save(TOKEN_FILE, login.model_copy(update={"refused_timestamp": now}))
            raise SchwabLoginExpired("The Schwab login has expired. Run `pm-cli auth login`.")
        token = _granted(response, refresh_token=token.refresh_token)
        private_files.save(TOKEN_FILE, Login(creation_timestamp=login.creation_timestamp, token=token))
        return token.access_token
