"""Connections and transactions. No transaction may stay open across a network call."""

import atexit
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url

from shared.settings import home, settings

BUSY_SECONDS = 30
CONNECT_SECONDS = 5
PAGE_CACHE_KB = 256
WRITER_LOCK = 0x706D636C69  # any number; this one spells "pmcli"

_opening = threading.Lock()
# SQLite's busy handler sleeps and polls, so our own threads queue here instead.
_one_writer = threading.Lock()
_engine: Engine | None = None


def database_url() -> URL:
    if (configured := settings().database_url) is None:
        return URL.create("sqlite", database=str(home() / "portfolio.db"))
    url = make_url(configured)
    return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `transaction` says how each one begins
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged entry survives a power cut
    connection.execute("PRAGMA foreign_keys = ON")
    # Each pooled connection would slowly fill 2 MB with pages that the system caches anyway.
    connection.execute(f"PRAGMA cache_size = -{PAGE_CACHE_KB}")


def connect(url: URL) -> Engine:
    """An engine with no check of the schema. Errors leave out parameters, which may be the user's words."""
    if url.drivername != "sqlite":
        return create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": CONNECT_SECONDS}
        )
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS})
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """Writers take turns on both databases, so read-then-write is safe. Readers see one snapshot."""
    with engine.connect() as db:
        if engine.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
        elif write:
            db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITER_LOCK})")
        else:
            db.execution_options(isolation_level="REPEATABLE READ")
        yield db
        if write:
            db.commit()


def engine() -> Engine:
    """The configured database, migrated to this release's format."""
    from shared.store.schema import ensure_current

    global _engine
    with _opening:
        if _engine is None:
            opened = connect(database_url())
            try:
                ensure_current(opened)
            except BaseException:
                opened.dispose()
                raise
            _engine = opened
            atexit.register(opened.dispose)  # closing is what folds SQLite's log back into the one file
        return _engine


def close() -> None:
    global _engine
    with _opening:
        if _engine is not None:
            atexit.unregister(_engine.dispose)
            _engine.dispose()
        _engine = None


@contextmanager
def reading() -> Iterator[Connection]:
    with transaction(engine(), write=False) as db:
        yield db


@contextmanager
def writing() -> Iterator[Connection]:
    """One write transaction. Never nest it: pass `db` down instead."""
    callbacks: list[Callable[[], None]] = []
    with _one_writer, transaction(engine(), write=True) as db:
        db.info["after_commit"] = callbacks
        yield db
    for callback in dict.fromkeys(callbacks):
        callback()


def after_commit(db: Connection, callback: Callable[[], None]) -> None:
    db.info["after_commit"].append(callback)
