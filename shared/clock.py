"""The one source of the current time, so that the demo and the tests can live a year in seconds."""

from datetime import UTC, datetime, timedelta

_offset = timedelta()


def now() -> datetime:
    return datetime.now(UTC) + _offset


def travel_to(moment: datetime | None) -> None:
    """Carry on ticking from `moment`, in this process only. None returns to the real time."""
    global _offset
    _offset = moment - datetime.now(UTC) if moment else timedelta()
