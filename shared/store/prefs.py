from dataclasses import replace

from sqlalchemy import Connection

from shared import codec
from shared.preferences import Preferences
from shared.store.tables.keyed import prefs
from shared.store.upsert import upsert


def load(db: Connection) -> Preferences:
    chosen = {row.key: row.value for row in db.execute(prefs.select())}
    return codec.load(Preferences, chosen) if chosen else Preferences()


def save(db: Connection, key: str, value: object) -> None:
    changed = replace(Preferences(), **{key: value})  # type: ignore[arg-type]
    upsert(db, prefs, key=key, value=codec.dump(changed)[key])
