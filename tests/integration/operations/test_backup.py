import gzip
import random
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from shared import clock
from shared.steps import Step
from shared.store import database, jobs, markers
from shared.store.backup import archive, folder
from shared.store.database import reading, writing
from shared.store.tables.jobs import jobs as jobs_table
from tests.support.databases import ROWS, every_row, fill_every_table
from workers.embedded import actors_running


@pytest.fixture
def saved(pm, tmp_path):
    """A backup in which the name is Ana, of a database in which it has since become Bea."""
    pm("prefs", "set", "name", "Ana")
    assert pm("backup", tmp_path / "saved").code == 0
    pm("prefs", "set", "name", "Bea")
    return tmp_path / "saved"


def name_in(pm):
    return pm("prefs", "get", "name").out.strip()


def edited(path, statement):
    plain = path.with_name("edited.db")
    plain.write_bytes(gzip.decompress(path.read_bytes()))
    with closing(sqlite3.connect(plain, isolation_level=None)) as db:
        db.execute(statement)
    return gzip.compress(plain.read_bytes())


def add_job():
    with writing() as db:
        return jobs.add(db, Step.WATCH, {}, trace="t", subject="s", wake=False)


def test_everything_moves_to_postgresql_and_back_with_its_sequences(pm, configure, postgres, tmp_path):
    fill_every_table()
    before = every_row()
    assert {len(rows) for rows in before.values()} == {ROWS}

    for address in (postgres.new_database(), f"sqlite:///{tmp_path}/back.db"):
        deleted = add_job()
        with writing() as db:
            db.execute(jobs_table.delete().where(jobs_table.c.id == deleted))
        path = pm("backup", "--json").json["path"]
        configure(database_url=address)

        assert pm("restore", path, "--json").json["rows"] == dict.fromkeys(before, ROWS)
        assert every_row() == before
        assert add_job() == deleted + 1
        with writing() as db:
            db.execute(jobs_table.delete().where(jobs_table.c.id > ROWS))


def test_a_restore_over_full_tables_gives_back_the_same_rows(pm, either_database):
    fill_every_table()
    before, path = every_row(), pm("backup", "--json").json["path"]
    later = add_job()

    assert pm("restore", path, "--yes").code == 0
    assert every_row() == before
    assert add_job() == later + 1


def test_a_backup_is_one_snapshot_while_another_thread_writes(pm, either_database, tmp_path):
    stop = threading.Event()

    def write_in_pairs():
        while not stop.is_set():
            with writing() as db:
                markers.put(db, "last job", jobs.add(db, Step.WATCH, {}, trace="t", subject="s", wake=False))

    add_job()
    writer = threading.Thread(target=write_in_pairs)
    writer.start()
    try:
        paths = [Path(pm("backup", tmp_path, "--json").json["path"]) for _ in range(3)]
    finally:
        stop.set()
        writer.join()

    with archive.opened(paths[-1]) as backup, database.transaction(backup.engine, write=False) as db:
        assert markers.get(db, "last job") == jobs.of_trace(db, "t")[-1].id > 1


def test_a_backup_is_private_and_leaves_nothing_else_behind(saved, home):
    assert saved.stat().st_mode & 0o777 == 0o600
    assert {path.name for path in saved.parent.iterdir()} == {"saved", "home"}
    assert list((home / "backups").iterdir()) == []


def test_a_backup_that_fails_leaves_the_earlier_one_in_place(pm, saved, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    earlier = saved.read_bytes()
    monkeypatch.setattr("os.fsync", full_disk)
    failed = pm("backup", saved)

    assert (failed.code, "No space left" in failed.err) == (1, True)
    assert saved.read_bytes() == earlier


def test_a_backup_replaces_another_backup_but_no_other_file(pm, saved, home):
    refused = pm("backup", home / "portfolio.db")

    assert (refused.code, "is not a backup" in refused.err, name_in(pm)) == (2, True, "Bea")
    assert pm("backup", saved).code == 0
    assert pm("backup", home / "missing" / "file").code == 2


@pytest.mark.parametrize("answer", ["", "n\n"])
def test_a_database_in_use_is_not_replaced_without_a_yes(pm, saved, answer):
    refused = pm("restore", saved, stdin=answer)

    assert (refused.code, "--yes" in refused.err, name_in(pm)) == (2, True, "Bea")


def test_what_a_restore_replaces_is_backed_up_first(either_database, pm, saved):
    previous = pm("restore", saved, "--json", stdin="y\n").json["previous"]
    assert name_in(pm) == "Ana"

    assert pm("restore", previous, "--yes").code == 0
    assert name_in(pm) == "Bea"


def test_a_restore_that_fails_half_way_changes_nothing(either_database, pm, saved, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    before = every_row()
    monkeypatch.setattr("shared.store.backup.rewind.mark_waiting_messages", full_disk)

    assert pm("restore", saved, "--yes").code == 1
    assert every_row() == before


def test_a_damaged_file_is_refused_and_nothing_changes(pm, saved):
    whole, seeded = saved.read_bytes(), random.Random(1)
    flips = [seeded.randrange(10, len(whole)) for _ in range(10)]
    flipped = [whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :] for at in flips]
    broken_inside = gzip.compress(gzip.decompress(whole)[:6000])
    foreign = edited(saved, "DROP TABLE alembic_version")
    incomplete = edited(saved, "DROP TABLE prefs")
    for content in (b"", b"hello", gzip.compress(b"hello"), whole[:-1], broken_inside, foreign, incomplete, *flipped):
        saved.write_bytes(content)
        refused = pm("restore", saved, "--yes")

        assert (refused.code, "Nothing changed" in refused.err, name_in(pm)) == (2, True, "Bea")


def test_a_backup_from_a_newer_release_is_refused(pm, saved):
    saved.write_bytes(edited(saved, "UPDATE alembic_version SET version_num = '9999'"))
    refused = pm("restore", saved, "--yes")

    assert (refused.code, "newer pm-cli" in refused.err, name_in(pm)) == (1, True, "Bea")


def test_a_damaged_database_is_moved_aside_by_a_restore(pm, saved, home):
    database.close()
    (home / "portfolio.db").write_bytes(b"rubbish" * 1000)
    assert pm("restore", saved).code == 2

    kept = pm("restore", saved, "--yes", "--json").json["previous"]

    assert Path(kept).read_bytes() == b"rubbish" * 1000
    assert name_in(pm) == "Ana"


def test_the_actors_take_one_backup_a_day(home):
    for hours in (0, 12, 13):
        clock.travel_to(clock.now() + timedelta(hours=hours))
        with actors_running():
            pass

    assert len(list((home / "backups").glob("*-daily.db.gz"))) == 2
    with reading() as db:
        assert not jobs.parked(db)


def test_rotation_keeps_two_weeks_each_months_first_and_every_backup_that_is_not_daily(home):
    start = datetime(2025, 1, 1, 6, tzinfo=UTC)
    clock.travel_to(start)
    folder.new_path("before-migration").touch()
    for day in range(500):
        clock.travel_to(start + timedelta(days=day))
        folder.new_path(folder.DAILY).touch()
        folder.rotate()

    months = [f"2025{month:02}01" for month in range(6, 13)] + [f"2026{month:02}01" for month in range(1, 6)]
    days = [f"202605{day:02}" for day in range(2, 16)]
    assert sorted(path.name[:8] for path in (home / "backups").iterdir()) == ["20250101", *months, *days]
