"""Logging, with one trace id on every line from a sync or a question to its delivery."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_trace: ContextVar[str] = ContextVar("trace", default="-")
_OWN_PACKAGES = ("producers", "shared", "workers")


def new_trace() -> str:
    return os.urandom(6).hex()


@contextmanager
def tracing(trace: str) -> Iterator[None]:
    previous = _trace.set(trace)
    try:
        yield
    finally:
        _trace.reset(previous)


def _admit(record: logging.LogRecord) -> bool:
    record.trace = _trace.get()
    # Other libraries log request URLs and reply bodies, which hold account numbers.
    package = record.name.partition(".")[0]
    return package in _OWN_PACKAGES or (package == "dramatiq" and record.levelno >= logging.CRITICAL)


def log_to(handler: logging.Handler) -> None:
    handler.addFilter(_admit)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s [%(trace)s] %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in _OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
