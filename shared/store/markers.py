from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from shared.store.tables.keyed import markers
from shared.store.upsert import upsert


def get(db: Connection, key: str) -> Any:
    return db.scalar(select(markers.c.value).where(markers.c.key == key))


def get_time(db: Connection, key: str) -> datetime | None:
    return datetime.fromisoformat(value) if (value := get(db, key)) else None


def put(db: Connection, key: str, value: object) -> None:
    upsert(db, markers, key=key, value=value.isoformat() if isinstance(value, datetime) else value)


def clear(db: Connection, key: str) -> None:
    db.execute(markers.delete().where(markers.c.key == key))
