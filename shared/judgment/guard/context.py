"""What the checks need to know of a bundle, worked out once."""

import re
from decimal import Decimal

from shared.judgment.facts import Bundle, Key, Unit
from shared.judgment.guard.characters import fold
from shared.judgment.guard.names import Names

_MAX_READ_CHARACTERS = 1000  # more than the prompt shows of any one text


class Context:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.names = Names(bundle)
        texts = (fact.value[:_MAX_READ_CHARACTERS] for fact in bundle.shareable if fact.unit in (Unit.NAME, Unit.WORDS))
        self.mentioned = fold(" . ".join(texts))  # the user's words and the bundle's names
        self._words = set(re.findall(r"[a-z]+", self.mentioned))

    def names_it(self, word: str) -> bool:
        return word.lower() in self._words

    def number(self, key: Key) -> Decimal | None:
        return fact.number if (fact := self.bundle.get(key)) else None
