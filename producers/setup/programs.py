"""The other programs that set-up drives, and how they in turn can find pm-cli."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from shared.errors import PmError

TIMEOUT_SECONDS = 120


def attempt(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    try:
        # Undecodable bytes come back as they went, which keeps somebody's Latin-1 crontab intact.
        return subprocess.run(
            arguments, input=stdin, capture_output=True, errors="surrogateescape", timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise PmError(f"`{' '.join(arguments)}` did not finish. Check it, then run `pm-cli setup` again.") from None


def failure(done: subprocess.CompletedProcess[str]) -> PmError:
    cause = " ".join((done.stderr or done.stdout).split())[:400]
    return PmError(f"`{' '.join(done.args)}` failed ({cause}). Mend that, then run `pm-cli setup` again.")


def run(*arguments: str, stdin: str = "") -> str:
    done = attempt(*arguments, stdin=stdin)
    if done.returncode != 0:
        raise failure(done)
    return done.stdout


def pm_cli() -> Path:
    started_as = Path(sys.argv[0])
    return started_as.absolute() if started_as.name == "pm-cli" else Path(sys.executable).with_name("pm-cli")


def search_path() -> str:
    """Cron and systemd start with a bare PATH, which seldom has `openclaw` or its Node."""
    folders = [str(Path(found).absolute().parent) for name in ("node", "openclaw") if (found := shutil.which(name))]
    return os.pathsep.join(dict.fromkeys([*folders, "/usr/local/bin", "/usr/bin", "/bin"]))
