"""The stand-ins, with the extra ways a chaos run makes them fail."""

import time

from tests.chaos.inside import DEADLINE
from tests.standins.gateway import Gateway
from tests.standins.server import StandIn

MISHAPS = ("lost", "late", "garbled", "lost in a restart")


class Heartbeat(StandIn):
    @property
    def environment(self):
        return {"PM_HEARTBEAT_URL": self.url}

    def answer(self, request):
        return 200, "OK"


class UnsureGateway(Gateway):
    """A plain fault mostly stops the readiness probe. A `mishap` befalls the reply to a send that went out."""

    def __init__(self):
        self.mishap = None
        self.holds_sends = False  # their replies, that is
        super().__init__()

    def answer(self, request):
        reply = super().answer(request)
        is_send = request.path == "/tools/invoke"
        while is_send and self.holds_sends:
            time.sleep(0.05)
        if not is_send or self.mishap is None:
            return reply
        mishap, self.mishap = self.mishap, None
        if mishap == "garbled":
            return 502, "<html>Bad Gateway</html>"
        if mishap == "late":
            time.sleep(DEADLINE * 1.5)
            return reply
        if mishap == "lost in a restart":
            self.restart()
        raise ConnectionResetError
