"""The stored login, in schwab-py's format, and how long it has left."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel, ConfigDict, Field

from shared import clock
from shared.services.schwab import private_files

TOKEN_FILE = "schwab-token.json"
LOGIN_LIFE = timedelta(days=7)  # from the browser login; refreshing does not extend it
_LAST_EPOCH = 2**35  # within what a datetime can hold


class Token(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True, hide_input_in_errors=True, defer_build=True)

    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)
    refresh_token: str = Field(pattern=r"^[!-~]+$", repr=False)
    id_token: str | None = Field(None, repr=False)
    expires_at: float = 0  # of the access token


class Login(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)

    creation_timestamp: int = Field(ge=0, lt=_LAST_EPOCH)
    token: Token
    refused_timestamp: int | None = Field(None, ge=0, lt=_LAST_EPOCH)  # when Schwab first said it was over


@dataclass(frozen=True)
class LoginStatus:
    linked: bool
    expires_at: datetime | None  # brought forward once Schwab has ended the login early
    expired: bool


def stored_login() -> Login | None:
    return private_files.load(TOKEN_FILE, Login)


def login_status() -> LoginStatus:
    if (login := stored_login()) is None:
        return LoginStatus(linked=False, expires_at=None, expired=False)
    due = datetime.fromtimestamp(login.creation_timestamp, UTC) + LOGIN_LIFE
    if login.refused_timestamp is None:
        return LoginStatus(linked=True, expires_at=due, expired=clock.now() >= due)
    return LoginStatus(True, min(due, datetime.fromtimestamp(login.refused_timestamp, UTC)), expired=True)
