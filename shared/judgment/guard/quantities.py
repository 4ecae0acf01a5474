"""Quantities and dates spelled in letters."""

import re
from collections.abc import Iterator

from shared.judgment.facts import Action, Bundle, Key
from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence, is_spanish
from shared.judgment.guard.words import numbers

_WORD = re.compile(r"[a-z]+")
_SPELLED_OUT = re.compile(r"(?<![\w'&/])(?:[a-z][ ./]{1,3}){3}[a-z](?![\w&/])")
_MOST_PIECES = 3  # of a word cut apart; in more pieces than this it is spelled out


def check_quantities(sentence: Sentence, context: Context) -> None:
    text, bundle = sentence.text, context.bundle
    for allowed in _allowed_wordings(bundle):
        text = allowed.sub("such", text)
    if date := numbers.DATE.search(text) or numbers.CAPITALISED_MONTH.search(sentence.written):
        raise Reason.DATE.error(date[0])
    for start, end in quantity_spans(text, spanish=is_spanish(text, by_default=bundle.language == "es")):
        raise Reason.NUMBER_WORD.error(text[start:end])
    if disguised := _SPELLED_OUT.search(text):
        raise Reason.NUMBER_WORD.error(disguised[0])
    for pieces in _cut_apart(text):
        raise Reason.NUMBER_WORD.error(pieces)


def quantity_spans(folded: str, *, spanish: bool) -> Iterator[tuple[int, int]]:
    for word in _WORD.finditer(folded):
        if _is_number(word[0]) or (spanish and word[0] in numbers.NUMBERS_ONLY_IN_SPANISH):
            yield word.span()
    for found in numbers.QUANTITY.finditer(folded):
        yield found.span()


def _is_number(word: str) -> bool:
    return bool(numbers.NUMBER_WORD.fullmatch(word)) and word not in numbers.LOOKALIKES


def _allowed_wordings(bundle: Bundle) -> list[re.Pattern[str]]:
    allowed = [numbers.IDIOM, *(wording for key, wording in numbers.OWN_TERMS.items() if bundle.get(key))]
    if bundle.value(Key.RANGE) == "mid_range":
        allowed.append(numbers.MID_RANGE)
    weight = bundle.get(Key.WEIGHT_AFTER)
    if bundle.action is Action.CLOSED or (weight and not weight.number):
        allowed.append(numbers.NOTHING_LEFT)
    return allowed


def _cut_apart(folded: str) -> Iterator[str]:
    words = _WORD.findall(folded.replace("'", ""))
    for size in range(2, _MOST_PIECES + 1):
        for start in range(len(words) - size + 1):
            pieces = words[start : start + size]
            joined = "".join(pieces)
            if (_is_number(joined) or joined in numbers.WORTH_DISGUISING) and " ".join(
                pieces
            ) not in numbers.INNOCENT_SPLITS:
                yield " ".join(pieces)
