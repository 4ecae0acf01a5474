"""The portfolio as the ledger sees it: what can have a thesis, at prices as people quote them."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from shared.portfolio.positions import MULTIPLIERS, AssetClass, Instrument, Portfolio


@dataclass(frozen=True)
class Holding:
    instrument: Instrument
    as_of: datetime
    price: Decimal | None
    average_cost: Decimal | None
    weight_pct: Decimal | None  # of a short too, as a size


def takes_a_thesis(instrument: Instrument) -> bool:
    return instrument.asset_class not in (AssetClass.CASH, AssetClass.TREASURY_BILL)


def quoted(instrument: Instrument, dollars: Decimal | None, quantity: Decimal = Decimal(1)) -> Decimal | None:
    if not dollars or not quantity:
        return None
    return abs(dollars / quantity) / MULTIPLIERS.get(instrument.asset_class, 1) + 0  # 100, not 1E+2


def holdings_of(portfolio: Portfolio | None) -> dict[str, Holding]:
    """Largest first. Each is as old as the oldest account that holds it."""
    if portfolio is None:
        return {}
    newest_first = sorted(portfolio.accounts, key=lambda account: account.as_of, reverse=True)
    as_of = {position.symbol: account.as_of for account in newest_first for position in account.positions}
    return {
        position.symbol: Holding(
            position.instrument,
            as_of.get(position.symbol, portfolio.as_of),
            quoted(position.instrument, position.market_value, position.quantity),
            quoted(position.instrument, position.cost_basis, position.quantity),
            portfolio.weight_pct(position.market_value and abs(position.market_value)),
        )
        for position in portfolio.positions
        if takes_a_thesis(position.instrument)
    }
