"""Checks of the outside services. None is billed, and none sends a message."""

from shared import clock
from shared.flows import health
from shared.flows.doctor.finding import Finding, Status, span
from shared.services.schwab.token import login_status
from shared.settings import settings

_LOG_IN = "Run `pm-cli auth login`."


def check_login() -> Finding:
    login, chosen = login_status(), settings()
    credentials = (chosen.schwab_app_key, chosen.schwab_app_secret)
    if not login.linked and not any(credentials):
        return Finding(Status.OFF, "Schwab is not linked, so only exports are read.")
    if not all(credentials):
        fix = "Set both, or run `pm-cli setup`."
        return Finding(Status.PROBLEM, "PM_SCHWAB_APP_KEY or PM_SCHWAB_APP_SECRET is missing.", fix)
    if login.expires_at is None:
        return Finding(Status.WARNING, "The app is set up, and nobody has logged in.", _LOG_IN)
    left = login.expires_at - clock.now()
    if login.expired:
        return Finding(Status.PROBLEM, f"Expired {span(-left)} ago.", _LOG_IN)
    if left <= health.LOGIN_WARNING:
        return Finding(Status.WARNING, f"Expires in {span(left)}.", _LOG_IN)
    return Finding(Status.OK, f"Expires in {span(left)}.")


def _probed(problem: str | None, *, working: str, fix: str) -> Finding:
    return Finding(Status.PROBLEM, problem, fix) if problem else Finding(Status.OK, working)


def check_model() -> Finding:
    if settings().llm_api_key is None:
        return Finding(Status.OFF, "PM_LLM_API_KEY is not set, so opinions come without commentary.")
    from shared.services.model import probe

    fix = "Check PM_LLM_URL and PM_LLM_API_KEY. Until then, opinions come without commentary."
    return _probed(probe(), working="The server is answering.", fix=fix)


def check_yahoo() -> Finding:
    from shared.flows.market import probe

    fix = "Check the network and PM_YAHOO_URL, or wait. Until then, opinions use the broker's facts."
    return _probed(probe(), working="Answering.", fix=fix)


def check_gateway() -> Finding:
    if settings().whatsapp_target is None:
        return Finding(Status.OFF, "PM_WHATSAPP_TARGET is not set, so messages are printed in the terminal.")
    from shared.services.openclaw import probe

    fix = "See `openclaw gateway status`, and check PM_OPENCLAW_URL and PM_OPENCLAW_TOKEN. Messages wait meanwhile."
    return _probed(probe(), working="Ready.", fix=fix)
