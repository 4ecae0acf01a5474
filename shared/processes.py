"""Tells a dead lease holder from a busy one."""

import os


def has_exited(pid: int | None) -> bool:
    try:
        os.kill(pid or os.getpid(), 0)
    except (ProcessLookupError, PermissionError):  # a holder is always one of the user's own processes
        return True
    return False


def new_lease() -> str:
    """It starts with the holder's pid, so that a dead holder need not be waited out."""
    return f"{os.getpid()}:{os.urandom(6).hex()}"
