"""What each check looks for, in Spanish and English together.

Unless a list says otherwise it matches folded text: lower case, no accents, and spaces for hyphens.
"""

import re


def either(words: str) -> str:
    """A group that matches any one of the space-separated patterns; `_` stands for a space inside one."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def phrases(*patterns: str) -> re.Pattern[str]:
    """Any of the patterns, from the start of a word to the end of one."""
    return re.compile(rf"(?<!\w)(?=\w)(?:{'|'.join(patterns)})(?!\w)")


END = r"(?= ?(?:[,.;:?!)—]|$))"
