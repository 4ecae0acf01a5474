"""Episodes, each read whole with its entries and conditions."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ColumnElement, Connection, Table, Text, cast, exists, select, true

from shared import codec
from shared.store.tables.ledger import conditions, entries, episodes
from shared.thesis.conditions import Condition
from shared.thesis.context import Asking
from shared.thesis.entries import Entry
from shared.thesis.episodes import UNSAVED, Episode, Status


def _rows(db: Connection, query: Any) -> list[dict[str, Any]]:
    result = db.execute(query)
    names = [str(name) for name in result.keys()]  # noqa: SIM118
    return [dict(zip(names, row, strict=True)) for row in result.all()]


def _find(db: Connection, wanted: ColumnElement[bool]) -> list[Episode]:
    found = _rows(db, episodes.select().where(wanted).order_by(episodes.c.id))
    for field, table in (("entries", entries), ("all_conditions", conditions)) if found else ():
        parts = defaultdict(list)
        theirs = table.c.episode_id.in_(select(episodes.c.id).where(wanted))
        for part in _rows(db, table.select().where(theirs).order_by(table.c.id)):
            parts[part["episode_id"]].append(part)
        for row in found:
            row[field] = parts[row["id"]]
    return codec.load(list[Episode], found) if found else []


def everything(db: Connection) -> list[Episode]:
    """Oldest first, as in every list here."""
    return _find(db, true())


def written(db: Connection) -> list[Episode]:
    """Those that the user wrote anything about."""
    return _find(db, episodes.c.id.in_(select(entries.c.episode_id)))


def listed(db: Connection) -> list[Episode]:
    """Those with an entry that still stands: open ones by symbol, then drafts, then closed ones."""
    order = [Status.OPEN, Status.DRAFT, Status.CLOSED]
    standing = [episode for episode in written(db) if episode.standing]
    return sorted(standing, key=lambda episode: (order.index(episode.status), episode.symbol))


def current(db: Connection) -> list[Episode]:
    """Holdings, drafts, and ended positions with a question or a reminder still to send."""
    return _find(db, episodes.c.current == true())


def owing(db: Connection) -> list[Episode]:
    return _find(db, episodes.c.owed.in_([Asking.THESIS, Asking.OUTCOME]))


def with_ids(db: Connection, ids: list[int]) -> list[Episode]:
    return _find(db, episodes.c.id.in_(ids))


def named(db: Connection, symbol: str) -> list[Episode]:
    return _find(db, episodes.c.symbol == symbol)


def of_symbol(db: Connection, symbol: str) -> list[Episode]:
    """As `named`, but an old ticker finds them too, unless something else has taken it since."""
    formerly = cast(episodes.c.former_symbols, Text).contains(f'"{symbol}"', autoescape=True)
    return named(db, symbol) or _find(db, formerly)


def latest(db: Connection, symbol: str) -> Episode | None:
    return max(of_symbol(db, symbol), key=lambda episode: (episode.closed_at is None, episode.id), default=None)


def last_written_at(db: Connection) -> datetime | None:
    at: datetime | None = db.scalar(select(entries.c.at).order_by(entries.c.id.desc()).limit(1))
    return at


def of_last_write(db: Connection) -> list[Episode]:
    """The episodes that the last write still standing added to."""
    later = entries.alias("later")
    standing = entries.c.withdraws.is_(None) & ~exists().where(later.c.withdraws == entries.c.id)
    at = db.scalar(select(entries.c.at).where(standing).order_by(entries.c.id.desc()).limit(1))
    touched = select(entries.c.episode_id).where(standing, entries.c.at == at)
    return _find(db, episodes.c.id.in_(touched)) if at else []


def _values(table: Table, value: object, **others: object) -> dict[str, object]:
    as_json = codec.dump(value)
    own = [column for column in table.c if column.name != "id" and column.name not in others]
    return others | {c.name: as_json[c.name] if isinstance(c.type, JSON) else getattr(value, c.name) for c in own}


def _put(db: Connection, table: Table, row_id: int, values: dict[str, object]) -> int:
    if row_id == UNSAVED:
        return int(db.execute(table.insert().returning(table.c.id), values).scalar_one())
    db.execute(table.update().where(table.c.id == row_id), values)
    return row_id


def save(db: Connection, episode: Episode) -> Episode:
    """Store the episode, its conditions, and its new entry if it has one. Stored entries are never touched."""
    to_send = episode.owed is not None and (episode.asked_at is None or episode.remind_at is not None)
    derived = {"symbol": episode.symbol, "owed": episode.owed, "current": episode.closed_at is None or to_send}
    episode_id = _put(db, episodes, episode.id, _values(episodes, episode, **derived))

    def stored_entry(entry: Entry) -> Entry:
        if entry.id != UNSAVED:
            return entry
        return replace(entry, id=_put(db, entries, UNSAVED, _values(entries, entry, episode_id=episode_id)))

    kept = tuple(map(stored_entry, episode.entries))

    def stored_condition(condition: Condition) -> Condition:
        owned = replace(condition, entry_id=condition.entry_id or kept[-1].id)
        return replace(owned, id=_put(db, conditions, owned.id, _values(conditions, owned, episode_id=episode_id)))

    return replace(
        episode, id=episode_id, entries=kept, all_conditions=tuple(map(stored_condition, episode.all_conditions))
    )
