"""Checks of what is on this machine: settings, files, the database and its backups."""

import difflib
import os
import shlex
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from dotenv import dotenv_values
from sqlalchemy.exc import DBAPIError

from shared import clock
from shared.flows.doctor.finding import Finding, Status, span
from shared.settings import GROUP_JID, Settings, home, settings
from shared.store import database, markers, schema
from shared.store.backup import archive, folder

MIN_FREE_MEGABYTES = 100
BACKUP_OVERDUE = timedelta(days=2)

_FILES_NAMED = 3
_SETTINGS = ["PM_HOME", *(f"PM_{name.upper()}" for name in Settings.model_fields)]


def _misspelt_settings() -> list[str]:
    given = {name.upper() for name in (*os.environ, *dotenv_values(home() / ".env"))}
    return [
        f"{name} is not a setting (is it {close[0]}?)"
        for name in sorted(given.difference(_SETTINGS))
        if name.startswith("PM_") and (close := difflib.get_close_matches(name, _SETTINGS, n=1, cutoff=0.75))
    ]


def check_settings() -> Finding:
    chosen, fix = settings(), f"Correct it in the environment or in {home() / '.env'}."
    if misspelt := _misspelt_settings():
        return Finding(Status.WARNING, f"{'; '.join(misspelt)}.", fix)
    if GROUP_JID.fullmatch(chosen.whatsapp_target or "") and chosen.owner is None:
        return Finding(Status.WARNING, "PM_OWNER is not set, so no request from the chat is carried out.", fix)
    return Finding(Status.OK, f"Valid, with everything in {home()}.")


def _others_may_open(path: Path) -> bool:
    with suppress(FileNotFoundError):  # a scratch file, gone meanwhile
        return not path.is_symlink() and bool(path.stat().st_mode & 0o077)
    return False


def check_file_modes() -> Finding:
    root = home()
    loose = sorted(str(path.relative_to(root)) for path in (root, *root.rglob("*")) if _others_may_open(path))
    if not loose:
        return Finding(Status.OK, "Private to you.")
    more = f" and {len(loose) - _FILES_NAMED} more" if len(loose) > _FILES_NAMED else ""
    fix = f"Run `chmod -R go= {shlex.quote(str(root))}`."
    return Finding(Status.PROBLEM, f"Not private: {', '.join(loose[:_FILES_NAMED])}{more}.", fix)


def check_disk() -> Finding:
    free = shutil.disk_usage(home()).free // 10**6
    if free < MIN_FREE_MEGABYTES:
        return Finding(Status.PROBLEM, f"Only {free} MB free.", f"Free some space on the disk that holds {home()}.")
    return Finding(Status.OK, f"{free:,} MB free.")


def check_database() -> Finding:
    url = database.database_url()
    if "@" in (url.host or ""):  # the driver's error would show the rest of the password
        return Finding(Status.PROBLEM, "PM_DATABASE_URL has an @ in its password.", "Write that @ as %40.")
    is_file = url.drivername == "sqlite"
    try:
        if damage := archive.damage_at(url):
            fix = f"Run `pm-cli restore FILE` with the newest backup in {home() / 'backups'}."
            return Finding(Status.PROBLEM, f"{url.database} is damaged ({damage}).", fix)
        database.engine()
    except DBAPIError as error:
        fix = (
            f"Check the folder and permissions of {url.database}."
            if is_file
            else "Start PostgreSQL, or check PM_DATABASE_URL."
        )
        return Finding(Status.PROBLEM, str(error.orig).partition("\n")[0], fix)
    return Finding(Status.OK, f"{'SQLite' if is_file else 'PostgreSQL'}, in format {schema.REVISIONS[-1]}.")


def check_backup() -> Finding:
    fix = "Run `pm-cli backup`. The daily one is taken when a sync or the workers run."
    with database.reading() as db:
        attempted = markers.get_time(db, "upkeep")
    if (taken := folder.last_taken()) is None:
        return Finding(Status.WARNING, "None found.", fix) if attempted else Finding(Status.OFF, "None yet.")
    age = clock.now() - taken
    if age < BACKUP_OVERDUE:
        return Finding(Status.OK, f"Taken {span(age)} ago.")
    # With no sync and no worker since, nothing has tried to take one.
    failing = attempted is not None and attempted - taken > BACKUP_OVERDUE
    return Finding(Status.PROBLEM if failing else Status.WARNING, f"Taken {span(age)} ago.", fix)
