from typing import Annotated, Any

import typer

from producers.cli import output
from producers.setup import answers, first_message, openclaw, schedule
from producers.setup.console import Console
from shared.preferences import parse_value
from shared.settings import Settings, settings


def _setting(name: str, flag: str | None = None) -> Any:
    return typer.Option(flag or f"--{name.replace('_', '-')}", metavar="VALUE", help=f"Sets PM_{name.upper()}.")


def _next_steps() -> None:
    if settings().owner is None:
        output.show("With no PM_OWNER, nobody's chat requests are carried out. Add it with --owner.")
    if settings().schwab_app_key:
        output.show("Next: `pm-cli auth login`, then `pm-cli portfolio sync`.")
    else:
        output.show("Next: `pm-cli portfolio sync --csv FILE`, with a Positions export from Schwab's website.")


def command(
    context: typer.Context,
    whatsapp_target: Annotated[str | None, _setting("whatsapp_target", "--target")] = None,
    owner: Annotated[str | None, _setting("owner")] = None,
    openclaw_url: Annotated[str | None, _setting("openclaw_url")] = None,
    openclaw_token: Annotated[str | None, _setting("openclaw_token")] = None,
    schwab_app_key: Annotated[str | None, _setting("schwab_app_key")] = None,
    schwab_app_secret: Annotated[str | None, _setting("schwab_app_secret")] = None,
    schwab_callback_url: Annotated[str | None, _setting("schwab_callback_url")] = None,
    llm_api_key: Annotated[str | None, _setting("llm_api_key")] = None,
    llm_url: Annotated[str | None, _setting("llm_url")] = None,
    llm_model: Annotated[str | None, _setting("llm_model")] = None,
    redis_url: Annotated[str | None, _setting("redis_url")] = None,
    database_url: Annotated[str | None, _setting("database_url")] = None,
    heartbeat_url: Annotated[str | None, _setting("heartbeat_url")] = None,
    language: Annotated[str | None, typer.Option(metavar="es|en", help="The language of the messages.")] = None,
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="Such as America/Argentina/Buenos_Aires.")
    ] = None,
    cron: Annotated[bool, typer.Option(help="Offer the hourly sync in your crontab.")] = True,
    systemd: Annotated[bool, typer.Option(help="With Redis, offer a user unit for the workers.")] = True,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing, and make every change shown.")] = False,
) -> None:
    """Connect Schwab, the model and WhatsApp. Safe to run again; `none` clears a setting.

    Settings in the environment are saved too, which keeps secrets off the command line.
    """
    console = Console(assume_yes=yes)
    given = {name: value for name, value in context.params.items() if isinstance(value, str)}
    preferences: dict[str, object] = {
        key: parse_value(key, given[key]) for key in given if key in ("language", "timezone")
    }
    values = answers.gather(console, {name: given[name] for name in Settings.model_fields if name in given})
    config = openclaw.read_config()
    if url := openclaw.gateway_url(config):
        values.setdefault("openclaw_url", url)
    answers.save(values)
    answers.choose_preferences(console, preferences)
    chat = values["whatsapp_target"]
    is_reloading = openclaw.connect(console, config, chat)
    if cron:
        schedule.add_to_cron(console)
    if systemd and settings().redis_url:
        schedule.offer_unit(console)
    first_message.send(chat, gateway_is_reloading=is_reloading)
    _next_steps()
