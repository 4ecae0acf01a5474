"""What kind of thing a symbol is, decided the same way for the API and for exports."""

import re
from datetime import date

from shared.portfolio.positions import AssetClass, Instrument
from shared.portfolio.symbols import canonical_symbol

_OPTION = re.compile(r"(?P<root>[A-Z][A-Z0-9 ]{5})(?P<year>\d\d)(?P<month>\d\d)(?P<day>\d\d)[CP]\d{8}")
_CUSIP = re.compile(r"[0-9A-Z]\d\d[0-9A-Z]{5}\d")
_DUE = re.compile(r"(?:DUE|CD) ?(?P<month>\d\d)/(?P<day>\d\d)/(?:20)?(?P<year>\d\d)(?![\d/])")
_BILL_CUSIP = re.compile(r"91279[4-7][0-9A-Z]{2}\d")  # the Treasury's issuer numbers for bills
_BILL_NAME = re.compile(r"TREAS(?:URY)? BILL|\bT[ -]BILL")
_MONEY_FUND = re.compile(r"[A-Z]{3}XX")  # Nasdaq reserves this ending for money-market funds
_TICKER = re.compile(r"[A-Z]{1,6}(?:/[A-Z]{1,3})?")


def _day(found: re.Match[str] | None) -> date | None:
    try:
        return date(2000 + int(found["year"]), int(found["month"]), int(found["day"])) if found else None
    except ValueError:
        return None


def _is_money_fund(symbol: str, text: str, stated: AssetClass) -> bool:
    if stated is AssetClass.MUTUAL_FUND and "MONEY MARKET" in text:
        return True
    return stated in (AssetClass.MUTUAL_FUND, AssetClass.OTHER) and bool(_MONEY_FUND.fullmatch(symbol))


def classify(
    symbol: str, stated: AssetClass = AssetClass.OTHER, name: str | None = None, maturity: date | None = None
) -> Instrument:
    """Refine the broker's own class, OTHER where it gives none, with what the symbol and the name show."""
    symbol = canonical_symbol(symbol)
    name = " ".join((name or "").split()) or None
    text = (name or "").upper()
    if option := _OPTION.fullmatch(symbol):
        # An adjusted contract's root is the ticker and a digit: GME1.
        return Instrument(symbol, AssetClass.OPTION, name, _day(option), option["root"].rstrip(" 0123456789"))
    if _is_money_fund(symbol, text, stated):
        return Instrument(symbol, AssetClass.CASH, name)
    due = maturity or _day(_DUE.search(text))
    is_bill = bool(_BILL_CUSIP.fullmatch(symbol) or _BILL_NAME.search(text))
    # A stock's old leg in a corporate action has a CUSIP for a symbol too, but never a due date.
    if stated is AssetClass.BOND or (stated is AssetClass.OTHER and _CUSIP.fullmatch(symbol) and (due or is_bill)):
        return Instrument(symbol, AssetClass.TREASURY_BILL if is_bill else AssetClass.BOND, name, due)
    return Instrument(symbol, stated, name, maturity)


def is_untyped_share(instrument: Instrument) -> bool:
    """A stock or a fund, from an export with no Security Type column to say which."""
    return instrument.asset_class is AssetClass.OTHER and bool(_TICKER.fullmatch(instrument.symbol))
