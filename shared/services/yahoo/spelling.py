"""Schwab's symbols in Yahoo's spelling. yfinance maps nothing, and puts what it is given in the URL's path."""

import re

from shared.portfolio.symbols import INDEXES

_PREFERRED = re.compile(r"([A-Z]{1,5})/PR([A-Z]?)")
_SHARE_CLASS = re.compile(r"([A-Z]{1,5})/([A-Z])")
_AS_IT_IS = re.compile(
    r"[A-Z]{1,6}(-[A-Z]{2,4})?"  # NVDA, BTC-USD
    r"|\^[A-Z0-9]{1,10}"  # ^N225
    r"|[A-Z0-9]{1,12}(-[A-Z]{1,4})?(\.[A-Z]{1,3}|=[XF])"  # OCDO.L, 7203.T, EURUSD=X
)


def yahoo_symbol(symbol: str) -> str | None:
    """None for what is never sent: options, CUSIPs, futures, warrants and sweeps."""
    if found := _PREFERRED.fullmatch(symbol):
        return f"{found[1]}-P{found[2]}"
    if found := _SHARE_CLASS.fullmatch(symbol):
        return f"{found[1]}-{found[2]}"
    return symbol if _AS_IT_IS.fullmatch(symbol) else INDEXES.get(symbol)
