import os
import sys
from importlib.resources import files

import honcho.manager
import typer
from honcho.environ import parse_procfile
from honcho.printer import Printer

from shared.errors import BadInput
from shared.settings import home, settings

KILL_AFTER_SECONDS = 12  # honcho's own 5 s would cut short a worker that is finishing its job


def command() -> None:
    """Run the Procfile's workers until stopped. When one dies, all stop: let systemd or compose restart it."""
    if settings().redis_url is None:
        raise BadInput("`pm-cli up` needs PM_REDIS_URL. Without it there is nothing to start.")
    honcho.manager.KILL_WAIT = KILL_AFTER_SECONDS
    manager = honcho.manager.Manager(Printer(sys.stdout, colour=sys.stdout.isatty()))
    # glibc would give each thread a heap of its own, each with its own high-water mark.
    environment = {"MALLOC_ARENA_MAX": "1", **os.environ, "PM_PYTHON": sys.executable, "PM_HOME": str(home())}
    for name, line in parse_procfile((files("workers") / "Procfile").read_text()).processes.items():
        manager.add_process(name, line, env=environment)
    manager.loop()
    raise typer.Exit(0 if manager.returncode in (0, 130, 143) else 1)
