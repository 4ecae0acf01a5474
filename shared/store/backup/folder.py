"""The folder of backups in the home folder, and which of the daily ones are kept."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from shared import clock
from shared.settings import home

DAILY = "daily"
KEEP_DAYS = 14
KEEP_MONTHS = 12  # the first of each: a mistake in the ledger may go unseen for a long time

_SUFFIX = ".db.gz"
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_STAMPED = f"{'[0-9]' * 8}T{'[0-9]' * 6}.{'[0-9]' * 6}Z"
_SCRATCH_PREFIX = ".scratch-"
_ABANDONED_AFTER_SECONDS = 6 * 3600


def _folder() -> Path:
    folder = home() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def new_path(reason: str, folder: Path | None = None) -> Path:
    return (folder or _folder()) / f"{clock.now():{_STAMP}}-{reason}{_SUFFIX}"


def _taken_at(path: Path) -> datetime:
    return datetime.strptime(path.name.partition("-")[0], _STAMP).replace(tzinfo=UTC)


def _oldest_first(reason: str) -> list[Path]:
    return sorted(_folder().glob(f"{_STAMPED}-{reason}{_SUFFIX}"))


def last_taken() -> datetime | None:
    return _taken_at(found[-1]) if (found := _oldest_first("*")) else None


@contextmanager
def scratch(*, beside: Path | None = None) -> Iterator[Path]:
    """Not in the system's temporary folder, which may be held in memory or be on another disk."""
    with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=beside.parent if beside else _folder()) as folder:
        yield Path(folder)


def rotate() -> None:
    """Counts backups, not their age, so that a machine that was off for a year keeps what it has."""
    daily = _oldest_first(DAILY)
    first_of_month = {f"{_taken_at(path):%Y%m}": path for path in reversed(daily)}
    kept = {*daily[-KEEP_DAYS:], *sorted(first_of_month.values())[-KEEP_MONTHS:]}
    for path in set(daily) - kept:
        path.unlink(missing_ok=True)
    for left_by_a_crash in _folder().glob(f"{_SCRATCH_PREFIX}*"):
        if time.time() - left_by_a_crash.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            shutil.rmtree(left_by_a_crash)
