"""Splits prose into sentences, and finds in each what the model itself asserts."""

import re
from dataclasses import dataclass

from shared.judgment.guard.characters import fold
from shared.judgment.guard.words import grammar

_ABBREVIATION = re.compile(r"\b(?:EE\. ?UU|U\.S(?:\.A)?|vs|Inc|Corp|Co|e\.g|i\.e)\.(?! [A-Z¿])|\bEE\.(?= ?UU)")
_BOUNDARY = re.compile(r"(?<=[.!?…]) ")
_QUOTES = re.compile(r"[\"“”«»¡]")
_WORD = re.compile(r"[a-z]+")


@dataclass(frozen=True)
class Sentence:
    field: str
    written: str
    text: str  # folded
    asserted: tuple[str, ...]  # its clauses, less what is asked, supposed or put down to the user
    reported: tuple[str, ...]  # of those, the ones that say how things are or went

    @property
    def is_question(self) -> bool:
        return "?" in self.text or "¿" in self.text


def is_spanish(folded: str, *, by_default: bool) -> bool:
    words = _WORD.findall(folded)
    lead = sum((word in grammar.SPANISH) - (word in grammar.ENGLISH) for word in words)
    return lead > 0 if lead else by_default


def split(field: str, prose: str) -> list[Sentence]:
    unbroken = _ABBREVIATION.sub(lambda found: found[0].replace(".", ""), _QUOTES.sub("", prose))
    return [_sentence(field, written) for written in _BOUNDARY.split(unbroken.strip())]


def _sentence(field: str, written: str) -> Sentence:
    # Folded, "sí" would read as "if", and a spaced hyphen would stop being a dash.
    text = " ".join(fold(re.sub(r"\b[sS]í\b", "yes", written.replace(" - ", " — "))).split())
    asserted: list[str] = []
    reported: list[str] = []
    supposing = False
    for clause in _outside_the_question(text):
        hedge = grammar.HEDGE.search(clause)
        if own := clause[: hedge.start() if hedge else None].strip():
            asserted.append(own)
            if not supposing:
                reported += _reports(own)
        supposing = supposing or bool(hedge and grammar.CONDITION.search(clause))
    return Sentence(field, written, text, tuple(asserted), tuple(reported))


def _outside_the_question(text: str) -> list[str]:
    if "¿" in text:
        lead, _, question = text.partition("¿")
        clauses = _clauses(lead)
    elif "?" in text:
        clauses = _clauses(text)
        opening = next(
            (at for at, clause in enumerate(clauses) if grammar.QUESTION_OPENING.match(clause)), len(clauses) - 1
        )
        clauses, question = clauses[:opening], ", ".join(clauses[opening:])
    else:
        return _clauses(text)
    premise = grammar.PREMISE.search(question)
    return clauses + (_clauses(question[premise.end() :])[:1] if premise else [])


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in grammar.HARD_BREAK.split(text)]


def _reports(clause: str) -> list[str]:
    """Its parts, up to the first word that denies them or makes them hypothetical."""
    if grammar.UNREAL.search(clause):
        return []
    negation = grammar.NEGATION.search(clause)
    return [part for part in grammar.SOFT_BREAK.split(clause[: negation.start() if negation else None]) if part]
