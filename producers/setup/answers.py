"""Gathers the settings and the first preferences, and saves them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from dotenv import dotenv_values, set_key, unset_key
from pydantic import ValidationError
from pydantic_settings import SettingsError

from producers.cli import output
from producers.setup.console import Console
from shared.errors import BadInput
from shared.preferences import parse_value
from shared.settings import E164, Settings, explain, home, settings
from shared.store import prefs
from shared.store.database import reading, writing

CLEAR = "none"


@dataclass(frozen=True)
class Question:
    setting: str
    text: str
    secret: bool = False
    only_with: str | None = None


_QUESTIONS = (
    Question("whatsapp_target", "Chat for the messages: a group's JID, or a number"),
    Question("owner", "Your WhatsApp number, such as +15551234567 (only its requests are carried out)"),
    Question(
        "openclaw_token",
        "Gateway token, from `openclaw gateway auth-token --show` (without it a message takes 10 s, not 0.2 s)",
        secret=True,
    ),
    Question("schwab_app_key", "Schwab app key (empty if you will import exports for now)", secret=True),
    Question("schwab_app_secret", "Schwab app secret", secret=True, only_with="schwab_app_key"),
    Question("schwab_callback_url", "The Schwab app's callback URL", only_with="schwab_app_key"),
    Question("llm_api_key", "Model API key (empty for opinions with figures and no commentary)", secret=True),
    Question("llm_url", "Model URL", only_with="llm_api_key"),
    Question("llm_model", "Model name", only_with="llm_api_key"),
    Question("redis_url", "Redis URL, for workers that stay up (empty: each command does its own work)", secret=True),
)
_PREFERENCES = {"language": "Language of the messages, es or en", "timezone": "Your time zone"}


def _variable(setting: str) -> str:
    return f"PM_{setting.upper()}"


def _default(setting: str) -> str | None:
    default = Settings.model_fields[setting].default
    return default if isinstance(default, str) else None


def _saved() -> dict[str, str]:
    stored = dotenv_values(home() / ".env")
    return {name: value for name in Settings.model_fields if (value := stored.get(_variable(name)))}


def _check(setting: str, value: str) -> None:
    if not value.isprintable():
        raise BadInput(f"{_variable(setting)} must be one line of plain text.")
    try:
        Settings.__pydantic_validator__.validate_assignment(Settings.model_construct(), setting, value)
    except ValidationError as error:
        raise BadInput(f"{explain(error)}.") from None


def _ask(console: Console, question: Question, values: dict[str, str]) -> None:
    name = question.setting
    while (
        answer := console.ask(question.text, values.get(name) or _default(name), secret=question.secret)
    ) is not None:
        try:
            if answer in ("", CLEAR, _default(name)):
                values.pop(name, None)
            else:
                _check(name, answer)
                values[name] = answer
        except BadInput as problem:
            output.show(str(problem), aside=True)
        else:
            if name in values or name != "whatsapp_target":
                return


def gather(console: Console, flags: Mapping[str, str]) -> dict[str, str]:
    """Flags, then answers, then the environment, which cron and openclaw will not inherit, then what is saved."""
    values = _saved()
    if token := os.environ.get("OPENCLAW_GATEWAY_TOKEN"):
        values.setdefault("openclaw_token", token)
    values |= {name: value for name in Settings.model_fields if (value := os.environ.get(_variable(name)))}
    for name, value in flags.items():
        if value in ("", CLEAR):
            values.pop(name, None)
        else:
            _check(name, value)
            values[name] = value
    for question in _QUESTIONS:
        if E164.fullmatch(target := values.get("whatsapp_target", "")):
            values.setdefault("owner", target)
        if question.setting not in flags and (question.only_with is None or question.only_with in values):
            _ask(console, question, values)
    if "whatsapp_target" not in values:
        raise BadInput("Set-up needs a chat to write to. Pass --target with a group JID or an E.164 number.")
    return values


def save(values: Mapping[str, str]) -> None:
    """Other lines of the file stay as they are. This process goes on with the new settings."""
    for name in Settings.model_fields:
        os.environ.pop(_variable(name), None)
    os.environ.update({_variable(name): value for name, value in values.items()})
    try:
        Settings()
    except (ValidationError, SettingsError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else "PM_LLM_EXTRA_BODY must be a JSON object"
        raise BadInput(f"{cause}. Nothing was saved.") from None
    path, saved = home() / ".env", _saved()
    path.touch(mode=0o600)
    path.chmod(0o600)
    changed = [name for name in Settings.model_fields if values.get(name) != saved.get(name)]
    for name in changed:
        if name in values:
            # dotenv expands ${...} even inside single quotes. A nameless variable's default gives the `$` back.
            set_key(path, _variable(name), values[name].replace("${", "${:-$}{"))
        else:
            unset_key(path, _variable(name))
    settings.cache_clear()
    names = ", ".join(map(_variable, changed))
    output.show(f"Updated in {path}: {names}" if changed else f"The settings in {path} are up to date.")


def choose_preferences(console: Console, flags: Mapping[str, object]) -> None:
    with reading() as db:
        current = prefs.load(db)
    chosen = dict(flags)
    for key, question in _PREFERENCES.items():
        while key not in chosen and (answer := console.ask(question, getattr(current, key))):
            try:
                chosen[key] = parse_value(key, answer)
            except BadInput as problem:
                output.show(str(problem), aside=True)
    with writing() as db:
        for key, value in chosen.items():
            prefs.save(db, key, value)
