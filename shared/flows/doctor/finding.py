"""What one check found."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    OFF = "off"  # an optional part that is not set up
    WARNING = "warning"  # works today, and needs attention
    PROBLEM = "problem"
    SKIPPED = "skipped"  # something that it depends on has a problem


@dataclass(frozen=True)
class Finding:
    status: Status
    detail: str
    fix: str | None = None


def span(length: timedelta) -> str:
    minutes = max(length // timedelta(minutes=1), 0)
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} h" if length < timedelta(days=2) else f"{length.days} days"
