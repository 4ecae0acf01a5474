"""Cleans a field, and admits only the characters of Spanish and English prose.

Listing what is allowed, not what is forbidden, settles digits of every script, emoji and look-alike letters at once.
"""

import re
import unicodedata

from shared.judgment.guard.reasons import Reason

_ACCENTED, _PLAIN = "áéíóúüñàèìòùâêîôûäëïöãõç", "aeiouunaeiouaeiouaeioaoc"
_FOLDING = str.maketrans(f"{_ACCENTED}-–’‘", f"{_PLAIN} —''")
_FOREIGN = re.compile(rf"[^a-zA-Z{_ACCENTED}{_ACCENTED.upper()} .,;:¿?¡!'\"“”‘’«»()/&+…–—-]")
_EMPHASIS = re.compile(r"[*`]")
_ENTITY = re.compile(r"&(?:#|[a-zA-Z]{3,}\d*;)")
_PLACEHOLDER = re.compile(r"[{}\[\]<>_]|\w [.,](?: |$)|:$")  # a template, a bundle key, or the hole one left
_LINK = re.compile(
    r"://|\bwww\b|@|\b[\w-]{2,}\.(?-i:[a-z]{2,}|COM|NET|ORG)\b|\w\.(?:com?|me|ly)\b"
    r"|\b(?:dot|punto) com\b(?! (?:bubble|era))",
    re.I,
)


def clean(text: str) -> str:
    """One line, with nothing invisible and no emphasis marks."""
    line = " ".join(unicodedata.normalize("NFC", text).replace("\N{NON-BREAKING HYPHEN}", "-").split())
    if not line.isprintable():
        line = "".join(character for character in line if unicodedata.category(character) != "Cf")
    return " ".join(_EMPHASIS.sub("", line).split())


def fold(text: str) -> str:
    """Lower case, without accents or hyphens. Every character keeps its place."""
    return text.replace("İ", "I").lower().translate(_FOLDING)


def is_figure(character: str) -> bool:
    return character.isnumeric() or character in "%‰‱％﹪٪" or unicodedata.category(character) == "Sc"


def check_characters(text: str) -> None:
    if link := _LINK.search(text):
        raise Reason.LINK.error(text[link.start() :])
    if figure := next((found for found in _FOREIGN.finditer(text) if is_figure(found[0])), _ENTITY.search(text)):
        raise Reason.NUMERAL.error(text[max(0, figure.start() - 20) :])
    if hole := _PLACEHOLDER.search(text):
        raise Reason.PLACEHOLDER.error(text[max(0, hole.start() - 20) :])
    if odd := _FOREIGN.search(text):
        raise Reason.ODD_CHARACTER.error(ascii(odd[0]))
