"""Yahoo Finance's chart, quote and summary endpoints, with its cookie and crumb."""

import json
import threading
from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from shared import clock
from shared.market import hours
from tests.standins.server import StandIn

LISTED_ON = date(2000, 1, 3)


def _stamp(day, at=hours.OPENS):
    return int(datetime.combine(day, at, hours.NEW_YORK).timestamp())


def _latest_trade():
    now = clock.now()
    return now if hours.is_open(now) else hours.last_close(now)


def _missing(root, description):
    return 404, {root: {"result": None, "error": {"code": "Not Found", "description": description}}}


def _found(root, results):
    return 200, {root: {"result": results, "error": None}}


@dataclass
class Listing:
    """A price holds from its day until the next one given. Prices and dividends are per share of today."""

    symbol: str
    closes: dict
    name: str | None = None
    currency: str = "USD"
    kind: str = "EQUITY"
    sector: str | None = None
    pe: float | None = None
    earnings: date | None = None
    dividends: dict = field(default_factory=dict)
    splits: dict = field(default_factory=dict)
    halted_at: datetime | None = None  # the time of the last trade, which otherwise follows the clock

    @property
    def traded_at(self):
        return self.halted_at or _latest_trade()

    def bars(self, since):
        days, last = sorted(self.closes), hours.market_day(self.traded_at)
        first = max(since, days[0])
        span = (first + timedelta(days=n) for n in range((last - first).days + 1))
        return {d: float(self.closes[days[bisect_right(days, d) - 1]]) for d in span if hours.is_trading_day(d)}

    def fields(self):
        year = list(self.bars(hours.market_day(self.traded_at) - timedelta(days=365)).values())
        year = year or [float(self.closes[min(self.closes)])]
        return {
            "symbol": self.symbol,
            "currency": self.currency,
            "longName": self.name,
            "exchangeTimezoneName": "America/New_York",
            "regularMarketPrice": year[-1],
            "regularMarketTime": int(self.traded_at.timestamp()),
            "regularMarketChangePercent": (year[-1] / year[-2] - 1) * 100 if len(year) > 1 else None,
            "fiftyTwoWeekHigh": max(year),
            "fiftyTwoWeekLow": min(year),
        }

    def chart(self, since):
        bars, last = self.bars(since), hours.market_day(self.traded_at)
        meta = self.fields() | {"instrumentType": self.kind, "chartPreviousClose": next(iter(bars.values()), None)}
        del meta["regularMarketChangePercent"]
        events = {
            "dividends": {day: {"amount": float(paid)} for day, paid in self.dividends.items()},
            "splits": {day: {"numerator": float(ratio), "denominator": 1} for day, ratio in self.splits.items()},
        }
        return {
            "meta": meta,
            "timestamp": [_stamp(day) for day in bars],
            "events": {
                name: {_stamp(day): {"date": _stamp(day), **e} for day, e in dated.items() if since <= day <= last}
                for name, dated in events.items()
            },
            "indicators": {"quote": [{"close": list(bars.values())}]},
        }

    def summary(self):
        earnings = [_stamp(self.earnings, hours.CLOSES)] if self.earnings else []
        return {
            "quoteType": {"quoteType": self.kind, "timeZoneFullName": "America/New_York"},
            "summaryProfile": {"sector": self.sector} if self.sector else {},
            "summaryDetail": {"currency": self.currency, **({"trailingPE": float(self.pe)} if self.pe else {})},
            "calendarEvents": {"earnings": {"earningsDate": earnings, "isEarningsDateEstimate": False}},
        }


