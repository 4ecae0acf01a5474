"""What is held, as last confirmed."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection, Row, select

from shared.portfolio.positions import Account, Portfolio, Position
from shared.portfolio.totals import portfolio_of
from shared.store.packing import unpack_instrument, unpack_number
from shared.store.tables.portfolio import accounts


def account_from(row: Row[Any]) -> Account:
    positions = tuple(
        Position(unpack_instrument(instrument), Decimal(quantity), unpack_number(value), unpack_number(cost))
        for (instrument, quantity, cost), value in zip(row.holdings, row.market_values, strict=True)
    )
    return Account(row.key, row.nickname, row.as_of, positions, row.cash, row.total_value)


def load(db: Connection) -> Portfolio | None:
    return portfolio_of([account_from(row) for row in db.execute(accounts.select().order_by(accounts.c.key))])


def transactions_read_through(db: Connection) -> dict[str, datetime]:
    """By the key that the API gives each account."""
    read = select(accounts.c.api_key, accounts.c.read_through).where(accounts.c.read_through.is_not(None))
    return {row.api_key: row.read_through for row in db.execute(read)}
