"""Proves the way to WhatsApp with one message, which a chat gets only once."""

import time

from producers.cli import output
from shared.errors import PmError
from shared.flows.audience import voice_for
from shared.flows.delivery import Courier
from shared.messages.welcome import welcome
from shared.services import openclaw
from shared.store import outbox
from shared.store.database import reading, writing

RELOAD_SECONDS = 60
POLL_SECONDS = 1


def _await_reload() -> None:
    deadline = time.monotonic() + RELOAD_SECONDS
    while openclaw.probe() and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)


def send(chat: str, *, gateway_is_reloading: bool) -> None:
    trace, courier = f"setup:{chat}", Courier()
    with output.progress("Sending the first message"):
        if gateway_is_reloading:
            _await_reload()
        with writing() as db:
            outbox.post(db, welcome(voice_for(db, chat)), chat=chat, trace=trace, key=trace)
        while True:
            courier.deliver()  # here and now, since workers may not be running yet
            with reading() as db:
                if outbox.is_settled(db, trace):
                    held = outbox.held_because(db, trace)
                    break
            time.sleep(POLL_SECONDS)
    if held:
        raise PmError(f"Set-up is saved, but the first message is held in the outbox: {held}")
    if problem := openclaw.probe():
        raise PmError(f"Set-up is saved, but messages cannot go out now: {problem}")
    output.show(f"\nopenclaw took the first message for {chat}. Look for it on your phone.")
