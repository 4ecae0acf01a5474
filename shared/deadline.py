"""An overall time limit. HTTP clients time each read, so a trickling server would hold them for ever."""

import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from shared.errors import DeadlineExceeded

T = TypeVar("T")


def within(seconds: float, call: Callable[[], T]) -> T:
    """Run `call`, and abandon it if it is not done in time. It must not write to the database."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    # An executor's threads are joined at exit, which would let a hung call outlive the command.
    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    if not wait([outcome], timeout=seconds).done:
        raise DeadlineExceeded(f"no complete answer within {seconds:g} s")
    return outcome.result()
