"""Schwab's token endpoint and Trader API. The verbs that change an account are Desk's."""

import base64
import hashlib
import json
import re
import secrets
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from shared import clock
from tests.standins.server import StandIn
from tests.support.brokerage import shapes
from tests.support.brokerage.desk import Desk

APP_KEY, APP_SECRET, CALLBACK = "stand-in-app-key", "stand-in-app-secret", "https://127.0.0.1:8182"
ACCESS_LIFE, LOGIN_LIFE, CODE_LIFE = timedelta(minutes=30), timedelta(days=7), timedelta(seconds=30)
ROW_CAP = 3000


def _nested(error):
    return 400, {"error": "unsupported_token_type", "error_description": f'400 Bad Request: "{{"error":"{error}"}}"'}


EXPIRY_SPELLINGS = (
    _nested("refresh_token_authentication_error"),
    _nested("invalid_grant"),
    (401, {"error": "invalid_client", "error_description": "refresh token invalid"}),
)


class Schwab(Desk, StandIn):
    """`glitches[number]` is one of shapes.GLITCHES. `overrides[ending]` answers every path that ends so."""

    def __init__(self):
        Desk.__init__(self)
        self.glitches = {}
        self.overrides = {}
        self.expiry_reply = EXPIRY_SPELLINGS[0]
        self.hash_salt = ""  # another developer app sees other hashes
        self.secrets = [APP_SECRET]  # everything handed out that must never be shown
        self._login = None  # (refresh token, when it ends)
        self._access_tokens = {}
        self._codes = {}
        self._home = None
        StandIn.__init__(self)

    @property
    def environment(self):
        return {"PM_SCHWAB_URL": self.url, "PM_SCHWAB_APP_KEY": APP_KEY, "PM_SCHWAB_APP_SECRET": APP_SECRET}

    def link(self, home=None, *, logged_in_at=None):
        """Write the token of a login. It lasts 7 days from `logged_in_at`, which may be in the future."""
        self._home = Path(home or self._home)
        at = logged_in_at or clock.now()
        with self.lock:
            token = self._log_in(at) | {"expires_at": int((clock.now() + ACCESS_LIFE).timestamp())}
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self._home / "schwab-token.draft"
        draft.touch(mode=0o600)
        draft.write_text(json.dumps({"creation_timestamp": int(at.timestamp()), "token": token}))
        draft.replace(self._home / "schwab-token.json")

    def end_login(self):
        """End the login early, as Schwab may."""
        with self.lock:
            self._login = None
            self._access_tokens.clear()

    def consent(self, link):
        """Where the browser ends up after the user follows a login link."""
        asked = dict(parse_qsl(urlsplit(link).query))
        assert (asked["client_id"], asked["response_type"]) == (APP_KEY, "code")
        with self.lock:
            code = self._secret("C0.")
            self._codes[code] = clock.now() + CODE_LIFE
        return f"{asked['redirect_uri']}/?{urlencode({'code': code, 'session': 'a1b2', 'state': asked['state']})}"

    def hash_of(self, number):
        return hashlib.sha256(f"schwab{self.hash_salt}{number}".encode()).hexdigest().upper()

    def answer(self, request):
        with self.lock:
            for ending, reply in self.overrides.items():
                if request.path.endswith(ending):
                    return reply
            if (request.method, request.path) == ("POST", "/v1/oauth/token"):
                return self._grant(request)
            ends = self._access_tokens.get(request.headers.get("authorization", "").removeprefix("Bearer "))
            if ends is None or ends <= clock.now():
                return 401, {"errors": [{"status": 401, "title": "Unauthorized", "detail": "Client not authorized"}]}
            # Like the real one, it would take an order from the token that reads.
            return self._read(request) if request.method == "GET" else (201, "")

    def _secret(self, prefix):
        self.secrets.append(f"{prefix}{secrets.token_urlsafe(24)}")
        return f"{self.secrets[-1]}@"

    def _log_in(self, at):
        self._login = (self._secret("R0."), at + LOGIN_LIFE)
        return self._token()

    def _token(self):
        access = self._secret("I0.")
        self._access_tokens[access] = clock.now() + ACCESS_LIFE
        token = {"access_token": access, "refresh_token": self._login[0], "id_token": self._secret("ey")}
        return token | {"token_type": "Bearer", "scope": "api", "expires_in": int(ACCESS_LIFE.total_seconds())}

    def _grant(self, request):
        form = dict(parse_qsl(request.body.decode()))
        if (
            request.headers.get("authorization")
            != f"Basic {base64.b64encode(f'{APP_KEY}:{APP_SECRET}'.encode()).decode()}"
        ):
            return 401, {"error": "invalid_client", "error_description": "Unauthorized"}
        if form.get("grant_type") == "refresh_token":
            alive = self._login and form.get("refresh_token") == self._login[0] and clock.now() < self._login[1]
            return (200, self._token()) if alive else self.expiry_reply
        ends = self._codes.pop(form.get("code"), None)
        if form.get("grant_type") == "authorization_code" and form.get("redirect_uri") == CALLBACK and ends:
            return (200, self._log_in(clock.now())) if clock.now() < ends else _nested("invalid_grant")
        return _nested("invalid_request")

    def _read(self, request):
        numbers = {self.hash_of(number): number for number in self.books.accounts}
        if request.path == "/trader/v1/accounts/accountNumbers":
            return 200, [{"accountNumber": number, "hashValue": hashed} for hashed, number in numbers.items()]
        if request.path == "/trader/v1/accounts":
            asked = request.query.get("fields") == "positions"
            reply = [shapes.account(self.books, number, with_positions=asked) for number in self.books.accounts]
            for number, glitch in self.glitches.items():
                reply = shapes.glitched(reply, number, glitch)
            return 200, reply
        if found := re.fullmatch(r"/trader/v1/accounts/(\w+)/transactions", request.path):
            if found[1] not in numbers:
                return 400, {"message": "Invalid account number"}
            return self._transactions(numbers[found[1]], request.query)
        return 404, "Not Found"

    def _transactions(self, number, query):
        if not {"startDate", "endDate", "types"} <= query.keys():
            return 400, {"message": "startDate, endDate and types are required"}
        start, end = (datetime.fromisoformat(query[edge]) for edge in ("startDate", "endDate"))
        if end - start > timedelta(days=365):
            return 400, {"message": "The date range cannot be more than one year"}
        # The times share one format, so they compare as text.
        first, last = (f"{edge:%Y-%m-%dT%H:%M:%S}+0000" for edge in (start, end))
        types = query["types"].split(",")
        rows = [
            row
            for row in self.transactions
            if first <= row["time"] < last and row["accountNumber"] == number and row["type"] in types
        ]
        return 200, sorted(rows, key=lambda row: row["time"], reverse=True)[:ROW_CAP]


@pytest.fixture
def schwab(home, configure):
    with Schwab() as standin:
        configure(**{name.removeprefix("PM_"): value for name, value in standin.environment.items()})
        standin.link(home)
        yield standin
