"""One HTTP connection to the gateway. http.client loads in no time, and no proxy setting can divert the token."""

import json
import socket
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from shared import clock
from shared.deadline import within
from shared.errors import DeadlineExceeded
from shared.services.openclaw.route import Readiness, found_at

PROBE_SECONDS = 5
MAX_REPLY_BYTES = 1_000_000

# /readyz also lists other channels that are failing, which are no reason to hold WhatsApp messages.
_OUR_TROUBLES = ("whatsapp", "startup", "gateway", "plugin", "agent-database", "state-database", "internal")


class NoAnswer(Exception):
    """Its text never quotes the request, which holds the token."""


class Link:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.url = url
        self._headers = {"Content-Type": "application/json", **headers}
        self._connection: HTTPConnection | None = None

    def ask(self, path: str, document: object = None, *, seconds: float) -> tuple[int, object]:
        """The reply's status and JSON. With a document it is a POST."""
        address = urlsplit(self.url + path)
        kind = HTTPSConnection if address.scheme == "https" else HTTPConnection

        def exchange(connection: HTTPConnection) -> tuple[int, bytes]:
            body = None if document is None else json.dumps(document).encode()
            connection.request("POST" if body else "GET", address.path, body, self._headers)
            with connection.getresponse() as reply:
                return reply.status, reply.read(MAX_REPLY_BYTES)

        try:
            connection = self._connection = self._connection or kind(address.netloc, timeout=seconds)
            if connection.sock:
                connection.sock.settimeout(seconds)
            status, content = within(seconds, lambda: exchange(connection))
        except (OSError, HTTPException, DeadlineExceeded, ValueError) as error:
            self.close()
            raise NoAnswer(error if isinstance(error, DeadlineExceeded) else type(error).__name__) from None
        try:
            return status, json.loads(content)
        except ValueError:
            self.close()
            return status, None

    def readiness(self) -> Readiness:
        """Raises NoAnswer unless it is openclaw that answers."""
        was_open = self._connection is not None
        try:
            status, report = self.ask("/readyz", seconds=PROBE_SECONDS)
        except NoAnswer:
            if was_open:  # a restart closes connections
                return self.readiness()
            raise
        ready, failing, uptime = (found_at(report, name) for name in ("ready", "failing", "uptimeMs"))
        if not isinstance(ready, bool):
            raise NoAnswer(f"an unreadable reply with status {status}")
        troubles = [str(name) for name in failing] if isinstance(failing, list) else []
        if "whatsapp" in troubles:
            return Readiness("openclaw is not connected to WhatsApp. Run `openclaw channels login --channel whatsapp`.")
        if not ready and (not troubles or any(name.startswith(_OUR_TROUBLES) for name in troubles)):
            return Readiness("openclaw's gateway is not ready yet. If that lasts, run `openclaw doctor`.")
        if isinstance(uptime, int | float):
            return Readiness(remembers_since=clock.now() - timedelta(milliseconds=uptime))
        return Readiness()

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            if connection.sock:
                with suppress(OSError):
                    connection.sock.shutdown(socket.SHUT_RDWR)  # frees a thread that the deadline abandoned
            connection.close()
