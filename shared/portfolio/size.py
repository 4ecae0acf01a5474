"""A trade the user is only thinking about."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from shared.errors import BadInput
from shared.numerals import read_number
from shared.spelling import COUNTS, folded


class Side(StrEnum):
    BUY = "buy"
    SELL = "sell"


class Measure(StrEnum):
    SHARES = "shares"
    DOLLARS = "dollars"
    PERCENT_OF_POSITION = "percent_of_position"
    PERCENT_OF_PORTFOLIO = "percent_of_portfolio"
    ALL = "all"  # the whole position; for a purchase, all the cash


@dataclass(frozen=True)
class Idea:
    side: Side
    measure: Measure
    size: Decimal | None = None  # None with ALL


_OF = r"(?:del?|of)(?: (?:la|mi|mis|las|the|my))?"
_CURRENCY = r"(?:us\$|u\$s|u\$d|usd|\$)"
_FRACTIONS = {"mitad": 2, "half": 2, "tercio": 3, "third": 3, "cuarto": 4, "quarter": 4}
_COUNTS = COUNTS | {"cien": 100, "a hundred": 100, "quinientos": 500}
_SHARES, _DOLLARS = r"acc?ion(?:es)?|shares?|papeles|unidades", rf"dolar(?:es)?|dollars?|bucks|verdes|{_CURRENCY}"
# Matches folded text. Chat also uses it to find the size inside a sentence.
SIZE = (
    rf"(?:(?P<all>tod[oa]s?|all|everything)|(?:(?:la|un|a|one) )?(?P<fraction>{'|'.join(_FRACTIONS)})|"
    rf"(?:(?:el|un) )?(?P<currency>{_CURRENCY} ?)?"
    rf"(?:(?P<number>[0-9.,]*[0-9])|(?P<count>{'|'.join(_COUNTS)})(?= (?:{_SHARES}|{_DOLLARS}|mil|thousand))|(?=mil))"
    r"(?P<thousands> ?(?:k|mil|thousand))?"
    rf"(?: ?(?:(?P<shares>{_SHARES})|(?P<dollars>{_DOLLARS})|(?P<percent>%|por ?ciento|percent)))?)"
    rf"(?: (?:(?P<position>mas|more|(?:{_OF} )?(?:(?:la|mi|my) )?(?:posicion|position))|"
    rf"(?P<portfolio>(?:{_OF} )?(?:(?:la|mi|my) )?(?:cartera|portafolio|portfolio))))?"
)
_LARGEST = Decimal(10) ** 12


def _amount(found: re.Match[str]) -> Decimal:
    if found["fraction"]:
        return round(Decimal(100) / _FRACTIONS[found["fraction"]], 4).normalize() + 0
    if not (digits := found["number"]):
        amount = Decimal(_COUNTS.get(found["count"], 1))
    elif found["thousands"] or not (found["currency"] or found["dollars"] or found["shares"]):
        amount = read_number(digits)
    elif found["shares"]:
        amount = read_number(digits, "en" if found["shares"].startswith("share") else "es")
    else:
        amount = read_number(digits, "es" if "." in digits else "en")  # money has no third decimal
    return amount * 1000 if found["thousands"] else amount


def _measure(side: Side, found: re.Match[str]) -> Measure:
    if found["percent"] or found["fraction"]:
        of_position = found["position"] or (side is Side.SELL and not found["portfolio"])
        return Measure.PERCENT_OF_POSITION if of_position else Measure.PERCENT_OF_PORTFOLIO
    in_dollars = found["currency"] or found["dollars"] or (found["thousands"] and not found["shares"])
    return Measure.DOLLARS if in_dollars else Measure.SHARES


def parse_size(side: Side, text: str) -> Idea:
    """A bare number is shares. A bare percentage is of the position in a sale, of the portfolio in a purchase."""
    words = folded(text)
    found = re.fullmatch(SIZE, words) if 0 < len(words) <= 60 else None
    if not found or (found["currency"] and (found["shares"] or found["percent"])):
        raise BadInput(f"{text[:40]!r} is not a size. Give shares (10), dollars (1500usd), a percentage (5%) or all.")
    if found["all"]:
        return Idea(side, Measure.ALL)
    measure, amount = _measure(side, found), _amount(found)
    capped = measure is Measure.PERCENT_OF_PORTFOLIO or (measure, side) == (Measure.PERCENT_OF_POSITION, Side.SELL)
    limit = 100 if capped else _LARGEST
    if not 0 < amount <= limit:
        raise BadInput(f"{text!r} will not do as a size. Give one above zero and up to {limit:,}.")
    return Idea(side, measure, amount)
