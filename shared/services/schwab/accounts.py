"""One account's reply as an Account. A doubtful reply is passed on as it is: believing it is not decided here."""

from collections import defaultdict
from datetime import datetime
from decimal import Decimal

from shared.portfolio.positions import DEBT, PRICED_PER_SHARE, Account, AssetClass, Instrument, Position
from shared.portfolio.totals import combined
from shared.services.schwab.payloads import Balances, Holding, SecuritiesAccount, plain
from shared.services.schwab.securities import in_our_units, instrument_of

_ZERO = Decimal(0)
_ROUNDING = 1  # dollars


def _implied_cost(row: Holding) -> Decimal | None:
    """Value less open profit, which holds whatever the contract's multiplier or the bond's factor."""
    profits = [profit for profit in (row.long_open_profit_loss, row.short_open_profit_loss) if profit is not None]
    return row.market_value - sum(profits) if profits and row.market_value is not None else None


def _multiplier(row: Holding, instrument: Instrument) -> Decimal | None:
    if instrument.asset_class in PRICED_PER_SHARE:
        return Decimal(1)
    if instrument.asset_class is not AssetClass.OPTION:
        return None
    # Adjusted contracts (GME1) and options on futures (/ES...) need not be for 100.
    is_standard = instrument.symbol[:6].rstrip().isalpha()
    return row.instrument.option_multiplier or (Decimal(100) if is_standard else None)


def _cost(row: Holding, instrument: Instrument, quantity: Decimal) -> Decimal | None:
    if not row.average_price:  # zero is how an unknown basis arrives
        return None
    if multiplier := _multiplier(row, instrument):
        return plain(quantity * abs(row.average_price) * multiplier)
    if (implied := _implied_cost(row)) is None and instrument.asset_class in DEBT:
        return plain(quantity * row.average_price / 100)
    return implied


def _position(row: Holding) -> Position:
    instrument = instrument_of(row.instrument)
    net = (row.long_quantity or _ZERO) - abs(row.short_quantity or _ZERO)
    if row.instrument.asset_type == "FUTURE":
        # Its gains settle in cash every day, so a value here would be exposure and not wealth.
        return Position(instrument, net, None, None)
    quantity = in_our_units(instrument, net, row.market_value, _implied_cost(row))
    return Position(instrument, quantity, row.market_value, _cost(row, instrument, quantity))


def _positions(rows: list[Holding]) -> tuple[Position, ...]:
    by_symbol = defaultdict(list)
    for position in map(_position, rows):
        if position.quantity:
            by_symbol[position.symbol].append(position)
    merged = map(combined, by_symbol.values())
    return tuple(position for position in merged if position.quantity)


def _cash(balances: Balances, positions: tuple[Position, ...]) -> Decimal | None:
    """Schwab does not document which balances overlap, so the reading that adds up to its total wins."""
    if (cash := balances.cash_balance) is None:
        return None
    loan, proceeds = balances.margin_balance or _ZERO, balances.short_balance or _ZERO
    usual = cash + loan + proceeds
    if balances.liquidation_value is None:
        return usual
    implied = balances.liquidation_value - sum(position.market_value or _ZERO for position in positions)
    swept = balances.money_market_fund or _ZERO
    readings = [usual, cash, cash + loan, cash + proceeds, cash - loan + proceeds]
    if positions:  # with none listed, the gap may be a fund that the reply lost
        readings += [usual + swept, usual - swept]
    return next((reading for reading in readings if abs(reading - implied) <= _ROUNDING), usual)


def account_of(reply: SecuritiesAccount, key: str, as_of: datetime) -> Account:
    positions = _positions(reply.positions or [])
    balances = reply.current_balances or Balances()
    return Account(key, None, as_of, positions, _cash(balances, positions), balances.liquidation_value)
