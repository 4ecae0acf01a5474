"""The instrument that a row names."""

import re
from functools import lru_cache

from shared.portfolio.instruments import classify
from shared.portfolio.positions import AssetClass, Instrument
from shared.portfolio.symbols import canonical_symbol
from shared.services.exports.sheet import EXPORT_AGAIN, Record, keyword

NO_NUMBER = "NO NUMBER"  # Schwab's symbol for what has none

_CLASSES = {
    "equity": AssetClass.STOCK,
    "etfsclosedendfunds": AssetClass.ETF,
    "mutualfund": AssetClass.MUTUAL_FUND,
    "fixedincome": AssetClass.BOND,
    "option": AssetClass.OPTION,
    "cashandmoneymarket": AssetClass.CASH,
}
_NO_SYMBOL = {"", "-", "--", "N/A", NO_NUMBER}
_SYMBOL = re.compile(r"[$^/]?[A-Z0-9](?:[A-Z0-9 ./:+=_-]{0,30}[A-Z0-9+=/])?")
_AS_A_NUMBER = re.compile(r"[0-9][0-9.,]{0,20}E\+[0-9]+|[0-9][0-9., ]*[., ][0-9]+")
_CUSIP_LENGTH = 9
_MAX_NAME_LENGTH = 200


def _has_its_check_digit(cusip: str) -> bool:
    products = (int(digit) * (1 + place % 2) for place, digit in enumerate(cusip))
    return sum(sum(divmod(product, 10)) for product in products) % 10 == 0


@lru_cache(maxsize=4096)
def _instrument(cell: str, asset_type: str, description: str) -> Instrument:
    symbol = canonical_symbol(cell)
    # A spreadsheet drops an all-digit CUSIP's leading zeros, and takes one with an E for a power of ten.
    shortened = symbol.isdecimal() and len(symbol) < _CUSIP_LENGTH
    if shortened and _has_its_check_digit(symbol.zfill(_CUSIP_LENGTH)):
        symbol = symbol.zfill(_CUSIP_LENGTH)
    elif shortened or (len(symbol) < _MAX_NAME_LENGTH and _AS_A_NUMBER.fullmatch(symbol)):
        raise ValueError("is a CUSIP that a spreadsheet has turned into a number")
    if not _SYMBOL.fullmatch(symbol):
        raise ValueError("is not a ticker, a CUSIP or an option")
    name = None if description in _NO_SYMBOL else description[:_MAX_NAME_LENGTH]
    return classify(symbol, _CLASSES.get(keyword(asset_type), AssetClass.OTHER), name)


def instrument_of(record: Record) -> Instrument | None:
    if record["symbol"].upper() in _NO_SYMBOL:
        return None
    try:
        return _instrument(record["symbol"], record["asset type"], record["description"])
    except ValueError as problem:
        raise record.refusal("symbol", f"{problem}. {EXPORT_AGAIN}") from None
