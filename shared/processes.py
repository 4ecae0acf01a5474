"""Tells a dead lease holder from a busy one."""

import os


def has_exited(pid: int | None) -> bool:
    try:
        os.kill(pid or os.getpid(), 0)
    except (ProcessLookupError, PermissionError):  # a holder is always one of the user's own processes
        return True
    return False
