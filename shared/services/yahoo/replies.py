"""Yahoo's JSON as our values. Fields whose unit is known to change, such as `dividendYield`, are never read."""

import math
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from shared.market.data import Fundamentals, Quote, Split
from shared.market.history import Dividend, History
from shared.market.hours import NEW_YORK

Json = dict[str, Any]

DEAD_AFTER = timedelta(days=30)
_DEAD_EXCHANGE = "YHD"  # where Yahoo files what is left of a symbol that no longer trades
_HUNDREDTHS = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ILA": "ILS"}  # pence, cents and agorot


def _number(value: object) -> Decimal | None:
    """Yahoo's numbers are 32-bit floats, good for seven digits. A gap may be null, {} or "Infinity"."""
    if not isinstance(value, int | float) or not math.isfinite(value):
        return None
    return Decimal(f"{value:.7g}")


def _positive(value: object) -> Decimal | None:
    return number if (number := _number(value)) and number > 0 else None


def _money(value: object, currency: str) -> Decimal | None:
    amount = _positive(value)
    return amount.scaleb(-2) if amount and currency in _HUNDREDTHS else amount


def _text(value: object) -> str | None:
    return " ".join(value.split()) or None if isinstance(value, str) else None


def _quote(symbol: str, fields: Json, day_change_pct: Decimal | None) -> Quote | None:
    """A batch's rows and a chart's `meta` name these fields alike."""
    currency, stamp = str(fields.get("currency") or ""), fields.get("regularMarketTime")
    if not currency or not stamp or _DEAD_EXCHANGE in (fields.get("exchange"), fields.get("exchangeName")):
        return None
    if (price := _money(fields.get("regularMarketPrice"), currency)) is None:
        return None
    return Quote(
        symbol,
        price,
        _HUNDREDTHS.get(currency, currency),
        datetime.fromtimestamp(stamp, UTC),
        name=_text(fields.get("longName") or fields.get("shortName")),
        day_change_pct=day_change_pct,
        year_high=_money(fields.get("fiftyTwoWeekHigh"), currency),
        year_low=_money(fields.get("fiftyTwoWeekLow"), currency),
    )


def is_alive(quote: Quote, now: datetime) -> bool:
    return now - quote.at < DEAD_AFTER


def read_quote(symbol: str, row: Json) -> Quote | None:
    return _quote(symbol, row, _number(row.get("regularMarketChangePercent")))


def _day(stamp: int, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(stamp, zone).date()


def _payments(events: Json, zone: ZoneInfo, currency: str) -> dict[date, Decimal]:
    paid = ((_day(event["date"], zone), _money(event["amount"], currency)) for event in events.values())
    return {day: amount for day, amount in paid if amount}


def _in_order(payments: dict[date, Decimal]) -> tuple[Dividend, ...]:
    return tuple(Dividend(day, amount) for day, amount in sorted(payments.items()) if amount)


def _splits(events: Json, zone: ZoneInfo) -> tuple[Split, ...]:
    ratios = {
        _day(event["date"], zone): new / old
        for event in events.values()
        if (new := _positive(event["numerator"])) and (old := _positive(event["denominator"]))
    }
    return tuple(Split(day, ratio) for day, ratio in sorted(ratios.items()))


def read_chart(symbol: str, chart: Json, since: date) -> tuple[Quote, History] | None:
    meta, events = chart["meta"], chart.get("events", {})
    if (quote := _quote(symbol, meta, None)) is None:
        return None
    zone, currency = ZoneInfo(meta["exchangeTimezoneName"]), meta["currency"]
    today = quote.at.astimezone(zone).date()
    bars = zip(chart.get("timestamp", ()), chart["indicators"]["quote"][0].get("close", ()), strict=True)
    past = {day: _money(close, currency) for stamp, close in bars if (day := _day(stamp, zone)) < today}
    closes = {day: close for day, close in sorted(past.items()) if close} | {today: quote.price}

    dividends = _payments(events.get("dividends", {}), zone, currency)
    gains = _payments(events.get("capitalGains", {}), zone, currency)
    # Yahoo often counts a fund's capital gain inside that day's dividend as well.
    income = {day: paid - gains[day] if 0 < gains.get(day, 0) <= paid else paid for day, paid in dividends.items()}
    history = History(
        symbol,
        quote.currency,
        quote.at,
        since,
        tuple(closes),
        tuple(closes.values()),
        _in_order(income),
        tuple(split for split in _splits(events.get("splits", {}), zone) if split.day <= today),
        _in_order(gains),
    )
    # Not `chartPreviousClose`, which is the close before the range starts.
    previous = past[max(past)] if past and history.price_on(today - timedelta(days=1)) else None
    return replace(quote, day_change_pct=previous and (quote.price / previous - 1) * 100), history


def read_fundamentals(modules: Json, now: datetime) -> Fundamentals:
    detail = modules.get("summaryDetail", {})
    earnings = modules.get("calendarEvents", {}).get("earnings", {})
    zone_name = modules.get("quoteType", {}).get("timeZoneFullName")
    zone = ZoneInfo(zone_name) if zone_name else NEW_YORK
    days = sorted({_day(stamp, zone) for stamp in earnings.get("earningsDate", ())})
    return Fundamentals(
        now,
        sector=_text(modules.get("summaryProfile", {}).get("sector")),
        # Yahoo divides pence by pounds in some of London's ratios.
        pe_ratio=None if detail.get("currency") in _HUNDREDTHS else _positive(detail.get("trailingPE")),
        next_earnings=days[0] if days else None,
        earnings_is_estimate=len(days) > 1 or earnings.get("isEarningsDateEstimate") is True,
    )
