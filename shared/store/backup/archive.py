"""Writes a backup file, and opens one. gzip's checksum is what shows damage."""

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, inspect
from sqlalchemy.exc import DatabaseError, OperationalError

from shared import clock
from shared.errors import BadInput, NewerDatabase, PmError
from shared.store import schema
from shared.store.backup import copying, folder
from shared.store.database import connect, transaction
from shared.store.tables import whole_schema

_COMPRESSION = 3  # higher levels take several times as long to save a few percent
_CHUNK_BYTES = 2**20
_SQLITE_MAGIC = b"SQLite format 3\0"
_UNREADABLE = (gzip.BadGzipFile, EOFError, zlib.error)


@dataclass(frozen=True)
class Backup:
    engine: Engine  # a scratch copy, in this release's format
    taken_at: datetime


def _url_of(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


@contextmanager
def _unchecked(url: URL) -> Iterator[Engine]:
    engine = connect(url)
    try:
        yield engine
    finally:
        engine.dispose()


def damage_at(url: URL) -> str | None:
    """What is wrong with a SQLite file. PostgreSQL looks after its own."""
    if url.drivername != "sqlite":
        return None
    try:
        with _unchecked(url) as engine, transaction(engine, write=False) as db:
            verdict = str(db.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
    except OperationalError:
        raise  # locked, full or forbidden, none of which is damage
    except DatabaseError as error:
        return str(error.orig)
    return None if verdict == "ok" else " ".join(verdict.split())


def _convert(source: Connection, path: Path) -> None:
    with _unchecked(_url_of(path)) as copy, transaction(copy, write=True) as db:
        schema.migrate(db, schema.known_revision(source) or "base")
        copying.replace_rows(source, db)


def _snapshot(engine: Engine, path: Path) -> None:
    if engine.name == "sqlite":
        with engine.connect() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(path),))
    else:
        with transaction(engine, write=False) as db:
            _convert(db, path)
    if damage := damage_at(_url_of(path)):
        raise PmError(f"The database is damaged ({damage}), so no backup was taken. Run `pm-cli doctor`.")


def _compress(plain: Path, packed: Path, taken_at: datetime) -> None:
    with plain.open("rb") as source, packed.open("wb") as file:
        with gzip.GzipFile("", "wb", _COMPRESSION, file, mtime=int(taken_at.timestamp())) as target:
            shutil.copyfileobj(source, target, _CHUNK_BYTES)
        file.flush()
        os.fsync(file.fileno())
    try:
        with gzip.open(packed) as written:
            written.seek(0, os.SEEK_END)  # reads it all, and checks the checksum
    except _UNREADABLE as error:
        raise PmError(f"The backup did not read back as written ({error}). Check the disk.") from None


def _sync_folder(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write(engine: Engine, path: Path) -> None:
    """One snapshot, which holds up no writer. `path` appears whole and private, or not at all."""
    taken_at = clock.now()
    with folder.scratch() as scratch, folder.scratch(beside=path) as landing:
        plain, packed = scratch / "snapshot.db", landing / "backup"
        _snapshot(engine, plain)
        packed.touch(mode=0o600)
        _compress(plain, packed, taken_at)
        packed.replace(path)
    _sync_folder(path.parent)


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    except _UNREADABLE:
        return False


def _unusable(path: Path, cause: object) -> BadInput:
    return BadInput(f"{path} is damaged or is not a pm-cli backup ({cause}). Nothing changed. Try another backup.")


def _unpack(path: Path, plain: Path) -> datetime:
    if not is_backup(path):
        raise _unusable(path, "it does not begin like one")
    try:
        with gzip.open(path) as source, plain.open("wb") as target:
            shutil.copyfileobj(source, target, _CHUNK_BYTES)
            return datetime.fromtimestamp(source.mtime or 0, UTC)
    except _UNREADABLE as error:
        raise _unusable(path, error) from None


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    """Checks and migrates a copy, so that nothing live is touched until the backup is known to be good."""
    with folder.scratch() as scratch, _unchecked(_url_of(scratch / "backup.db")) as engine:
        taken_at = _unpack(path, scratch / "backup.db")
        if damage := damage_at(engine.url):
            raise _unusable(path, damage)
        with transaction(engine, write=True) as db:
            if (revision := schema.stored_revision(db)) is None:
                raise _unusable(path, "it holds some other database")
            if revision not in schema.REVISIONS:
                raise NewerDatabase(
                    f"{path} is in format {revision}, from a newer pm-cli. Nothing changed. Upgrade pm-cli to load it."
                )
            schema.migrate(db)
            if missing := whole_schema().tables.keys() - inspect(db).get_table_names():
                raise _unusable(path, f"it has no {min(missing)} table")
        yield Backup(engine, taken_at)
