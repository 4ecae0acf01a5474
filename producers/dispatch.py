"""Sees stored work through: on the workers where there is Redis, in this process where there is not."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext

from producers.cli import output
from producers.cli.options import delivery_chat
from shared.errors import BadInput, PmError, WorkersUnavailable
from shared.flows.audience import voice_for
from shared.logs import new_trace
from shared.messages.message import Message
from shared.messages.voice import Voice
from shared.settings import settings
from shared.steps import Step
from shared.store import jobs, outbox
from shared.store.database import reading, writing

POLL_SECONDS = 0.03
WORKER_CHECK_SECONDS = 2

_DOING = {
    Step.SYNC: "Reading the account",
    Step.WATCH: "Checking your conditions",
    Step.MARKET: "Fetching market data",
    Step.JUDGMENT: "Asking the model",
}


def require_workers(*, saved: bool = True) -> None:
    """`saved`: the work is already stored, and the workers will take it up when they are back."""
    if settings().redis_url is not None:
        from shared.redis_broker import redis_broker

        try:
            redis_broker().require_workers()
        except WorkersUnavailable as error:
            if not saved:
                raise
            raise WorkersUnavailable(f"{error} Your request is saved and will be taken up then.") from None


def _wait_until_settled(trace: str) -> list[jobs.Job]:
    checked_at = time.monotonic()
    with output.progress("Working") as describe:
        while True:
            with reading() as db:
                if (step := jobs.active_step(db, trace)) is None and outbox.is_settled(db, trace):
                    return jobs.of_trace(db, trace)
            describe(_DOING.get(step, "Working") if step else "Delivering")
            time.sleep(POLL_SECONDS)
            if time.monotonic() - checked_at > WORKER_CHECK_SECONDS:
                require_workers()
                checked_at = time.monotonic()


def print_terminal_messages(*, aside: bool) -> None:
    with reading() as db:
        waiting = outbox.for_terminal(db)
    for _, text in waiting:
        output.show(f"{text}\n", aside=aside)
    if waiting:
        sys.stdout.flush()
        with writing() as db:
            outbox.mark_printed(db, [message_id for message_id, _ in waiting])


def _raise_first_failure(traced: list[jobs.Job]) -> None:
    for job in traced:
        if job.state is jobs.State.DONE and job.error:
            raise (BadInput if job.payload.get("bad_input") else PmError)(job.error)
        if job.state is jobs.State.PARKED:
            raise PmError(f"The {job.step} step kept failing ({job.error}). See `pm-cli parked list`.")
        if job.state is not jobs.State.DONE:
            raise PmError(f"The {job.step} step failed ({job.error}). It is saved and will be tried again.")


def see_through(trace: str, *, wait: bool, as_json: bool = False, silent: bool = False) -> list[jobs.Job] | None:
    """The trace's finished jobs, or None if they were left to the workers. `silent` prints no message."""
    require_workers()
    embedded = settings().redis_url is None
    if not (embedded or wait):
        return None
    if embedded:
        from workers.embedded import actors_running
    with actors_running() if embedded else nullcontext():
        traced = _wait_until_settled(trace)
    if not silent:
        print_terminal_messages(aside=as_json)
    with reading() as db:
        held = outbox.held_because(db, trace)
    if held:
        output.show(f"The message is held in the outbox: {held}", aside=True)
    _raise_first_failure(traced)
    return traced


def hand_off() -> None:
    """Return at once, leaving stored work to the workers or to a detached process."""
    require_workers()
    if settings().redis_url is None:
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", "workers.embedded"]
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def deliver_answer(word: Callable[[Voice], Message], *, as_json: bool = False, chat: str | None = None) -> None:
    """`--deliver`: the answer goes to the chat, and whoever ran the command gets no figures to retell."""
    chat, trace = chat or delivery_chat(), new_trace()
    with reading() as db:
        voice = voice_for(db, chat)
    message = word(voice)
    with writing() as db:
        outbox.post(db, message, chat=chat, trace=trace)
    see_through(trace, wait=False, silent=True)
    output.acknowledge(as_json=as_json)
