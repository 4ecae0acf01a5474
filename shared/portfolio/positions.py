"""What is held. An unknown is None, never zero."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum


class AssetClass(StrEnum):
    STOCK = "stock"
    ETF = "etf"
    MUTUAL_FUND = "mutual_fund"
    OPTION = "option"
    BOND = "bond"
    TREASURY_BILL = "treasury_bill"
    CASH = "cash"  # money-market funds and sweeps
    OTHER = "other"


DEBT = (AssetClass.BOND, AssetClass.TREASURY_BILL)
PRICED_PER_SHARE = (AssetClass.STOCK, AssetClass.ETF, AssetClass.MUTUAL_FUND, AssetClass.CASH)
# Dollars for each unit held, at a quoted price of one: an option is quoted per share, and debt per 100 of face value.
MULTIPLIERS = {
    **dict.fromkeys(PRICED_PER_SHARE, Decimal(1)),
    **dict.fromkeys(DEBT, Decimal("0.01")),
    AssetClass.OPTION: Decimal(100),
}
SUFFIX_LENGTH = 3  # the part of an account number that every source shows


@dataclass(frozen=True)
class Instrument:
    symbol: str  # as `canonical_symbol` spells it; a CUSIP for bonds
    asset_class: AssetClass
    name: str | None = None
    maturity: date | None = None  # of a bond or bill; an option's expiry
    underlying: str | None = None  # of an option


@dataclass(frozen=True)
class Position:
    """Shorts are negative in quantity, value and cost. Bonds count face dollars; options, contracts."""

    instrument: Instrument
    quantity: Decimal
    market_value: Decimal | None
    cost_basis: Decimal | None  # of the whole position

    @property
    def symbol(self) -> str:
        return self.instrument.symbol

    @property
    def unit_value(self) -> Decimal | None:
        return self.market_value / self.quantity if self.market_value is not None and self.quantity else None

    @property
    def unit_cost(self) -> Decimal | None:
        return self.cost_basis / self.quantity if self.cost_basis is not None and self.quantity else None


@dataclass(frozen=True)
class Account:
    key: str  # the account number's last digits, which is all that an export shows
    nickname: str | None
    as_of: datetime
    positions: tuple[Position, ...]  # one per symbol, money-market funds included
    cash: Decimal | None  # the cash balance alone; negative for a margin loan
    total_value: Decimal | None  # as the broker states it


def account_label(account: Account) -> str:
    """What messages call an account: its nickname, or the three digits that Schwab's own pages show."""
    return account.nickname or f"…{account.key[-SUFFIX_LENGTH:]}"


@dataclass(frozen=True)
class Portfolio:
    """All accounts as last confirmed, summed per instrument."""

    as_of: datetime  # of the account read last; each account carries its own
    total_value: Decimal | None
    cash: Decimal | None  # balances and money-market funds
    positions: tuple[Position, ...]  # largest first; Treasury bills included, money-market funds not
    accounts: tuple[Account, ...]

    def position(self, symbol: str) -> Position | None:
        return next((position for position in self.positions if position.symbol == symbol), None)

    @property
    def bills(self) -> list[Position]:
        """The reserve of Treasury bills, soonest first."""
        bills = (held for held in self.positions if held.instrument.asset_class is AssetClass.TREASURY_BILL)
        return sorted(bills, key=lambda bill: bill.instrument.maturity or date.max)

    @property
    def holdings(self) -> list[Position]:
        """Everything but the reserve, largest first."""
        return [held for held in self.positions if held.instrument.asset_class is not AssetClass.TREASURY_BILL]

    def weight_pct(self, value: Decimal | None) -> Decimal | None:
        if value is None or self.total_value is None or self.total_value <= 0:
            return None
        return value * 100 / self.total_value
