"""The three things we ask Yahoo, at one request each. None means that Yahoo has no such symbol."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from urllib.parse import quote as escaped

from shared import clock
from shared.errors import MarketUnavailable
from shared.market.data import Fundamentals, MarketView, Quote
from shared.market.history import LONGEST_CLOSURE, YEAR, History, summarize
from shared.services.yahoo import replies
from shared.services.yahoo.failures import NotFound
from shared.services.yahoo.session import get_json
from shared.services.yahoo.spelling import yahoo_symbol

_EARLIEST = date(1970, 2, 1)  # a range is asked for in Unix time
_MODULES = "summaryProfile,summaryDetail,calendarEvents,quoteType"


@contextmanager
def _expecting_the_known_shape() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, OSError) as error:
        raise MarketUnavailable(f"Yahoo sent something unreadable ({type(error).__name__})") from None


def _in_path(symbol: str) -> str:
    return escaped(yahoo_symbol(symbol) or "", safe="=")


def _chart(symbol: str, since: date) -> tuple[Quote, History] | None:
    # Always up to now: closes are adjusted for every later split, but only those in the range are listed.
    parameters: dict[str, str | int] = {
        "period1": int(datetime.combine(max(since, _EARLIEST) - LONGEST_CLOSURE, time(), UTC).timestamp()),
        "period2": int((clock.now() + timedelta(days=1)).timestamp()),
        "interval": "1d",
        "events": "div,splits,capitalGains",
    }
    try:
        body = get_json(f"/v8/finance/chart/{_in_path(symbol)}", parameters)
    except NotFound:
        return None
    with _expecting_the_known_shape():
        return replies.read_chart(symbol, body["chart"]["result"][0], since)


def history(symbol: str, since: date) -> History | None:
    return chart[1] if (chart := _chart(symbol, since)) else None


def view(symbol: str) -> MarketView | None:
    chart = _chart(symbol, clock.now().date() - YEAR - LONGEST_CLOSURE)
    return summarize(*chart) if chart and replies.is_alive(chart[0], clock.now()) else None


def quotes(symbols: Sequence[str]) -> dict[str, Quote | None]:
    spelled = {symbol: yahoo_symbol(symbol) or "" for symbol in symbols}
    try:
        body = get_json("/v7/finance/quote", {"symbols": ",".join(spelled.values()), "formatted": "false"})
    except NotFound:  # it leaves out the symbols it lacks, so this is about the address
        raise MarketUnavailable("Yahoo answered HTTP 404") from None
    with _expecting_the_known_shape():
        rows = {row["symbol"]: row for row in body["quoteResponse"]["result"]}
        read = {symbol: replies.read_quote(symbol, rows.get(name, {})) for symbol, name in spelled.items()}
    return {symbol: quote if quote and replies.is_alive(quote, clock.now()) else None for symbol, quote in read.items()}


def fundamentals(symbol: str) -> Fundamentals | None:
    try:
        body = get_json(f"/v10/finance/quoteSummary/{_in_path(symbol)}", {"modules": _MODULES, "formatted": "false"})
    except NotFound as missing:
        return Fundamentals(clock.now()) if "No fundamentals data" in str(missing) else None
    with _expecting_the_known_shape():
        return replies.read_fundamentals(body["quoteSummary"]["result"][0], clock.now())
