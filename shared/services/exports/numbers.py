"""Numbers in a file. Whether 1,000 is one or a thousand depends on how the rest of the file is written."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache

from shared.errors import BadInput
from shared.numerals import AmbiguousNumber, read_number
from shared.services.exports.sheet import EXPORT_AGAIN, Record

_MISSING = {"", "-", "--", "–", "—", "$-", "n/a", "na", "incomplete"}
_MAX_LENGTH = 40
_LARGEST = Decimal(10) ** 15
_AS_SCHWAB_WRITES = re.compile(r"-?\$?(?:[0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.[0-9]{1,8})?")
_DECORATION = re.compile(r"US\$|USD|[$%]")
_SIGNED = re.compile(r"\((?P<bracketed>.+)\)|[-−](?P<leading>.+)|(?P<trailing>.+)-|\+?(?P<positive>.+)")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]+)?[eE][-+]?[0-9]{1,2}")
_SHAPE = str.maketrans("23456789", "1" * 8)
_OTHER_MARK = {".": ",", ",": "."}


def _unsigned_readings(digits: str) -> dict[str, Decimal]:
    last_mark = digits.rstrip("0123456789eE+-")[-1:]
    try:
        value = Decimal(digits.replace(",", ".")) if _EXPONENT.fullmatch(digits) else read_number(digits)
    except AmbiguousNumber as either:
        return {last_mark: either.as_decimal, _OTHER_MARK[last_mark]: either.as_thousands}
    except BadInput:
        return {}
    if last_mark not in _OTHER_MARK:
        return dict.fromkeys(_OTHER_MARK, value)
    return {last_mark if digits.count(last_mark) == 1 else _OTHER_MARK[last_mark]: value}


@lru_cache(maxsize=4096)
def _readings(cell: str) -> dict[str, Decimal]:
    """What the cell is worth under each decimal mark that it allows."""
    if len(cell) > _MAX_LENGTH or not (signed := _SIGNED.fullmatch(_DECORATION.sub("", cell).strip())):
        return {}
    readings = _unsigned_readings(signed[signed.lastgroup or 0].strip())
    return readings if signed["positive"] else {mark: -value for mark, value in readings.items()}


class Numbers:
    def __init__(self, records: Iterable[Record], columns: Collection[str], *, separator: str) -> None:
        # Only a number's shape shows its mark, and a file has far fewer shapes than numbers.
        cells = {record[column].translate(_SHAPE) for record in records for column in columns}
        marks = {next(iter(readings)) for readings in map(_readings, cells) if len(readings) == 1}
        if not marks and separator == ",":
            marks = {"."}  # nothing suggests that this is not as Schwab wrote it
        self.mark = marks.pop() if len(marks) == 1 else None

    def read(self, record: Record, column: str) -> Decimal | None:
        cell = record[column]
        if not cell or cell.lower().replace(" ", "") in _MISSING:
            return None
        if self.mark == "." and _AS_SCHWAB_WRITES.fullmatch(cell):  # nearly every cell takes this shortcut
            return Decimal(cell.replace("$", "").replace(",", ""))
        readings = _readings(cell)
        values = {readings[self.mark]} if self.mark in readings else set(readings.values())
        if len(values) > 1:
            smaller, larger = (f"{value.normalize():f}" for value in sorted(values, key=abs))
            raise record.refusal(
                column,
                f"is ambiguous: it could be {smaller} or {larger}, as the file does not keep to one decimal mark. "
                + EXPORT_AGAIN,
            )
        if not values or abs(value := values.pop()) >= _LARGEST:
            raise record.refusal(column, f"is not a number. {EXPORT_AGAIN}")
        return value
