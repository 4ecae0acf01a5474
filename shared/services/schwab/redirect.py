"""The address that Schwab sends the browser to after a login, as people paste it."""

import re
from urllib.parse import unquote, urlsplit

from shared.settings import settings

_PARAMETER = re.compile(r"(?:^|[?&;\s])(code|state|error)=([^\s&#\"'<>]+)")
_SCHWAB_CODE = re.compile(r"\bC0\.[\w.-]{16}")
_LOOPBACK = ("127.0.0.1", "localhost")


def redirect_parameters(text: str) -> dict[str, str]:
    return {name: unquote(value) for name, value in _PARAMETER.findall(text)}


def looks_like_redirect(text: str) -> bool:
    """Generous, since whatever may hold a login code must be kept from the store and from any model."""
    if _SCHWAB_CODE.search(text):
        return True
    hosts = (urlsplit(settings().schwab_callback_url).hostname or _LOOPBACK[0], *_LOOPBACK)
    return any(host in text.lower() for host in hosts) and bool(redirect_parameters(text))
