"""Replaces the database's contents with a backup's, in one transaction, while workers carry on."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from shared import clock
from shared.flows.audience import main_chat, voice_for
from shared.logs import new_trace
from shared.messages.restore import restored
from shared.store import database, outbox
from shared.store.backup import archive, copying, folder, rewind
from shared.store.tables import whole_schema

SYNC_INTERVAL = timedelta(hours=1)


@dataclass(frozen=True)
class Restored:
    taken_at: datetime
    rows: dict[str, int]
    previous: Path | None  # where what the database held was kept
    jobs_parked: int
    messages_marked: int


def _move_damaged_file_aside(confirm: Callable[[str], None]) -> Path | None:
    """A damaged file can be neither backed up nor written to, and is what a restore is most often for."""
    url = database.database_url()
    if (damage := archive.damage_at(url)) is None:
        return None
    confirm(f"The database is damaged ({damage}). It will be moved aside, and running workers will need a restart.")
    database.close()
    kept = Path(f"{url.database}.damaged-{clock.now():%Y%m%dT%H%M%S}")
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{url.database}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _holds_anything(db: Connection) -> bool:
    return any(db.execute(table.select().limit(1)).first() for table in whole_schema().tables.values())


def _forgets_something(db: Connection, last_said: int | None, taken_at: datetime) -> bool:
    """Whether messages may have gone out after the backup. With no record left of them, only time can tell."""
    if last_said is None:
        return clock.now() - taken_at > SYNC_INTERVAL
    return last_said != rewind.last_message_id(db)


def _load(db: Connection, backup: archive.Backup, previous: Path | None) -> Restored:
    last_said = rewind.last_message_id(db)
    with database.transaction(backup.engine, write=False) as source:
        rows = copying.replace_rows(source, db)
    voice = voice_for(db, main_chat())
    parked, marked = rewind.set_jobs_aside(db), rewind.mark_waiting_messages(db, voice)
    if parked or _forgets_something(db, last_said, backup.taken_at):
        outbox.post(db, restored(backup.taken_at, parked, voice), chat=main_chat(), trace=new_trace())
    return Restored(backup.taken_at, rows, previous, parked, marked)


def restore(path: Path, confirm: Callable[[str], None]) -> Restored:
    """`confirm` is told what would be replaced, and raises to stop."""
    with archive.opened(path) as backup:
        previous = _move_damaged_file_aside(confirm)
        with database.reading() as db:
            in_use = _holds_anything(db)
        if in_use and previous is None:
            confirm(
                "The database is not empty. It will be backed up, then replaced with the backup of "
                f"{backup.taken_at:%Y-%m-%d %H:%M} UTC."
            )
        with database.writing() as db:
            # As the only writer, so that nothing is written between this backup and the restore.
            if previous is None and _holds_anything(db):
                archive.write(database.engine(), previous := folder.new_path("before-restore"))
            return _load(db, backup, previous)
