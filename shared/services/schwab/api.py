"""The three things we ask Schwab, through schwab-py."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import httpx2
from schwab.client import Client

from shared.errors import SchwabUnavailable
from shared.services.schwab import oauth
from shared.services.schwab.session import REQUEST_SECONDS, open_session, outage, send, unreadable

READING_SECONDS = 120  # for all the requests of one sync


class Rejected(SchwabUnavailable):
    """Schwab is up, and objects to something in the request: an account's hash, or a range of dates."""


class Api:
    def __init__(self, session: Any) -> None:
        self.client = Client(session.client_id, session)
        self._ends = time.monotonic() + READING_SECONDS
        self._authorize()
        self._may_reauthorize = True

    def accounts(self) -> list[Any]:
        return self._get(lambda: self.client.get_accounts(fields=[Client.Account.Fields.POSITIONS]))

    def account_numbers(self) -> list[Any]:
        return self._get(self.client.get_account_numbers)

    def transactions(self, account_hash: str, start: datetime, end: datetime) -> list[Any]:
        # schwab-py appends a Z without converting.
        start, end = start.astimezone(UTC), end.astimezone(UTC)
        return self._get(lambda: self.client.get_transactions(account_hash, start_date=start, end_date=end))

    def _authorize(self, refused: str | None = None) -> None:
        session = self.client.session
        session.token = {"token_type": "Bearer", "access_token": oauth.access_token(session, refused=refused)}

    def _send(self, request: Callable[[], httpx2.Response]) -> httpx2.Response:
        if (left := self._ends - time.monotonic()) <= 0:
            raise SchwabUnavailable("Schwab is answering too slowly. The next sync will catch up.")
        return send(request, min(left, REQUEST_SECONDS))

    def _get(self, request: Callable[[], httpx2.Response]) -> list[Any]:
        response = self._send(request)
        if response.status_code == 401 and self._may_reauthorize:
            # Only the token endpoint can tell a dead login from a stale access token.
            self._may_reauthorize = False
            self._authorize(refused=self.client.session.token["access_token"])
            response = self._send(request)
        if response.status_code == 401:
            raise Rejected(
                "Schwab accepts the login but refuses to show accounts. Check that the app has the Accounts and "
                "Trading product, then run `pm-cli auth login` and tick your accounts."
            )
        if response.status_code in (400, 403, 404):
            raise Rejected(*outage(response.status_code).args)
        if response.status_code != 200:
            raise outage(response.status_code)
        try:
            rows = response.json()
        except ValueError:
            raise unreadable() from None
        if not isinstance(rows, list):
            raise unreadable()
        return rows


@contextmanager
def connected() -> Iterator[Api]:
    with open_session() as session:
        yield Api(session)
