"""Values in JSON columns, by hand: these are read on every command, and building a validator takes longer."""

from datetime import date
from decimal import Decimal
from typing import Any

from shared.portfolio.positions import AssetClass, Instrument


def pack_number(value: Decimal | None) -> str | None:
    return None if value is None else f"{value:f}"


def unpack_number(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def pack_instrument(instrument: Instrument) -> list[str | None]:
    maturity = instrument.maturity.isoformat() if instrument.maturity else None
    return [instrument.symbol, instrument.asset_class.value, instrument.name, maturity, instrument.underlying]


def unpack_instrument(packed: list[Any]) -> Instrument:
    symbol, asset_class, name, maturity, underlying = packed
    return Instrument(symbol, AssetClass(asset_class), name, maturity and date.fromisoformat(maturity), underlying)
