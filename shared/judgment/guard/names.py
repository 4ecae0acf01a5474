"""The bundle's own names, which may hold digits or number words (3M, S&P 500, Five Below) when used as names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from shared.judgment.facts import Bundle, Key
from shared.judgment.guard.characters import clean, fold
from shared.judgment.guard.words import numbers
from shared.judgment.guard.words.symbols import ACRONYMS, INDEX_OF, MEANINGFUL

HOLDING = "theholding"  # stands for the ticker or the company in the text that the checks and word lists read

_SYMBOL_KEYS = (Key.TICKER, Key.UNDERLYING, Key.BENCHMARK)
_MAX_NAME_CHARACTERS = 120
_SYMBOL = re.compile(r"[$^]?(?:[A-Z][A-Z0-9]{0,4}(?:[./-][A-Z]{1,3})?|\d{1,6}\.[A-Z]{1,2})")
_PART = re.compile(r"[^\s,()-]+")
_PLAIN_WORD = re.compile(r"[A-Za-z][A-Za-z&]+")
_BRAND = re.compile(r"3M|\d{1,3}(?!x\b)[a-z]{3,12}|[a-z]{1,12}\d{1,3}(?:\.ai)?", re.IGNORECASE)  # 23andMe, C3.ai
_SMALL_NUMBER = re.compile(r"\d{1,4}[+xXM]?")
_NUMBER_LIKE = {"one", "first", "second", "third", "fifth", "half", "double", "triple", "dollar", "may"}


def _is_number(part: str) -> bool:
    word = part.lower()
    return bool(_SMALL_NUMBER.fullmatch(part) or numbers.NUMBER_WORD.fullmatch(word) or word in _NUMBER_LIKE)


def _is_anchor(part: str) -> bool:
    """A word that ties the number beside it to the name, and could not make a figure of it."""
    word = part.lower()
    says_something = numbers.NEVER_IN_A_NAME.search(word) or numbers.QUANTITY.search(word) or numbers.DATE.search(word)
    return bool(_PLAIN_WORD.fullmatch(part)) and not _is_number(part) and not says_something


def _numbered_parts(name: str) -> Iterator[str]:
    """Patterns for the pieces of a name that hold a number. Their initials must be capitals, as a name's are."""
    parts = _PART.findall(name)
    for part in parts:
        letters = re.sub(r"\d", "", part).lower()
        if _BRAND.fullmatch(part) and _is_anchor(
            f"{letters}{letters}" if len(letters) == 1 else letters.partition(".")[0]
        ):
            yield _as_name(part)
    for left, right in pairwise(parts):
        if (_is_number(left) and _is_anchor(right)) or (_is_anchor(left) and _is_number(right)):
            yield f"{_as_name(left)}[ -]{_as_name(right)}"


def _as_name(part: str) -> str:
    head = 2 if part[0].isdigit() and len(part) == 2 else 1
    return f"{re.escape(part[:head].upper())}(?i:{re.escape(part[head:])})"


class Names:
    def __init__(self, bundle: Bundle) -> None:
        self.company = clean((bundle.value(Key.NAME) or "")[:_MAX_NAME_CHARACTERS])
        self.symbols = [symbol for key in _SYMBOL_KEYS if (symbol := bundle.value(key)) and _SYMBOL.fullmatch(symbol)]
        self._own = [
            symbol for symbol in self.symbols if symbol in (bundle.value(Key.TICKER), bundle.value(Key.UNDERLYING))
        ]
        spellings = [re.sub("[./-]", "[./-]", symbol.lstrip("$^")) for symbol in self.symbols if len(symbol) > 1]
        patterns = [*sorted(_numbered_parts(self.company), key=len, reverse=True), *(rf"[$^]?{s}" for s in spellings)]
        self._pattern = re.compile(rf"(?<![\w$])(?:{'|'.join(patterns) or '(?!)'})(?!\w|[.,]\d)")

    def without_index_numbers(self, text: str) -> str:
        """With SPY as the benchmark a model writes "S&P 500". No fact holds that number, so "S&P" is delivered."""
        for index, number in filter(None, map(INDEX_OF.get, self.symbols)):
            if number not in self.company:
                text = re.sub(rf"{index}[ -]?{number}(?!\w|[.,]\d)", index, text)
        return text

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [found.span() for found in self._pattern.finditer(text) if not _reads_as_figure(text, found)]

    def masked(self, text: str) -> str:
        """The text with a harmless word in place of each name, so that what is left must hold no number."""
        for start, end in reversed(self.spans(text)):
            text = f"{text[:start]}{self._stand_in(text[start:end])}{text[end:]}"
        return text

    def _stand_in(self, name: str) -> str:
        bare = name.lstrip("$^")
        is_benchmark = bare not in self._own and any(bare == symbol.lstrip("$^") for symbol in self.symbols)
        return "benchmark" if is_benchmark else HOLDING

    def with_short_names_masked(self, text: str) -> str:
        """Also stands in for "Apple" or a one-letter ticker, so that what is said of them can be checked."""
        first = next((part for part in _PART.findall(self.company) if part.lower() != "the"), "")
        short = {first, first.capitalize()} if _is_anchor(first) and not MEANINGFUL.fullmatch(first.lower()) else set()
        short.update(symbol for symbol in self._own if len(symbol) == 1 and symbol not in ACRONYMS)
        return re.sub(rf"\b(?:{'|'.join(sorted(short))})\b(?![/&])", HOLDING, text) if short else text


def _reads_as_figure(text: str, found: re.Match[str]) -> bool:
    if not (found[0][0].isdigit() or found[0][-1].isdigit() or _is_number(found[0])):
        return False
    before, after = fold(text[max(0, found.start() - 20) : found.start()]), fold(text[found.end() : found.end() + 20])
    counts_shares = numbers.SHARES.match(after) and not numbers.POSSESSIVE.search(before)
    is_amount = found[0][0].isdigit() and (counts_shares or numbers.BEFORE_A_FIGURE.search(before))
    return bool(is_amount or numbers.AFTER_A_FIGURE.match(after))
