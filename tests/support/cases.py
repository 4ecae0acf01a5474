"""Small portfolios, trades and market views for the pure core's tests."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from shared.judgment.bundle import prepare
from shared.judgment.case import Case, Markets, Totals, Trade
from shared.judgment.request import Request
from shared.market.data import MarketView, PastPrice, Quote
from shared.messages.voice import Voice
from shared.portfolio.changes import Change
from shared.portfolio.positions import Account, AssetClass, Instrument, Portfolio, Position
from shared.preferences import Preferences
from shared.thesis.context import ThesisContext

NOW = datetime(2026, 6, 10, 18, 5, tzinfo=UTC)


def exact(value):
    return None if value is None else Decimal(str(value))


def voice(language="es", *, amounts=False):
    return Voice(language, ZoneInfo("America/New_York"), NOW, amounts)


def stock(symbol, quantity, price, cost=None, asset_class=AssetClass.STOCK):
    quantity = exact(quantity)
    basis = None if cost is None else quantity * exact(cost)
    return Position(Instrument(symbol, asset_class), quantity, quantity * exact(price), basis)


def portfolio(*positions, cash=0, at=NOW, accounts=None):
    total = exact(cash) + sum(position.market_value for position in positions)
    accounts = accounts or [(positions, cash)]
    held = tuple(
        Account(f"00{n}", f"Account {n}", at, tuple(own), exact(money), None) for n, (own, money) in enumerate(accounts)
    )
    return Portfolio(at, total, exact(cash), positions, held)


def view(symbol, price, *, at=NOW, month_ago=None, year_ago=None, high=None, currency="USD", **details):
    def past(close, days):
        return close and PastPrice(at.date() - timedelta(days=days), exact(close))

    quote = Quote(symbol, exact(price), currency, at, year_high=exact(high))
    return MarketView(quote, past(month_ago, 30), past(year_ago, 365), **details)


def traded(kind, symbol, before, after, *, legs=(), markets=None, thesis=None, **preferences):
    """The brief for the change that took the portfolio from `before` to `after`."""
    was, now = before.position(symbol), after.position(symbol)
    unit_value = (now or was).market_value / (now or was).quantity
    change = Change(
        (now or was).instrument,
        kind,
        NOW,
        was.quantity if was else Decimal(0),
        now.quantity if now else Decimal(0),
        flagged=True,
        legs=tuple(legs),
        unit_value=unit_value,
        unit_cost_before=was and was.cost_basis and was.cost_basis / was.quantity,
        unit_cost_after=now and now.cost_basis and now.cost_basis / now.quantity,
    )
    totals = [Totals(side.as_of, side.total_value, side.cash) for side in (before, after)]
    thesis = thesis or ThesisContext()
    trade = Trade(1, change, thesis, *totals, was.market_value / was.quantity if was else unit_value, grouped=False)
    case = Case(Request(symbol, None), trade, markets or Markets())
    return prepare(case, after, thesis, replace(Preferences(), **preferences), NOW)


def asked(symbol, held, *, idea=None, markets=None, **preferences):
    case = Case(Request(symbol, None, idea), None, markets or Markets())
    return prepare(case, held, ThesisContext(), replace(Preferences(), **preferences), NOW)


def figures(brief, *keys):
    return [fact and round(fact.number, 2) for fact in map(brief.bundle.get, keys)]
