"""The hourly sync in the user's crontab, and a systemd user unit for the workers."""

import os
import shlex
import shutil
from pathlib import Path

from producers.cli import output
from producers.setup import programs
from producers.setup.console import Console
from shared.settings import home

CRON_TAG = "# pm-cli"
UNIT = "pm-cli.service"


def _cron_line() -> str:
    values = (programs.search_path(), home(), programs.pm_cli(), home() / "cron.log")
    path, folder, command, log = (shlex.quote(str(value)) for value in values)
    sync = f"umask 077; PATH={path} PM_HOME={folder} {command} portfolio sync >{log} 2>&1"
    return "7 * * * * " + sync.replace("%", r"\%") + f" {CRON_TAG}"  # cron reads a bare % as a line end


def _crontab() -> list[str]:
    done = programs.attempt("crontab", "-l")
    # A table that could not be read must not be taken for an empty one, and overwritten.
    if done.returncode != 0 and done.stderr.strip() and "no crontab" not in done.stderr.lower():
        raise programs.failure(done)
    return done.stdout.removesuffix("\n").split("\n") if done.stdout else []


def add_to_cron(console: Console) -> None:
    ours = _cron_line()
    if shutil.which("crontab") is None:
        output.show(f"There is no `crontab` here. Install cron, or have something else run this:\n  {ours}", aside=True)
        return
    before = _crontab()
    after = [ours if line.endswith(CRON_TAG) else line for line in before]
    if ours not in after:
        after.append(ours)
    if after == before:
        output.show("The crontab is up to date.")
    elif console.approves("Sync every hour, from your crontab:", before, after):
        programs.run("crontab", "-", stdin="\n".join(after) + "\n")


def _for_systemd(value: str) -> str:
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _unit() -> str:
    return f"""[Unit]
Description=pm-cli workers
StartLimitIntervalSec=0

[Service]
ExecStart={_for_systemd(str(programs.pm_cli()))} up
Environment={_for_systemd(f"PM_HOME={home()}")} {_for_systemd(f"PATH={programs.search_path()}")}
KillMode=mixed
Restart=always
RestartSec=5

[Install]
WantedBy=default.target
"""


def offer_unit(console: Console) -> None:
    if shutil.which("systemctl") is None:
        output.show("There is no systemd here. Keep `pm-cli up` running some other way.", aside=True)
        return
    path = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser() / "systemd" / "user" / UNIT
    before, after = path.read_text() if path.exists() else "", _unit()
    if before != after:
        if not console.approves(f"Keep the workers running, with {path}:", before.splitlines(), after.splitlines()):
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(after)
    # Also when the unit is unchanged: workers read the settings only as they start.
    for action in (["daemon-reload"], ["enable", UNIT], ["restart", UNIT]):
        programs.run("systemctl", "--user", *action)
    output.show("The workers are started. `loginctl enable-linger` keeps them up after you log out.")
