"""The only way out to Schwab. Its tokens can trade, so this is what makes the product read-only."""

import re
from functools import cache

import httpx2

from shared.errors import RequestRefused
from shared.settings import settings

ORIGIN = "https://api.schwabapi.com"
TOKEN_PATH = "/v1/oauth/token"

_certificates = cache(httpx2.create_ssl_context)  # reading them takes longer than the rest of a quiet sync

_ALLOWED_PATHS = {
    "GET": re.compile(r"/trader/v1/accounts(/accountNumbers|/[0-9A-Za-z_-]+/transactions)?"),
    "POST": re.compile(TOKEN_PATH),
}


def _is_allowed(request: httpx2.Request) -> bool:
    # The path as it goes on the wire, so that no escape can mean one thing here and another there.
    path = request.url.raw_path.decode("ascii").partition("?")[0]
    allowed = _ALLOWED_PATHS.get(request.method)
    origin = f"{request.url.scheme}://{request.url.netloc.decode('ascii')}"
    return origin == ORIGIN and allowed is not None and allowed.fullmatch(path) is not None


class ReadOnlyTransport(httpx2.BaseTransport):
    def __init__(self) -> None:
        self._destination = httpx2.URL(settings().schwab_url or ORIGIN)
        self._network = httpx2.HTTPTransport(verify=_certificates())

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if not _is_allowed(request):
            # The address holds an account's hash, so it stays out of the error.
            raise RequestRefused(f"A {request.method} request to Schwab was stopped: this product only reads accounts.")
        destination = self._destination
        request.url = request.url.copy_with(scheme=destination.scheme, host=destination.host, port=destination.port)
        request.headers["Host"] = destination.netloc.decode("ascii")
        return self._network.handle_request(request)

    def close(self) -> None:
        self._network.close()
