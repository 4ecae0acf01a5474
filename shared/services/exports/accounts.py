"""How an export names an account: `Individual ...234`, `Trading XXXX-1234` or `Roth_IRA_XXX178`."""

import re
from typing import NamedTuple

from shared.portfolio.positions import SUFFIX_LENGTH

_MAX_LENGTH = 200
# A suffix masked by hand, as in XXXX-YYYY, is at least the same in every file.
_NUMBER = re.compile(r"(?:(?:\.{2,3} ?|[X*]{3,8}-?|\b[0-9]{4}-?)([0-9]{3,8})|\bX{4}-([A-Z]{4}))$", re.IGNORECASE)
_DIGITS = re.compile(r"[0-9]+(?:-[0-9]+)?")


class AccountName(NamedTuple):
    key: str
    nickname: str | None


def account_named(label: str) -> AccountName | None:
    label = label.replace("_", " ").strip()
    if len(label) > _MAX_LENGTH or not (number := _NUMBER.search(label)):
        return None
    key = (number[1] or number[2]).upper()[-SUFFIX_LENGTH:]

    def unless_the_number(digits: re.Match[str]) -> str:
        return "" if digits[0].endswith(key) or len(digits[0]) > len("2050") else digits[0]

    nickname = " ".join(_DIGITS.sub(unless_the_number, label[: number.start()]).split()).strip(" .,-#")
    return AccountName(key, nickname or None)
