"""The `pm-cli` entry point. Only the chosen command's module is imported."""

import importlib
import io
import os
import sys

import typer

from shared import garbage
from shared.errors import PmError

# Each is a module here with an `app` (a group of verbs) or a `command`.
COMMANDS = {
    "portfolio": "Sync with Schwab, and see positions and what changed.",
    "thesis": "Write down why you hold something, and review it later.",
    "market": "Look up a price.",
    "judgment": "Ask for a second opinion, and look back at earlier ones.",
    "prefs": "Read and change preferences.",
    "chat": "Take one WhatsApp message from the openclaw plugin.",
    "demo": "Run the whole product offline on a sample portfolio.",
    "setup": "Connect Schwab, the model and WhatsApp.",
    "auth": "Log in to Schwab, or see how long the login has left.",
    "up": "Run the workers (needs PM_REDIS_URL).",
    "doctor": "Check every part, and say how to fix what is wrong.",
    "parked": "List and retry work that was set aside.",
    "backup": "Save everything to one file.",
    "restore": "Load a backup.",
}


def _application(chosen: str | None) -> typer.Typer:
    app = typer.Typer(
        help="A read-only companion for one Schwab investor.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for name, summary in COMMANDS.items():
        module = importlib.import_module(f"producers.cli.{name}") if name == chosen else None
        if command := getattr(module, "command", None):
            app.command(name, short_help=summary)(command)
        else:
            verbs = module.app if module else typer.Typer()
            app.add_typer(verbs, name=name, help=summary, no_args_is_help=True)
    return app


def _known_failure(error: Exception) -> PmError | None:
    if isinstance(error, PmError):
        return error
    if isinstance(error, OSError):
        return PmError(f"{error}. Check the path, its permissions and the free disk space.")
    from sqlalchemy.exc import DBAPIError

    if isinstance(error, DBAPIError):
        cause = str(error.orig).partition("\n")[0]
        return PmError(f"The database failed: {cause}. Run `pm-cli doctor`.")
    return None


def run(arguments: list[str]) -> int:
    try:
        _application(arguments[0] if arguments else None)(arguments, prog_name="pm-cli")
    except SystemExit as ended:
        return int(ended.code or 0)
    except Exception as error:
        if (failure := _known_failure(error)) is None:
            raise
        print(failure, file=sys.stderr)
        return failure.exit_code
    return 0


def main() -> None:
    os.umask(0o077)
    garbage.collect_rarely()
    for stream in (sys.stdin, sys.stdout):  # cron and openclaw may set no locale
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    sys.exit(run(sys.argv[1:]))
