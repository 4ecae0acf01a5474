"""Sends WhatsApp messages through openclaw: its gateway's HTTP API where there is a token, else its command."""

from contextlib import closing

from shared.services.openclaw.command import CommandRoute
from shared.services.openclaw.gateway import GatewayRoute
from shared.services.openclaw.route import Route
from shared.settings import settings


def open_route() -> Route:
    url, token = settings().openclaw_url, settings().openclaw_token
    return GatewayRoute(url, token.get_secret_value()) if token else CommandRoute(url)


def probe() -> str | None:
    """What would keep a message from going out now, with its fix. Sends nothing."""
    with closing(open_route()) as route:
        return route.diagnose()
