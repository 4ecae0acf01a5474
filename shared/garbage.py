"""Keeps Python's cycle collector from walking the libraries over and over, which is a quarter of a short command."""

import atexit
import gc

ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000  # Python's own is 700; a short command never gets this far


def collect_rarely() -> None:
    """For a process that ends soon. Whatever must be closed at exit has to register its own `atexit`."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def spare_what_is_loaded() -> None:
    """For a worker that has started: a full collection would otherwise hold up a question."""
    gc.collect()
    gc.freeze()
