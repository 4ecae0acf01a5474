"""Finds conditions and a horizon inside a thesis. What it returns are the user's own words, cut out."""

import re
from collections.abc import Iterator
from datetime import date

from shared.numerals import AmbiguousNumber
from shared.spelling import folded, unaccented
from shared.thesis.entries import Horizon
from shared.thesis.parsing.dates import DAY, OPEN_ENDED, SPAN, read_horizon
from shared.thesis.parsing.rules import Subject, read_rule

# A full stop or a comma between digits is part of a number.
_SENTENCE_END = re.compile(r"[;!?\n]|\.(?![0-9])")
# After ", y" or ", pero" the same condition goes on.
_COMMA = re.compile(r",(?![0-9]| ?(?:y|and|pero|but) )|[()]", re.IGNORECASE)
_IF = re.compile(r"\b(?:(?:o|or) )?((?:si|if|cuando|when)\b)")
_GIVING_UP = re.compile(
    r"\b(?:vend(?:o|er|eria)|sal(?:go|ir|dria)|me voy|me bajo|cambi\w+ de (?:opinion|idea)|se rompe|me equivoque"
    r"|replanteo|sell|exit|i'm out|get out|change my mind|breaks|broken|wrong|reconsider)\b"
)
# "No vendo si baja de 150" and "compro más si cae 20%" are not reasons to give up.
_STAYING = re.compile(
    r"\b(?:no|ni|nunca|aun|incluso|aunque|compro|comprar\w*|agrego|sumo|promedio|not|never|even|won't|don't|buy|add)\b"
)
_HORIZON = re.compile(
    r"\b(?:(?:horizonte|plazo|horizon)(?: es| is)?(?: de| of|:)?"
    r"|(?:mantener|tener|aguantar|esperar|quedarme)\w*(?: por)?"
    r"|le doy|pienso en|a|(?:hold|keep)(?:ing)?(?: it)?(?: for)?|give it|proximos|next)"
    rf" (?:(?:unos|al menos|about|at least) )?(?P<span>{SPAN})\b(?! ago| atras)"
    rf"|\b(?P<until>(?:hasta|until|through) (?:el )?(?:{DAY}|20[2-9][0-9]))\b(?![.,][0-9])"
    rf"|\b(?P<open>{OPEN_ENDED})\b"
)
_SPAN_THEN_HORIZON = re.compile(rf"\b{SPAN} (?:de )?(?:horizon|horizonte|plazo)\b")


def _plain(text: str) -> str:
    return unaccented(text).lower()


def _is_rule(text: str, subject: Subject) -> bool:
    try:
        return read_rule(text, subject) is not None
    except AmbiguousNumber:
        return True


def _conditions_of(sentence: str, subject: Subject, *, asked: bool) -> Iterator[str]:
    giving_up = asked or bool(_GIVING_UP.search(_plain(sentence)))
    clauses = _COMMA.split(sentence)
    for clause, following in zip(clauses, [*clauses[1:], ""], strict=True):
        plain = _plain(clause)
        starts = list(_IF.finditer(plain))
        if not starts:
            # On its own, "cae 20%" may be telling what happened.
            if (asked or re.search("[<>]", clause)) and not _bare_horizon(clause, subject.today):
                yield from [clause.strip()] if _is_rule(clause, subject) else []
            continue
        lead_in = " ".join(plain[: starts[0].start()].split()[-3:])
        sequel = " ".join(_plain(following).split()[:1]) if not lead_in else ""
        if _STAYING.search(f"{lead_in} {sequel}"):
            continue
        for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(clause)], strict=True):
            words = clause[start.start(1) : end].strip()
            compound = re.search(r"\b(?:y|and)$", _plain(words))
            if compound:
                yield from [clause[start.start(1) :].strip()] if giving_up else []
                break
            if _is_rule(words, subject) or (giving_up and len(words.split()) > 2):
                yield words


def find_conditions(text: str, subject: Subject, *, asked: bool = False) -> list[str]:
    """`asked`: the text answers "what would change your mind?", so it needs no cue."""
    found = (words for part in _SENTENCE_END.split(text) for words in _conditions_of(part, subject, asked=asked))
    return list(dict.fromkeys(found))


def opens_a_condition(text: str) -> bool:
    return re.match(r"(?:si|if|que|that) ", _plain(text).lstrip()) is not None


def _bare_horizon(clause: str, today: date) -> Horizon | None:
    horizon = read_horizon(clause.strip(), today)
    is_open_ended = re.fullmatch(rf"(?:a |the )?(?:{OPEN_ENDED})", folded(clause))
    return horizon if horizon.ends or is_open_ended else None


def find_horizon(text: str, today: date) -> Horizon | None:
    """One with an end is preferred to one such as "largo plazo"."""
    found = []
    for clause in (clause for sentence in _SENTENCE_END.split(text) for clause in _COMMA.split(sentence)):
        plain = _plain(clause)
        if named := _SPAN_THEN_HORIZON.search(plain):
            found.append(read_horizon(clause[named.start() : max(named.end("unit"), named.end("half"))], today))
        # A time inside a condition, as in "si no crece hasta 2028", belongs to the condition.
        for cued in _HORIZON.finditer(_IF.split(plain, maxsplit=1)[0]):
            start, end = max(cued.span(group) for group in ("span", "until", "open"))
            found.append(read_horizon(clause[start:end], today))
        found += filter(None, [_bare_horizon(clause, today)])
    return next((horizon for horizon in found if horizon.ends), found[0] if found else None)
