import shutil
import subprocess

import pytest

from shared.store import database, schema
from shared.store.database import reading, writing
from tests.support.commands import PM_CLI

NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{latest}"


def upgrade():
    op.add_column("markers", sa.Column("note", sa.Text))
    op.create_table("later", sa.Column("name", sa.Text))
    op.execute("INSERT INTO later SELECT key FROM prefs")
    {last_step}
"""


@pytest.fixture
def upgrade(monkeypatch, tmp_path):
    """Turns this release into the next one, which has a format of its own."""

    def install(last_step="pass"):
        migrations = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        script = NEXT_FORMAT.format(latest=schema.REVISIONS[-1], last_step=last_step)
        (migrations / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", migrations)
        monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))
        database.close()

    return install


def migrated_names():
    with reading() as db:
        return db.exec_driver_sql("SELECT name FROM later").scalars().all()


def test_a_migration_is_preceded_by_a_backup_that_the_new_release_can_restore(
    either_database, pm, upgrade, home, configure, tmp_path
):
    pm("prefs", "set", "name", "Ana")
    assert not list(home.glob("backups/*.gz"))
    upgrade()

    assert migrated_names() == ["name"]

    (backup,) = home.glob("backups/*-before-migration.db.gz")
    configure(database_url=f"sqlite:///{tmp_path}/new.db")
    assert pm("restore", backup).code == 0
    assert migrated_names() == ["name"]
    assert pm("prefs", "get", "name").out == "Ana\n"


def test_a_backup_holds_the_tables_that_are_stored_even_if_the_code_does_not_know_them(either_database, pm, upgrade):
    pm("prefs", "set", "name", "Ana")
    upgrade()

    assert pm("restore", pm("backup", "--json").json["path"], "--yes", "--json").json["rows"]["later"] == 1


def test_a_migration_that_fails_leaves_the_old_format_whole(either_database, pm, upgrade):
    pm("prefs", "set", "name", "Ana")
    upgrade(last_step='op.execute("SELECT nothing FROM nowhere")')

    assert pm("prefs", "get").code == 1

    unchecked = database.connect(database.database_url())
    with unchecked.connect() as db:
        assert schema.stored_revision(db) == schema.REVISIONS[-2]
        assert not db.dialect.has_table(db, "later")
    unchecked.dispose()


def test_a_database_from_a_newer_release_is_refused_untouched(either_database, pm, home):
    def state():
        if either_database == "sqlite":
            return {path.name: path.read_bytes() for path in home.glob("portfolio.db*")}
        unchecked = database.connect(database.database_url())
        with unchecked.connect() as db:  # the next transaction id, which any write would use up
            next_write = db.exec_driver_sql("SELECT pg_snapshot_xmax(pg_current_snapshot())::text").scalar()
        unchecked.dispose()
        return next_write

    backup = pm("backup", "--json").json["path"]
    with writing() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    database.close()
    before = state()

    for command in (["prefs", "set", "name", "Ana"], ["backup"], ["restore", backup, "--yes"], ["doctor"]):
        refused = pm(*command)
        assert (refused.code, "from a newer pm-cli" in refused.err + refused.out) == (1, True)
    assert state() == before


def test_processes_that_start_together_on_an_empty_database_all_succeed(either_database, pm):
    chosen = {"name": "Ana", "language": "en", "benchmark": "VT", "timezone": "UTC"}
    started = [
        subprocess.Popen([PM_CLI, "prefs", "set", key, value], stdout=subprocess.DEVNULL)
        for key, value in chosen.items()
    ]

    assert [process.wait(timeout=120) for process in started] == [0] * len(chosen)
    assert chosen.items() <= pm("prefs", "get", "--json").json.items()
