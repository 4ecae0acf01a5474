"""An HTTP session on the read-only transport, and what its failures mean."""

from collections.abc import Callable
from typing import Any

import httpx2
from authlib.integrations.httpx_client import OAuth2Client

from shared.deadline import within
from shared.errors import DeadlineExceeded, SchwabNotLinked, SchwabUnavailable
from shared.services.schwab.transport import ReadOnlyTransport
from shared.settings import settings

REQUEST_SECONDS = 30
TRY_LATER = "This is usually brief: try again later."


def app_credentials() -> tuple[str, str]:
    key, secret = settings().schwab_app_key, settings().schwab_app_secret
    if key is None or secret is None:
        raise SchwabNotLinked(
            "Schwab is not set up. Set PM_SCHWAB_APP_KEY and PM_SCHWAB_APP_SECRET and run `pm-cli auth login`, "
            "or use an export: `pm-cli portfolio sync --csv FILE`."
        )
    return key, secret.get_secret_value()


def open_session() -> Any:
    """It knows no token endpoint: left to refresh by itself, it would store whatever came back."""
    return OAuth2Client(app_credentials()[0], transport=ReadOnlyTransport(), timeout=REQUEST_SECONDS)


def send(request: Callable[[], httpx2.Response], seconds: float) -> httpx2.Response:
    """Libraries' errors quote addresses and bodies, so none of their text is passed on."""
    try:
        return within(seconds, request)
    except (DeadlineExceeded, httpx2.TimeoutException):
        raise SchwabUnavailable(f"Schwab did not answer in time. {TRY_LATER}") from None
    except httpx2.HTTPError as error:
        raise SchwabUnavailable(f"Schwab could not be reached ({type(error).__name__}). {TRY_LATER}") from None
    except ValueError:  # schwab-py decodes each reply before it returns it
        raise unreadable() from None


def unreadable() -> SchwabUnavailable:
    return SchwabUnavailable(f"Schwab's reply could not be read. {TRY_LATER}")


def outage(status: int) -> SchwabUnavailable:
    return SchwabUnavailable(f"Schwab answered with HTTP {status}. {TRY_LATER}")
