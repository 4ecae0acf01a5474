"""The changes that no digest has covered yet. A change may be recorded long after the day it carries."""

from sqlalchemy import Connection, func, select

from shared.portfolio.changes import Change
from shared.store import markers
from shared.store.changes import between
from shared.store.tables.changes import changes

_COVERED_THROUGH = "ledger.digest_through"


def uncovered(db: Connection) -> list[Change]:
    """The last recorded first."""
    newer = changes.c.id > (markers.get(db, _COVERED_THROUGH) or 0)
    count, earliest = db.execute(select(func.count(), func.min(changes.c.at)).where(newer)).one()
    return between(db, since=earliest)[:count] if count else []


def mark_covered(db: Connection) -> None:
    markers.put(db, _COVERED_THROUGH, db.scalar(select(func.max(changes.c.id))))
