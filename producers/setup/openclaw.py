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
    shipped = sorted(path for path in source.rglob("*") if path.is_file())
    return {folder / path.relative_to(source): path.read_bytes() for path in shipped}


def _outdated_files(wanted: openclaw_config.Wanted) -> dict[Path, bytes]:
    """Copies, so that they outlast the package's folder. The launcher gives the skills our home."""
    launcher = f'#!/bin/sh\nPM_HOME={shlex.quote(str(wanted.home))} exec {shlex.quote(str(wanted.command))} "$@"\n'
    contents = _copies(_SHIPPED / "plugin", wanted.plugin_folder)
    contents |= _copies(_SHIPPED / "skills", state_folder() / "skills")
    contents[wanted.launcher_folder / "pm-cli"] = launcher.encode()
    return {path: content for path, content in contents.items() if not path.is_file() or path.read_bytes() != content}


def _install(outdated: dict[Path, bytes], link: Path, wanted: openclaw_config.Wanted) -> None:
    # The gateway loads a plugin once, and searches the link's folder only if that was there as it started.
    if not link.parent.is_dir() or any(path.exists() for path in outdated):
        output.show("Afterwards, run `openclaw gateway restart`, or it will not see all of this.")
    for path, content in outdated.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    (wanted.launcher_folder / "pm-cli").chmod(0o700)
    if not link.exists():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)  # one that dangles
        link.symlink_to(wanted.command)


def connect(console: Console, config: object, chat: str) -> bool:
    """True if the configuration changed, after which the gateway takes a moment to reload."""
    if config is None:
        output.show("`openclaw` is not on the PATH, so the plugin and the skills were not installed.", aside=True)
        return False
    if found_at(config, "channels", "whatsapp") is None:
        raise PmError("openclaw has no WhatsApp yet. Run `openclaw channels login --channel whatsapp` first.")
    ours = state_folder().absolute() / "pm-cli"
    wanted = openclaw_config.Wanted(chat, settings().owner, home(), programs.pm_cli(), ours / "plugin", ours / "bin")
    link = Path("~/.local/bin/pm-cli").expanduser()  # a skill is offered only if the gateway finds its command
    outdated, changes = _outdated_files(wanted), openclaw_config.changes(config, wanted)
    before = openclaw_config.as_lines({key: found_at(config, *key) for key in changes})
    after = openclaw_config.as_lines(changes) + [f"file {path}" for path in outdated]
    if not link.exists():
        after.append(f"link {link}")
    if not before and not after:
        output.show("openclaw's configuration is up to date.")
        return False
    if not console.approves("Connect openclaw (it backs up its configuration, and drops its comments):", before, after):
        return False
    _install(outdated, link, wanted)
    if changes:
        patch = json.dumps(openclaw_config.as_patch(changes))
        with output.progress("Changing openclaw's configuration"):
            said = programs.run("openclaw", "config", "patch", "--stdin", stdin=patch)
        output.show(f"openclaw: {said.strip()}")
    return bool(changes)
