"""What an option's symbol says about the contract."""

import re
from decimal import Decimal
from typing import NamedTuple

SHARES_PER_CONTRACT = 100
_TERMS = re.compile(r"([A-Z]+)[0-9]? *[0-9]{6}([CP])([0-9]{8})")


class Terms(NamedTuple):
    root: str
    is_put: bool
    strike: Decimal


def option_terms(symbol: str) -> Terms | None:
    found = _TERMS.fullmatch(symbol)
    return Terms(found[1], found[2] == "P", Decimal(found[3]) / 1000) if found else None
