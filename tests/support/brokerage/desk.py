"""Plain verbs for setting up and changing accounts in a test."""

import functools
import itertools
import threading
from decimal import Decimal

from shared import clock
from tests.support.brokerage import activity, shapes
from tests.support.brokerage.books import Account, Books, Holding, Security, cents


def _exact(number):
    return Decimal(str(number))


def _locked(method):
    @functools.wraps(method)
    def run(self, *arguments, **options):
        with self.lock:
            return method(self, *arguments, **options)

    return run


class Desk:
    """`account=None` is the first account, opened if need be. Bonds go by face dollars and a price per 100.

    Verbs that leave transactions return them, and take `at=` to date them and `listed=False` to hold them back
    until `list_transactions` is given them.
    """

    def __init__(self):
        self.lock = threading.RLock()
        self.books = Books()
        self.transactions = []  # as the API serves them
        self._securities = {}
        self._ids = itertools.count(90_000_000_001)

    @_locked
    def open_account(self, number="12345678", cash=10_000):
        """Opening it again sets its cash."""
        self.books.accounts.setdefault(number, Account(number, 0)).cash = _exact(cash)
        return number

    @_locked
    def set_price(self, symbol, price):
        self.books.prices[symbol] = _exact(price)

    @_locked
    def hold(self, symbol, quantity, price, cost=None, account=None, **description):
        """Set a position, with no transaction and no cash moved.

        `cost` is the average price paid: `price` by default, and 0 for unknown. `description` is any of
        asset_type (EQUITY, COLLECTIVE_INVESTMENT, OPTION, FIXED_INCOME, MUTUAL_FUND...), name and maturity.
        """
        security, quantity = self._priced(symbol, price, description), _exact(quantity)
        holdings = self.books.accounts[self._number(account)].holdings
        holdings.pop(security, None)
        if quantity:
            basis = cents(quantity * _exact(price if cost is None else cost) * security.multiplier)
            holdings[security] = Holding(quantity, basis or None)

    @_locked
    def trade(self, symbol, quantity, price, account=None, *, fee=0, at=None, listed=True, **description):
        security = self._priced(symbol, price, description)
        order = (security, _exact(quantity), _exact(price), next(self._ids), None, _exact(fee))
        return self._enter(activity.fill, self._number(account), *order, at=at, listed=listed)

    @_locked
    def reinvest(self, symbol, quantity, price, account=None, **when):
        bought = (self._priced(symbol, price, {}), _exact(quantity), _exact(price))
        return self._enter(activity.reinvestment, self._number(account), *bought, **when)

    @_locked
    def split(self, symbol, new, old=1, **when):
        """split("NVDA", 10) is ten for one, and split("SQQQ", 1, 5) is a reverse split. The price follows."""
        rows = self._enter(activity.split, self._securities[symbol], _exact(new), _exact(old), **when)
        self.books.prices[symbol] *= _exact(old) / _exact(new)
        return rows

    @_locked
    def rename(self, symbol, successor, **when):
        return self._exchange(symbol, successor, 1, "XXXNAME CHANGE", when)

    @_locked
    def merge(self, symbol, successor, ratio, **when):
        return self._exchange(symbol, successor, ratio, "XXXMANDATORY MERGER EFF", when)

    @_locked
    def transfer(self, symbol, quantity, source, target, **when):
        return self._enter(activity.transfer, self._securities[symbol], _exact(quantity), source, target, **when)

    @_locked
    def expire(self, symbol, **when):
        return self._enter(activity.option_removal, self._securities[symbol], "Expiration", **when)

    @_locked
    def mature(self, symbol, **when):
        return self._enter(activity.maturity, self._securities[symbol], **when)

    @_locked
    def deposit(self, amount, account=None, **when):
        number = self._number(account)
        return self._enter(lambda _, at: activity.cash_movement(at, number, _exact(amount)), **when)

    @_locked
    def list_transactions(self, rows):
        self.transactions += rows

    def _number(self, account):
        if account in self.books.accounts:
            return account
        return self.open_account(account) if account else next(iter(self.books.accounts), None) or self.open_account()

    def _priced(self, symbol, price, description):
        self.set_price(symbol, price)
        return self._securities.setdefault(symbol, Security(symbol, **{"name": f"{symbol} INC", **description}))

    def _exchange(self, symbol, successor, ratio, wording, when):
        new = self._priced(successor, self.books.prices[symbol] / _exact(ratio), {})
        return self._enter(activity.exchange, self._securities[symbol], new, _exact(ratio), wording, **when)

    def _enter(self, make, *arguments, at=None, listed=True):
        entries = make(self.books, at or clock.now(), *arguments)
        self.books.settle(entries)
        rows = [shapes.transaction(entry, next(self._ids)) for entry in entries if entry.listed]
        if listed:
            self.list_transactions(rows)
        return rows
