"""Facts about the price and the market."""

from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

from shared.judgment.bundle.sheet import Sheet, given
from shared.judgment.facts import Input, Key, Origin, Unit
from shared.market.data import Fundamentals, MarketView, PastPrice

# A wider gap between the broker's price and Yahoo's may be a split that only one of them shows yet.
SAME_SHARES_GAP = Decimal("0.15")
SAME_SESSION = timedelta(hours=1)
NEAR_EDGE_PCT = 5
FAR_FROM_HIGH_PCT = 20
LEVEL_WITH_BENCHMARK_POINTS = 2


def quoted_price(view: MarketView | None) -> Input | None:
    if view is None:
        return None
    return given("price", view.quote.price, Unit.PRICE, Origin.YAHOO, view.quote.at, view.quote.currency)


def fresher(broker: Input | None, yahoo: Input | None) -> Input | None:
    if broker and yahoo and yahoo.currency != broker.currency:
        return broker
    return max(filter(None, (yahoo, broker)), key=lambda price: price.at, default=None)


def same_shares(one: Decimal, other: Decimal) -> bool:
    return abs(one - other) <= SAME_SHARES_GAP * abs(other)


def _past(close: PastPrice | None, currency: str) -> Input | None:
    if close is None:
        return None
    noon_in_new_york = datetime.combine(close.day, time(17), UTC)
    return given("past_close", close.close, Unit.PRICE, Origin.YAHOO, noon_in_new_york, currency)


def _add_range(sheet: Sheet, price: Input, view: MarketView) -> None:
    quote = view.quote
    if not quote.year_high:
        return
    top = max(quote.year_high, price.number)
    high = given("year_high", top, Unit.PRICE, Origin.YAHOO, quote.at, quote.currency)
    fall = -(sheet.change(Key.FROM_HIGH, price, high) or Decimal(0))
    if fall <= NEAR_EDGE_PCT:
        place = "near_high"
    elif quote.year_low and (price.number / quote.year_low - 1) * 100 <= NEAR_EDGE_PCT:
        place = "near_low"
    else:
        place = "far_from_high" if fall >= FAR_FROM_HIGH_PCT else "mid_range"
    sheet.compute(Key.RANGE, place, Unit.LABEL, price, high)


def _add_benchmark(sheet: Sheet, own_return: Decimal, price: Input, benchmark: MarketView) -> None:
    year_ago = _past(benchmark.year_ago, benchmark.quote.currency)
    if (its_return := sheet.change(Key.BENCHMARK_YEAR_RETURN, quoted_price(benchmark), year_ago)) is None:
        return
    sheet.state(Key.BENCHMARK, benchmark.quote.symbol, Unit.NAME, Origin.USER, benchmark.quote.at)
    gap = own_return - its_return
    standing = "level" if abs(gap) < LEVEL_WITH_BENCHMARK_POINTS else "ahead" if gap > 0 else "behind"
    sheet.compute(Key.VS_BENCHMARK, standing, Unit.LABEL, price)


def _add_fundamentals(sheet: Sheet, known: Fundamentals, now: datetime) -> None:
    sheet.state(Key.SECTOR, known.sector, Unit.NAME, Origin.YAHOO, known.fetched_at)
    sheet.state(Key.PE_RATIO, known.pe_ratio, Unit.RATIO, Origin.YAHOO, known.fetched_at)
    if known.next_earnings and known.next_earnings >= now.date():
        day = given("day", known.next_earnings, Unit.DATE, Origin.YAHOO, known.fetched_at)
        estimate = given("estimate", "yes", Unit.LABEL, Origin.YAHOO, known.fetched_at)
        sheet.adopt(Key.NEXT_EARNINGS, day, estimate if known.earnings_is_estimate else None)


def add_market(sheet: Sheet, latest: Input, view: MarketView, benchmark: MarketView | None, now: datetime) -> None:
    quote = view.quote
    if latest.currency != quote.currency:
        return  # Yahoo's symbol is some other listing
    sheet.state(Key.QUOTE, quote.symbol, Unit.DETAIL, Origin.YAHOO, quote.at)
    price = latest if same_shares(latest.number, quote.price) else quoted_price(view)
    assert price is not None
    if latest.at - quote.at < SAME_SESSION:
        sheet.state(Key.DAY_RETURN, quote.day_change_pct, Unit.CHANGE, Origin.YAHOO, quote.at)
    sheet.change(Key.MONTH_RETURN, price, _past(view.month_ago, quote.currency))
    year_return = sheet.change(Key.YEAR_RETURN, price, _past(view.year_ago, quote.currency))
    if year_return is not None and benchmark is not None and benchmark.quote.symbol != quote.symbol:
        _add_benchmark(sheet, year_return, price, benchmark)
    _add_range(sheet, price, view)
    if view.year_dividends:
        paid = given("dividends", view.year_dividends, Unit.PRICE, Origin.YAHOO, quote.at, quote.currency)
        sheet.share(Key.DIVIDEND_YIELD, paid, price)
    if view.fundamentals:
        _add_fundamentals(sheet, view.fundamentals, now)
