"""One spelling per instrument, Schwab's API's, whoever wrote it."""

import re

from shared.errors import BadInput

_EXPORTED_OPTION = re.compile(r"([A-Z0-9./]{1,6}) (\d\d)/(\d\d)/\d\d(\d\d) (\d+)(?:\.(\d{1,3}))? ([CP])")
_OCC_OPTION = re.compile(r"([A-Z][A-Z0-9]{0,5}?) *(\d{6}[CP]\d{8})")
# A one-letter suffix after a dot is a share class, except for these exchanges (OCDO.L is London).
_SHARE_CLASS = re.compile(r"([A-Z]{1,5})(?:[-/ ]([A-Z])|\.([A-EG-KM-SU]))")
_TICKER = re.compile(r"[$^/]?[A-Z0-9][A-Z0-9./:+=_-]{0,24}")
# Schwab's spelling, which keeps its dollar sign, and everyone else's.
INDEXES = {"$SPX": "^GSPC", "$DJI": "^DJI", "$COMPX": "^IXIC", "$VIX": "^VIX", "$NDX": "^NDX", "$RUT": "^RUT"}


def canonical_symbol(text: str) -> str:
    symbol = " ".join(text.upper().split())
    if found := _EXPORTED_OPTION.fullmatch(symbol):
        root, month, day, year, dollars, cents, side = found.groups()
        strike = f"{int(dollars):05}{(cents or '').ljust(3, '0')}"
        return f"{re.sub('[./]', '', root):<6}{year}{month}{day}{side}{strike}"
    if found := _OCC_OPTION.fullmatch(symbol):
        return f"{found[1]:<6}{found[2]}"
    if found := _SHARE_CLASS.fullmatch(symbol):
        return f"{found[1]}/{found[2] or found[3]}"
    return symbol


def parse_symbol(text: str) -> str:
    """A symbol as a person types it: `nvda`, `$NVDA`, `brk.b`."""
    typed = text.strip().upper()
    symbol = canonical_symbol(typed if typed in INDEXES else typed.removeprefix("$"))
    if not (_TICKER.fullmatch(symbol) or _OCC_OPTION.fullmatch(symbol)):
        raise BadInput(f"{text[:40]!r} is not a symbol. Give one such as NVDA or BRK/B.")
    return symbol
