"""The opinion log."""

from dataclasses import fields
from datetime import datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection, select

from shared.judgment.record import Said, Spend
from shared.store.tables.opinions import opinions

MAX_ID = 2**31 - 1

_SAID = [opinions.c[field.name] for field in fields(Said)]
_NEWEST_FIRST = (opinions.c.created_at.desc(), opinions.c.id.desc())


def add(db: Connection, **row: object) -> int:
    opinion_id: int = db.execute(opinions.insert().returning(opinions.c.id), row).scalar_one()
    return opinion_id


def _matching(symbol: str | None, since: datetime | None, until: datetime | None) -> list[Any]:
    conditions = [opinions.c.symbol == symbol] if symbol else []
    conditions += [opinions.c.created_at >= since] if since else []
    return conditions + ([opinions.c.created_at < until] if until else [])


def said(
    db: Connection, symbol: str | None, since: datetime | None, until: datetime | None, limit: int | None = None
) -> list[Said]:
    found = select(*_SAID).where(*_matching(symbol, since, until)).order_by(*_NEWEST_FIRST).limit(limit)
    return [Said(*row) for row in db.execute(found)]


def _with_bundles(db: Connection, *conditions: Any, limit: int | None = None) -> list[tuple[Said, Any]]:
    found = select(*_SAID, opinions.c.bundle).where(*conditions).order_by(*_NEWEST_FIRST).limit(limit)
    return [(Said(*row[:-1]), row.bundle) for row in db.execute(found)]


def with_bundles(
    db: Connection, symbol: str | None, since: datetime | None, until: datetime | None
) -> list[tuple[Said, Any]]:
    return _with_bundles(db, *_matching(symbol, since, until))


def of_trace(db: Connection, trace: str) -> list[tuple[Said, Any]]:
    return _with_bundles(db, opinions.c.trace == trace)


def one(db: Connection, opinion_id: int | None) -> tuple[Said, Any] | None:
    """With no id, the latest."""
    if opinion_id is not None and not 0 < opinion_id <= MAX_ID:
        return None
    found = _with_bundles(db, *([opinions.c.id == opinion_id] if opinion_id else []), limit=1)
    return found[0] if found else None


def attempt(db: Connection, opinion_id: int) -> Any:
    return db.scalar(select(opinions.c.attempt).where(opinions.c.id == opinion_id))


def last_verdict(db: Connection) -> str | None:
    return db.scalars(select(opinions.c.fallback_reason).order_by(opinions.c.id.desc()).limit(1)).first()


def cost_since(db: Connection, since: datetime) -> Decimal:
    return sum(db.scalars(select(opinions.c.cost_usd).where(opinions.c.created_at >= since)), Decimal(0))


def spending(db: Connection) -> list[Spend]:
    wanted = select(*(opinions.c[field.name] for field in fields(Spend)))
    return [Spend(*row) for row in db.execute(wanted.order_by(opinions.c.created_at))]
