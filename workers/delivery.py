"""The delivery actor. Its message carries nothing: the outbox says what is due."""

import threading

from shared.flows.delivery import Courier


class _Host(threading.local):
    """Each command or worker delivers on one thread of its own, and so starts with no pause to sit out."""

    def __init__(self) -> None:
        self.courier = Courier()


_host = _Host()


def run() -> None:
    _host.courier.deliver()