class Yahoo(StandIn):
    """Symbols are given in Schwab's spelling. With `recordings`, a folder of real replies is served as well.

    `refuse` maps a part of a path to the (status, body) that it gets instead.
    """

    def __init__(self, recordings=None):
        self.recordings = recordings and Path(recordings)
        self.refuse = {}
        self.crumb = "Xq3kPz.7aBc"
        self._listings = {}
        self._lock = threading.RLock()
        super().__init__()

    @property
    def environment(self):
        return {"PM_YAHOO_URL": self.url}

    @property
    def data_requests(self):
        """Without those for the cookie and the crumb, which a process makes once."""
        return [request for request in self.requests if "/finance/" in request.path]

    def list(self, symbol, price=None, *, closes=None, **details):
        """`price` has always been the price, or with `closes` is the latest. `details` are a Listing's."""
        name = symbol.replace("/", "-")
        with self._lock:
            self._listings[name] = Listing(name, dict(closes or {LISTED_ON: price or 100}), **details)
            if closes and price is not None:
                self.set_price(symbol, price)

    def listing(self, symbol):
        return self._listings[symbol.replace("/", "-")]

    def delist(self, symbol):
        with self._lock:
            del self._listings[symbol.replace("/", "-")]

    def set_price(self, symbol, price):
        """From the latest session on."""
        with self._lock:
            self.listing(symbol).closes[hours.market_day(_latest_trade())] = price

    def pay_dividend(self, symbol, amount):
        with self._lock:
            self.listing(symbol).dividends[hours.market_day(_latest_trade())] = amount

    def split(self, symbol, ratio):
        """In the latest session. As at Yahoo, every earlier price and dividend is restated."""
        with self._lock:
            listing = self.listing(symbol)
            listing.splits[hours.market_day(_latest_trade())] = ratio
            listing.closes = {day: float(close) / float(ratio) for day, close in listing.closes.items()}
            listing.dividends = {day: float(paid) / float(ratio) for day, paid in listing.dividends.items()}

    def halt(self, symbol):
        """The price's time stops following the clock."""
        self.listing(symbol).halted_at = _latest_trade()

    def answer(self, request):
        path, symbol = request.path, request.path.rpartition("/")[2]
        if refusal := next((reply for part, reply in self.refuse.items() if part in path), None):
            return refusal
        if path == "/v1/test/getcrumb":
            return 200, self.crumb
        with self._lock:
            if path == f"/v8/finance/chart/{symbol}":
                return self._chart(symbol, request.query)
            if "/finance/" in path and request.query.get("crumb") != self.crumb:
                return 401, {"finance": {"error": {"code": "Unauthorized", "description": "Invalid Crumb"}}}
            if path == "/v7/finance/quote":
                return _found(
                    "quoteResponse", [row for s in request.query["symbols"].split(",") for row in self._rows(s)]
                )
            if path == f"/v10/finance/quoteSummary/{symbol}":
                return self._summary(symbol, request.query["modules"].split(","))
        return 404, "<html></html>"  # which is also how the real cookie address answers

    def _recorded(self, prefix, symbol, root):
        """The results in the last file by name, such as chart_AAPL.json or chart_AAPL_2025.json."""
        files = sorted(self.recordings.glob(f"{prefix}_*.json")) if self.recordings else []
        named = [path for path in files if path.stem.split("_")[1] == symbol]
        return json.loads(named[-1].read_text())[root]["result"] if named else []

    def _chart(self, symbol, query):
        if listing := self._listings.get(symbol):
            since = datetime.fromtimestamp(int(query["period1"]), hours.NEW_YORK).date()
            return _found("chart", [listing.chart(since)])
        recorded = self._recorded("chart", symbol, "chart")
        return _found("chart", recorded) if recorded else _missing("chart", "No data found, symbol may be delisted")

    def _rows(self, symbol):
        if listing := self._listings.get(symbol):
            return [listing.fields() | {"quoteType": listing.kind}]
        return self._recorded("quote", symbol, "quoteResponse")

    def _summary(self, symbol, wanted):
        listing = self._listings.get(symbol)
        results = [listing.summary()] if listing else self._recorded("quoteSummary", symbol, "quoteSummary")
        if not results:
            return _missing("quoteSummary", f"Quote not found for symbol: {symbol}")
        return _found("quoteSummary", [{name: results[0][name] for name in wanted if name in results[0]}])


@pytest.fixture
def yahoo(configure):
    with Yahoo() as standin:
        configure(yahoo_url=standin.url)
        yield standin
