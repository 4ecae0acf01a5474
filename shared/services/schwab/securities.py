"""Schwab's instruments, and its units, in our terms."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from shared.portfolio.instruments import classify
from shared.portfolio.positions import DEBT, AssetClass, Instrument
from shared.portfolio.symbols import canonical_symbol
from shared.services.schwab.payloads import Security, plain

_CLASSES = {
    "EQUITY": AssetClass.STOCK,
    "COLLECTIVE_INVESTMENT": AssetClass.ETF,
    "MUTUAL_FUND": AssetClass.MUTUAL_FUND,
    "OPTION": AssetClass.OPTION,
    "FIXED_INCOME": AssetClass.BOND,
    "CASH_EQUIVALENT": AssetClass.CASH,
    "CURRENCY": AssetClass.CASH,
}
# No bond trades at five times its face value, and hardly any under half a cent on the dollar.
_MOST_PER_FACE_DOLLAR = 5


def _day(timestamp: str | None) -> date | None:
    try:
        return date.fromisoformat((timestamp or "")[:10])
    except ValueError:
        return None


def instrument_of(security: Security) -> Instrument:
    stated = _CLASSES.get(security.asset_type or "", AssetClass.OTHER)
    ends = _day(security.maturity_date or security.expiration_date)
    instrument = classify(security.identifier, stated, security.description, ends)
    if security.type == "US_TREASURY_BILL":
        return replace(instrument, asset_class=AssetClass.TREASURY_BILL)
    if instrument.asset_class is AssetClass.OPTION and security.underlying_symbol:
        return replace(instrument, underlying=canonical_symbol(security.underlying_symbol))
    return instrument


def in_our_units(instrument: Instrument, quantity: Decimal, *worth: Decimal | None) -> Decimal:
    """Schwab counts bonds in thousands of face dollars, unless what they are `worth` shows that it did not."""
    if instrument.asset_class not in DEBT:
        return quantity
    dollars = max((abs(amount) for amount in worth if amount), default=None)
    is_face_already = dollars is not None and dollars < abs(quantity) * _MOST_PER_FACE_DOLLAR
    return quantity if is_face_already else plain(quantity * 1000)
