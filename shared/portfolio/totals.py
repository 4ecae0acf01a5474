"""Sums over accounts. A sum with an unknown part is unknown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from shared.portfolio.positions import Account, AssetClass, Portfolio, Position


def known_sum(values: Iterable[Decimal | None]) -> Decimal | None:
    total = Decimal(0)
    for value in values:
        if value is None:
            return None
        total += value
    return total


def combined(parts: Sequence[Position]) -> Position:
    """Several accounts' positions in one instrument, as one."""
    if len(parts) == 1:
        return parts[0]
    return Position(
        next((part.instrument for part in parts if part.instrument.name), parts[0].instrument),
        sum((part.quantity for part in parts), Decimal(0)),
        known_sum(part.market_value for part in parts),
        known_sum(part.cost_basis for part in parts),
    )


def is_cash(position: Position) -> bool:
    return position.instrument.asset_class is AssetClass.CASH


def cash_of(account: Account) -> Decimal | None:
    """The balance and the money-market funds."""
    return known_sum([account.cash, *(held.market_value for held in account.positions if is_cash(held))])


def sum_of_parts(account: Account) -> Decimal | None:
    return known_sum([account.cash, *(held.market_value for held in account.positions)])


def value_of(account: Account) -> Decimal | None:
    """The broker's total where there is one. Failing that, a file that leaves cash out is worth what it lists."""
    if account.total_value is not None:
        return account.total_value
    return known_sum([account.cash or Decimal(0), *(held.market_value for held in account.positions)])


def _largest_first(held: Position) -> tuple[Decimal, str]:
    return -abs(held.market_value or Decimal(0)), held.symbol


def portfolio_of(accounts: Sequence[Account]) -> Portfolio | None:
    if not accounts:
        return None
    parts = defaultdict(list)
    for account in accounts:
        for held in account.positions:
            if not is_cash(held):
                parts[held.symbol].append(held)
    positions = sorted(map(combined, parts.values()), key=_largest_first)
    return Portfolio(
        as_of=max(account.as_of for account in accounts),
        total_value=known_sum(map(value_of, accounts)),
        cash=known_sum(map(cash_of, accounts)),
        positions=tuple(positions),
        accounts=tuple(accounts),
    )
