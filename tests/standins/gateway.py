"""openclaw's gateway with WhatsApp behind it. The gateway contract tests hold it to the real one."""

import base64
import threading
import time
import uuid
from dataclasses import dataclass
from datetime import timedelta

import pytest

from shared import clock
from shared.messages.message import Attachment
from tests.standins.server import StandIn
from tests.support import rewriting

GROUP = "120363001234567890@g.us"
OWNER = "+15551234567"
TOKEN = "stand-in-token"
KEY_LIFETIME = timedelta(minutes=5)
MAX_KEYS = 1000

_FAILED = 500, {"ok": False, "error": {"type": "tool_error", "message": "tool execution failed"}}
_UNAUTHORIZED = 401, {"error": {"message": "Unauthorized", "type": "unauthorized"}}
_QUEUED = {"status": "delivery_queued", "delivered": False, "message": "No active WhatsApp Web listener"}


@dataclass(frozen=True)
class Sent:
    chat: str
    raw: str  # as it left the gateway
    id: str
    key: str | None
    attachment: Attachment | None
    at: float  # time.time()

    @property
    def text(self):
        """As WhatsApp shows it: a word joiner is invisible."""
        return self.raw.replace("\u2060", "")


def _succeeded(details):
    return 200, {"ok": True, "result": {"content": [], "details": details}}


class Gateway(StandIn):
    """`messages` is what reached WhatsApp. `rejects(text)` picks the sends that fail with no reason given."""

    def __init__(self):
        self.messages = []
        self.rejects = lambda text: False
        self._lock = threading.RLock()
        self._connected = True
        self._queue = []
        self._connection = threading.local()  # the server gives each connection a thread
        self.restart()
        super().__init__()

    @property
    def environment(self):
        return {
            "PM_OPENCLAW_URL": self.url,
            "PM_OPENCLAW_TOKEN": TOKEN,
            "PM_WHATSAPP_TARGET": GROUP,
            "PM_OWNER": OWNER,
        }

    @property
    def connected(self):
        return self._connected

    @connected.setter
    def connected(self, connected):
        with self._lock:
            self._connected = connected
            while connected and self._queue:
                self._deliver(*self._queue.pop())  # the real queue was seen to drain newest first

    def restart(self):
        """Keys are forgotten and open connections die. The queue is on disk, and survives."""
        with self._lock:
            self._answers = {}
            self._booted_at = clock.now()

    def answer(self, request):
        with self._lock:
            if vars(self._connection).setdefault("answers", self._answers) is not self._answers:
                raise ConnectionResetError
            if request.path == "/readyz":
                return self._readiness()
            if (request.method, request.path) != ("POST", "/tools/invoke"):
                return 404, "Not Found"
            if request.headers.get("authorization") != f"Bearer {TOKEN}":
                return _UNAUTHORIZED
            if request.json.get("tool") != "message":
                return 404, {"ok": False, "error": {"type": "not_found", "message": "Tool not available"}}
            if "action" not in request.json["args"]:
                return 400, {"ok": False, "error": {"type": "tool_error", "message": "action required"}}
            return self._once(request.json["args"])

    def _readiness(self):
        self._booted_at = min(self._booted_at, clock.now())  # a test may set the clock back
        uptime = (clock.now() - self._booted_at) // timedelta(milliseconds=1)
        failing = [] if self._connected else ["whatsapp"]
        return 503 if failing else 200, {"ready": not failing, "failing": failing, "uptimeMs": uptime}

    def _once(self, args):
        key = args.get("idempotencyKey")
        if key in self._answers and clock.now() - self._answers[key][0] < KEY_LIFETIME:
            return self._answers[key][1]
        answer = self._send(args)
        if key is not None:
            self._answers[key] = clock.now(), answer
            if len(self._answers) > MAX_KEYS:
                del self._answers[next(iter(self._answers))]
        return answer

    def _send(self, args):
        chat, text = args["target"], args.get("message", "")
        attachment = Attachment(args["filename"], base64.b64decode(args["buffer"])) if "buffer" in args else None
        if self.rejects(text) or rewriting.is_refused(text):
            return _FAILED
        send = chat, text, args.get("idempotencyKey"), attachment
        if not self._connected:
            self._queue.append(send)
            return _succeeded(_QUEUED)
        return _succeeded({"channel": "whatsapp", "to": chat, "result": {"messageId": self._deliver(*send)}})

    def _deliver(self, chat, text, key, attachment):
        for chunk in rewriting.chunks(rewriting.rewrite(text)):
            self.messages.append(Sent(chat, chunk, uuid.uuid4().hex[:20].upper(), key, attachment, time.time()))
            attachment = None
        return self.messages[-1].id


@pytest.fixture
def gateway(configure):
    with Gateway() as standin:
        configure(**{name.removeprefix("PM_"): value for name, value in standin.environment.items()})
        yield standin
