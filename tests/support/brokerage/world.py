"""The true state of a simulated brokerage, and the lags with which its window follows."""

import itertools
import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from tests.support.brokerage import activity
from tests.support.brokerage.books import ZERO, Account, Books, Security, cents
from tests.support.brokerage.truth import Episode
from tests.support.brokerage.window import Window

TIMINGS = {"together": 10, "late": 4, "early": 3, "staggered": 2, "reissued": 1}
LATEST = 4  # syncs by which a transaction can trail its position
SHARES = ("EQUITY", "COLLECTIVE_INVESTMENT", "MUTUAL_FUND")
MONEY_FUND = "SWVXX"


def is_reserve(security):
    return security.symbol == MONEY_FUND or security.symbol.startswith("912797")


class World:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.books = Books()
        self.window = Window()
        self.sync = 0
        self.now = datetime(2026, 3, 2, 15, tzinfo=UTC)
        self.gap = timedelta(hours=1)  # since the last sync
        self.episodes, self.open = [], []
        self.underlyings = {}  # option -> stock
        self.next_sync = []  # what the user has yet to do
        self._serial = itertools.count(1)

    def serial(self):
        return next(self._serial)

    def between(self, low, high, places=4):
        return Decimal(f"{self.random.uniform(float(low), float(high)):.{places}f}")

    def moment(self, timing="together"):
        """Since the last sync. What lags happened within the hour: no broker is weeks behind."""
        span = self.gap if timing == "together" else timedelta(hours=1)
        return self.now - timedelta(seconds=self.random.randrange(300, int(span.total_seconds()) - 60))

    def timing(self):
        return self.random.choices(list(TIMINGS), list(TIMINGS.values()))[0]

    def account(self):
        return self.random.choice(list(self.books.accounts))

    def open_account(self, cash):
        number = f"{self.random.randrange(10_000, 99_999)}{101 * (len(self.books.accounts) + 1)}"
        for books in (self.books, self.window.books):
            books.accounts[number] = Account(number, cash)
        return number

    def issue(self, asset_type="EQUITY", price=None, symbol=None, name=None, maturity=None):
        serial = self.serial()
        symbol = symbol or "".join("BCDFGHJKLM"[int(digit)] for digit in f"{serial:03}") + ("", "/B")[serial % 7 == 0]
        security = Security(symbol, asset_type, name or f"{symbol} HOLDINGS", maturity)
        self.books.prices[symbol] = self.window.books.prices[symbol] = price or self.between(15, 400, 2)
        return security

    def price(self, security):
        return self.books.prices[security.symbol]

    def holdings(self, security):
        return [self.books.holding(number, security) for number in self.books.holders(security)]

    def quantity(self, security):
        return sum((holding.quantity for holding in self.holdings(security)), ZERO)

    def average_cost(self, security):
        costs, quantity = [holding.cost for holding in self.holdings(security)], self.quantity(security)
        return sum(costs) / quantity if quantity and None not in costs else None

    def held(self):
        return list(
            dict.fromkeys(security for account in self.books.accounts.values() for security in account.holdings)
        )

    def is_free(self, symbol):
        return not any(symbol in episode.symbols for episode in self.open)

    def pick(self, types=SHARES, *, long_only=False):
        """A holding that nothing else is happening to."""
        soon = (self.now + timedelta(days=2)).date()
        choices = [
            security
            for security in self.held()
            if security.asset_type in types
            and self.is_free(security.symbol)
            and not is_reserve(security)
            and not (security.maturity and security.maturity <= soon)
            and not (long_only and self.quantity(security) < 0)
        ]
        return self.random.choice(choices) if choices else None

    def begin(self, name, security, **facts):
        episode = Episode(name, security.symbol, self.sync, shown_by=self.sync, before=self.quantity(security), **facts)
        episode.totals.append(self.window.total())
        self.episodes.append(episode)
        self.open.append(episode)
        return episode

    def happen(self, entries):
        self.books.settle(entries)
        return entries

    def fill(self, episode, at, account, security, quantity):
        price, cost = cents(self.price(security) * self.between(0.997, 1.003)), self.average_cost(security)
        fee = self.random.choice([ZERO, ZERO, Decimal("0.65")])
        entries = self.happen(activity.fill(self.books, at, account, security, quantity, price, self.serial(), fee=fee))
        if cost and (new_cost := self.average_cost(security)):
            episode.cost_move += abs(new_cost / cost - 1)
        episode.fills += entries
        episode.after = self.quantity(security)
        episode.unit_value = self.price(security) * security.multiplier
        return entries

    def show(self, episode, entries, timing):
        """Schedule entries for the window, and return by how many syncs their positions lag."""
        lag = self.random.randint(1, 2) if timing == "early" else 0
        late = self.random.randint(1, LATEST) if timing in ("late", "reissued") else 0
        self.window.settle(self.sync + lag, entries)
        # Rows of one instant are one action, and are posted together.
        delays = {entry.at: self.random.randint(0, 3) if timing == "staggered" else late for entry in entries}
        for entry in entries:
            if entry.listed and timing != "never":
                if timing == "reissued":  # withdrawn, and posted again under another id
                    self.window.list(self.sync, entry, withdrawn=self.sync + self.random.randint(1, late))
                self.window.list(self.sync + delays[entry.at], entry)
        if episode:
            episode.plain &= timing == "together"
            episode.listed &= timing != "never"
            episode.shown_by = max(episode.shown_by, self.sync + max(lag, *delays.values()))
        return lag
