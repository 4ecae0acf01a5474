"""yfinance's request layer: its browser session, cookie, crumb and consent form.

`Ticker` is left out. It costs five requests where two do, keeps answers in memory for ever,
and gives an outage the same empty frame as an unknown symbol.
"""

import logging
import shutil
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlsplit

import yfinance
from curl_cffi import requests
from filelock import FileLock
from yfinance.cache import get_cookie_cache
from yfinance.data import YfData
from yfinance.exceptions import YFRateLimitError

from shared.deadline import within
from shared.errors import DeadlineExceeded, MarketUnavailable
from shared.services.yahoo.failures import NotFound, RateLimited, Unresponsive
from shared.settings import home, settings

DEADLINE_SECONDS = 6.0  # for the cookie, the crumb and the request together
HOST = "https://query2.finance.yahoo.com"

log = logging.getLogger(__name__)
logging.getLogger("yfinance").addHandler(logging.NullHandler())  # or its warnings reach the terminal
_ends_at: ContextVar[float] = ContextVar("ends_at")


class _Session(requests.Session):  # type: ignore[type-arg]
    def request(self, method: Any, url: str, *arguments: Any, **options: Any) -> Any:
        parts = urlsplit(url)
        if base := settings().yahoo_url:
            url = base + parts._replace(scheme="", netloc="").geturl()
        # An abandoned call must end too, because it may hold yfinance's lock on the cookie.
        if (left := _ends_at.get() - time.monotonic()) < 0.01:
            raise DeadlineExceeded
        options["timeout"] = left
        response = super().request(method, url, *arguments, **options)
        # yfinance would take this for a bad cookie, and hold up every thread while it got another.
        if response.status_code == 404 and "/finance/" in parts.path and '"Not Found"' in response.text:
            raise NotFound(response.text)
        return response


def _with_cookie_file(use: Callable[[], bool]) -> bool:
    """Processes take turns at yfinance's cache, and one that cannot be read is thrown away."""
    folder = home() / "yfinance"
    with FileLock(home() / "yfinance.lock", timeout=DEADLINE_SECONDS):
        folder.mkdir(mode=0o700, exist_ok=True)
        yfinance.set_tz_cache_location(str(folder))
        cookies = get_cookie_cache()
        cookies.__init__()  # it would hold on to a file that another process has since thrown away
        try:
            return use()
        except Exception as error:
            log.warning("Discarding yfinance's unreadable cache (%s)", type(error).__name__)
            shutil.rmtree(folder, ignore_errors=True)
            return False
        finally:
            if cookies.db is not None:
                cookies.db.close()


class _Requests(YfData):  # type: ignore[misc]
    def _load_cookie_curlCffi(self) -> bool:
        return _with_cookie_file(super()._load_cookie_curlCffi)

    def _save_cookie_curlCffi(self) -> bool:
        self._cookie = True  # saved or not; otherwise it is fetched again before every request
        return _with_cookie_file(super()._save_cookie_curlCffi)


_requests = _Requests(session=_Session(impersonate="chrome"))


def get_json(path: str, parameters: dict[str, str | int]) -> Any:
    """Raises NotFound, or a MarketUnavailable that says why."""
    started = time.monotonic()

    def ask() -> Any:
        _ends_at.set(started + DEADLINE_SECONDS)
        return _requests.get_raw_json(HOST + path, params=parameters)

    try:
        return within(DEADLINE_SECONDS, ask)
    except NotFound:
        raise
    except YFRateLimitError:
        raise RateLimited("Yahoo is limiting our requests") from None
    except Exception as error:  # yfinance and curl raise many kinds, and none may stop an opinion
        if time.monotonic() - started > DEADLINE_SECONDS / 2:
            raise Unresponsive("Yahoo did not answer in time") from None
        if isinstance(error, requests.exceptions.HTTPError) and error.response is not None:
            raise MarketUnavailable(f"Yahoo answered HTTP {error.response.status_code}") from None
        problem = "sent something unreadable" if isinstance(error, ValueError) else "could not be reached"
        raise MarketUnavailable(f"Yahoo {problem} ({type(error).__name__})") from None
