"""Readings written as small ledgers, and a reconciler to feed them to an hour apart."""

import itertools
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from shared.portfolio.instruments import classify
from shared.portfolio.positions import Account, AssetClass, Position
from shared.portfolio.reading import Activity, Reading, Source, Transaction
from shared.portfolio.reconciler.reconcile import reconcile
from shared.portfolio.reconciler.state import State
from shared.preferences import Preferences

START = datetime(2026, 3, 2, 15, tzinfo=UTC)
_keys = itertools.count(1)


def exact(number):
    return None if number is None else Decimal(str(number))


def held(symbol, quantity, price, cost=None, kind=AssetClass.STOCK, name=None):
    """`cost` is of the whole position, and `price` of one unit of its quantity."""
    return Position(classify(symbol, kind, name), exact(quantity), exact(quantity) * exact(price), exact(cost))


def account(*positions, cash=1_000_000, total=None, key="678", nickname=None):
    """Its total adds up unless one is given. The cash is large so that no small trade passes by its worth."""
    stated = exact(cash) + sum(position.market_value for position in positions) if total is None else exact(total)
    return lambda at: Account(key, nickname, at, positions, exact(cash), stated)


def row(symbol, quantity, price=None, activity=Activity.TRADE, *, at, account="678", amount=None):
    if amount is None and price is not None:
        amount = -exact(quantity) * exact(price)
    instrument = symbol and classify(symbol)
    return Transaction(
        str(next(_keys)), account, at, activity, instrument, exact(quantity), exact(price), exact(amount)
    )


class Watcher:
    def __init__(self, *accounts, source=Source.API, rows=()):
        self.state, self.now, self.source, self.listed = State(), START - timedelta(hours=1), source, []
        self.sync(*accounts, rows=rows)

    def row(self, *arguments, **details):
        """Dated between the last reading and the next."""
        return row(*arguments, **{"at": self.now + timedelta(minutes=30), **details})

    def reading(self, *accounts, rows=(), hours=1, source=None):
        """The API goes on listing a row until it is taken out of `listed`."""
        self.now += timedelta(hours=hours)
        seen = tuple(make(self.now) for make in accounts)
        if (source or self.source) is Source.EXPORT:
            return Reading(Source.EXPORT, seen, tuple(rows))
        self.listed += rows
        return Reading(Source.API, seen, tuple(self.listed), {each.key: START - timedelta(days=365) for each in seen})

    def take(self, reading):
        result = reconcile(self.state, reading, Preferences())
        self.state = result.state
        return result

    def sync(self, *accounts, **options):
        """Each change as a line: `NVDA increased 100 125 flagged`."""
        self.result = self.take(self.reading(*accounts, **options))
        self.changes = self.result.changes
        return [
            f"{c.symbol} {c.kind} {c.quantity_before.normalize():f} {c.quantity_after.normalize():f}"
            + " flagged" * c.flagged
            for c in self.changes
        ]

    def quantity(self, symbol):
        return position.quantity if (position := self.state.portfolio.position(symbol)) else 0
