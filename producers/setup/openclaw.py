"""Installs the plugin and the skills into openclaw. Its configuration is JSON5, so only its own commands touch it."""

import json
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from producers.cli import output
from producers.setup import openclaw_config, programs
from producers.setup.console import Console
from shared.errors import PmError
from shared.services.openclaw.command import state_folder
from shared.services.openclaw.route import found_at
from shared.settings import home, settings

_SHIPPED = Path(str(files("producers"))) / "openclaw"


def _section(name: str) -> object:
    done = programs.attempt("openclaw", "config", "get", name, "--json")
    if done.returncode != 0 and "but unset" in done.stdout:
        return None
    if done.returncode == 0:
        with suppress(ValueError):
            return json.loads(done.stdout)
    raise programs.failure(done)


def read_config() -> dict[str, object] | None:
    """None where there is no `openclaw` to ask."""
    if shutil.which("openclaw") is None:
        return None
    names = ("gateway", *openclaw_config.SECTIONS)
    with output.progress("Reading openclaw's configuration"), ThreadPoolExecutor() as pool:  # each call takes seconds
        return dict(zip(names, pool.map(_section, names), strict=True))


def gateway_url(config: object) -> str | None:
    port = found_at(config, "gateway", "port")
    return f"http://127.0.0.1:{port}" if port else None


def _copies(source: Path, folder: Path) -> dict[Path, bytes]:
    return {
        folder / path.relative_to(source): path.read_bytes() for path in sorted(source.rglob("*")) if path.is_file()
    }


def _install_files(console: Console, wanted: openclaw_config.Wanted) -> bool:
    """Copies, since openclaw distrusts the links that package managers make. The launcher gives skills our home."""
    launcher = wanted.launcher_folder / "pm-cli"
    script = f'#!/bin/sh\nPM_HOME={shlex.quote(str(wanted.home))} exec {shlex.quote(str(wanted.command))} "$@"\n'
    contents = _copies(_SHIPPED / "plugin", wanted.plugin_folder) | _copies(
        _SHIPPED / "skills", state_folder() / "skills"
    )
    contents[launcher] = script.encode()
    stale = [path for path, content in contents.items() if not path.is_file() or path.read_bytes() != content]
    # A skill is offered only if the gateway finds its command, and it always looks here.
    link = Path("~/.local/bin/pm-cli").expanduser()
    links = [] if link.exists() else [link]
    if not stale and not links:
        return True
    if not console.approves("Install the plugin and the skills:", [], [str(path) for path in stale + links]):
        return False
    for path in stale + links:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(wanted.command) if path is link else path.write_bytes(contents[path])
    launcher.chmod(0o700)
    return True


def connect(console: Console, config: object, chat: str) -> bool:
    """True if the configuration changed, after which the gateway takes a moment to reload."""
    if config is None:
        output.show("`openclaw` is not on the PATH, so the plugin and the skills were not installed.", aside=True)
        return False
    if found_at(config, "channels", "whatsapp") is None:
        raise PmError(
            "openclaw has no WhatsApp yet. Run `openclaw channels login --channel whatsapp`, then this again."
        )
    ours = state_folder().absolute() / "pm-cli"
    wanted = openclaw_config.Wanted(chat, settings().owner, home(), programs.pm_cli(), ours / "plugin", ours / "bin")
    if not _install_files(console, wanted):
        return False
    if not (changes := openclaw_config.changes(config, wanted)):
        output.show("openclaw's configuration is up to date.")
        return False
    before = openclaw_config.as_lines({key: found_at(config, *key) for key in changes})
    title = "Change openclaw's configuration (openclaw keeps a backup, and drops the file's comments):"
    if not console.approves(title, before, openclaw_config.as_lines(changes)):
        return False
    with output.progress("Changing openclaw's configuration"):
        said = programs.run(
            "openclaw", "config", "patch", "--stdin", stdin=json.dumps(openclaw_config.as_patch(changes))
        )
    output.show(f"openclaw: {said.strip()}")
    return True
