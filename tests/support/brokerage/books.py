"""A broker's books. Bonds count face dollars and are priced per 100; options count contracts."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal

ZERO = Decimal(0)


def cents(amount):
    return amount.quantize(Decimal("0.01"))


@dataclass(frozen=True)
class Security:
    symbol: str
    asset_type: str = "EQUITY"  # as the API spells it
    name: str | None = None
    maturity: date | None = None

    @property
    def multiplier(self):
        """Dollars per unit of quantity and of price."""
        return {"OPTION": Decimal(100), "FIXED_INCOME": Decimal("0.01")}.get(self.asset_type, Decimal(1))


@dataclass(frozen=True)
class Holding:
    quantity: Decimal = ZERO
    cost: Decimal | None = ZERO  # of the whole position; None where the broker does not know


@dataclass(frozen=True)
class Entry:
    """One line of activity: what it does to an account, and how the transaction list words it."""

    account: str
    at: datetime
    type: str
    security: Security | None = None
    quantity: Decimal = ZERO
    cash: Decimal = ZERO
    cost: Decimal | None = ZERO  # the change in cost basis
    price: Decimal | None = None
    text: str | None = None
    order_id: int | None = None
    listed_as: str | None = None  # the old leg of a corporate action can go by its CUSIP
    listed: bool = True  # False: it moves cost only, and leaves no transaction


@dataclass
class Account:
    number: str
    cash: Decimal
    holdings: dict = field(default_factory=dict)  # Security -> Holding


class Books:
    def __init__(self):
        self.accounts = {}  # number -> Account
        self.prices = {}  # symbol -> price

    def holding(self, account, security):
        return self.accounts[account].holdings.get(security, Holding())

    def holders(self, security):
        return [number for number, account in self.accounts.items() if security in account.holdings]

    def reprice(self, security, factor):
        self.prices[security.symbol] = round(self.prices[security.symbol] * factor, 4)

    def value(self, security, quantity):
        return cents(quantity * self.prices[security.symbol] * security.multiplier)

    def total(self, account):
        held = self.accounts[account]
        return held.cash + sum(self.value(security, holding.quantity) for security, holding in held.holdings.items())

    def settle(self, entries):
        for entry in entries:
            account = self.accounts[entry.account]
            account.cash += entry.cash
            if entry.security:
                held = account.holdings.pop(entry.security, Holding())
                cost = None if None in (held.cost, entry.cost) else held.cost + entry.cost
                if quantity := held.quantity + entry.quantity:
                    account.holdings[entry.security] = Holding(quantity, cost)
