"""Numbers as people type them, with either language's separators."""

import re
from decimal import Decimal

from shared.errors import BadInput
from shared.preferences import Language

_MAX_LENGTH = 24
_THOUSANDS_MARK = {"es": ".", "en": ","}
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_PLAIN = re.compile(r"[0-9]+|[0-9]*[.,][0-9]+")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


class AmbiguousNumber(BadInput):
    """1.500 is fifteen hundred to some people and one and a half to others."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.as_thousands = Decimal(re.sub("[.,]", "", typed))
        self.as_decimal = Decimal(typed.replace(",", ".")).normalize()
        super().__init__(f"Is {typed} {self.as_thousands:f} or {self.as_decimal:f}? Write it one of those ways.")


def read_number(text: str, language: Language | None = None) -> Decimal:
    """An unsigned number. 1.500 is thousands only among Spanish words, and 1,500 only among English ones."""
    typed = text.strip()
    if len(typed) <= _MAX_LENGTH:
        if found := _EITHER_WAY.fullmatch(typed):
            if language is None or found[1] != _THOUSANDS_MARK[language]:
                raise AmbiguousNumber(typed)
        elif _PLAIN.fullmatch(typed):
            return Decimal(typed.replace(",", "."))
        if found := _GROUPED.fullmatch(typed):
            whole = found[1].replace(found[2], "")
            return Decimal(f"{whole}.{found[3]}" if found[3] else whole)
    raise BadInput(f"{typed[:_MAX_LENGTH]!r} is not a number. Write one such as 150 or 1200.50.")
