"""Traces each numeral in a delivered message to a fact. It shares no code with the guard or the wording."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any
from zoneinfo import ZoneInfo

NUMERAL = re.compile(r"\d+(?:[.,:]\d+)*")


def untraced_numerals(text: str, facts: list[dict[str, Any]], *, language: str, zone: ZoneInfo) -> list[str]:
    """`facts` are as `judgment history --json` gives them."""
    known = [item for fact in facts for item in (fact, *fact["inputs"])]
    literal = {numeral for item in known for numeral in _as_written(item, zone)}
    values = [value for item in known if (value := _decimal(item["value"])) is not None]
    thousands, point = (".", ",") if language == "es" else (",", ".")

    def is_a_rounded_value(numeral: str) -> bool:
        if (shown := _decimal(numeral.replace(thousands, "").replace(point, "."))) is None:
            return False
        half_a_step = Decimal(5).scaleb(-len(numeral.partition(point)[2]) - 1)
        return any(abs(abs(value) - shown) <= half_a_step for value in values)

    other_scripts = [character for character in text if character.isnumeric() and not character.isdecimal()]
    return other_scripts + [n for n in NUMERAL.findall(text) if n not in literal and not is_a_rounded_value(n)]


def _as_written(item: dict[str, Any], zone: ZoneInfo) -> Iterator[str]:
    at = datetime.fromisoformat(item["at"]).astimezone(zone)
    yield from (f"{at:%H:%M}", str(at.day), str(at.year))
    if item["unit"] in ("name", "words", "detail"):
        yield from NUMERAL.findall(item["value"])
    elif item["unit"] == "date":
        yield from (part.lstrip("0") for part in item["value"].split("-"))


def _decimal(text: str) -> Decimal | None:
    try:
        value = Decimal(text)
    except InvalidOperation:
        return None
    return value if value.is_finite() else None
