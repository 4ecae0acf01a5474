"""Brings a database to this release's format. Alembic is imported only when there is work for it."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine

from shared.errors import NewerDatabase
from shared.settings import home
from shared.store.database import transaction

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = ("0001",)  # oldest first; a test holds this equal to the migrations


def stored_revision(db: Connection) -> str | None:
    if not db.dialect.has_table(db, "alembic_version"):
        return None
    return db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def alembic_config(db: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(db: Connection, revision: str = "head") -> None:
    from alembic import command

    command.upgrade(alembic_config(db), revision)


def known_revision(db: Connection) -> str | None:
    """None for an empty database."""
    revision = stored_revision(db)
    if revision is not None and revision not in REVISIONS:
        raise NewerDatabase(
            f"The database is in format {revision}, from a newer pm-cli, and was left untouched. "
            "Upgrade pm-cli to open it."
        )
    return revision


def _is_current(engine: Engine) -> bool:
    with transaction(engine, write=False) as db:
        return known_revision(db) == REVISIONS[-1]


def ensure_current(engine: Engine) -> None:
    if _is_current(engine):
        return
    from filelock import FileLock

    from shared.store.backup import archive, folder

    with FileLock(home() / "migrate.lock"):
        if _is_current(engine):
            return
        if engine.name == "sqlite":
            with engine.connect() as db:
                db.exec_driver_sql("PRAGMA journal_mode = WAL")
        with transaction(engine, write=True) as db:
            # Asked again as the only writer: a process with another home folder does not share the file lock.
            if known_revision(db) not in (None, REVISIONS[-1]):
                archive.write(engine, folder.new_path("before-migration"))
            migrate(db)
