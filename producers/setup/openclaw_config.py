"""What openclaw's configuration needs, as changes that keep whatever the user already has."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shared.services.openclaw.route import found_at

SECTIONS = ("plugins", "channels", "tools", "agents")

Key = tuple[str, ...]

_WHATSAPP = ("channels", "whatsapp")
_PROFILES_WITHOUT_MESSAGES = ("coding", "minimal")


@dataclass(frozen=True)
class Wanted:
    chat: str
    owner: str | None
    home: Path
    command: Path
    plugin_folder: Path
    launcher_folder: Path


def _listed(config: object, *key: str) -> list[object]:
    found = found_at(config, *key)
    return found if isinstance(found, list) else []


def _adding(config: object, key: Key, *items: object) -> dict[Key, object]:
    return {key: list(dict.fromkeys([*_listed(config, *key), *items]))}


def _plugin(config: object, wanted: Wanted) -> dict[Key, object]:
    entry = ("plugins", "entries", "pm")
    settings = {"command": [str(wanted.command)], "home": str(wanted.home), "chat": wanted.chat, "owner": wanted.owner}
    needs = _adding(config, ("plugins", "load", "paths"), str(wanted.plugin_folder)) | {(*entry, "enabled"): True}
    if _listed(config, "plugins", "allow"):
        needs |= _adding(config, ("plugins", "allow"), "pm")
    return needs | {(*entry, "config", name): value for name, value in settings.items()}


def _in_force(config: object, name: str) -> Key:
    """The default account's own value, where it has one, hides the channel's."""
    own = (*_WHATSAPP, "accounts", "default", name)
    return own if found_at(config, *own) is not None else (*_WHATSAPP, name)


def _access(config: object, wanted: Wanted) -> dict[Key, object]:
    direct, in_groups, groups = (_in_force(config, name) for name in ("allowFrom", "groupAllowFrom", "groups"))
    numbers = [chat for chat in (wanted.owner, wanted.chat) if chat and chat.startswith("+")]
    needs = _adding(config, direct, *numbers) if numbers else {}
    if wanted.chat.startswith("+") or wanted.owner is None:
        return needs
    senders = _listed(config, *in_groups) or _listed(config, *direct)  # the fallback that openclaw applies
    needs[in_groups] = list(dict.fromkeys([*senders, wanted.owner]))
    if not found_at(config, *groups) and (senders or found_at(config, *_in_force(config, "groupPolicy")) == "open"):
        needs[*groups, "*"] = {}  # naming one group would shut out the others
    needs[*groups, wanted.chat, "requireMention"] = False
    if found_at(config, *(silence := ("agents", "defaults", "silentReply", "group"))) is None:
        needs[silence] = "allow"  # or openclaw's model must answer everything else the owner says there
    return needs


def _tools(config: object, wanted: Wanted) -> dict[Key, object]:
    needs = _adding(config, ("tools", "exec", "pathPrepend"), str(wanted.launcher_folder))
    # Keeps Schwab's token out of reach of the agent's file tools. Without it, openclaw also refuses HTML attachments.
    needs["tools", "fs", "workspaceOnly"] = True
    if _listed(config, "tools", "allow"):
        needs |= _adding(config, ("tools", "allow"), "message")
    elif found_at(config, "tools", "profile") in _PROFILES_WITHOUT_MESSAGES:
        needs |= _adding(config, ("tools", "alsoAllow"), "message")
    return needs


def changes(config: object, wanted: Wanted) -> dict[Key, object]:
    needs = _plugin(config, wanted) | _access(config, wanted) | _tools(config, wanted)
    return {key: value for key, value in needs.items() if found_at(config, *key) != value}


def as_lines(values: Mapping[Key, object]) -> list[str]:
    return [f"{'.'.join(key)} = {json.dumps(value)}" for key, value in values.items() if value is not None]


def as_patch(values: Mapping[Key, object]) -> dict[str, Any]:
    patch: dict[str, Any] = {}
    for (*parents, name), value in values.items():
        section = patch
        for parent in parents:
            section = section.setdefault(parent, {})
        section[name] = value
    return patch
