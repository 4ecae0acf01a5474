"""Recognises a request, and leaves everything else alone."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from shared.conversation.naming import Known, listed, named
from shared.conversation.periods import read_period
from shared.conversation.phrasings import COURTESY, GREETING, PHRASINGS, STEMS, Phrasing, Want
from shared.conversation.vocabulary import EVERYDAY
from shared.portfolio.size import SIZE, Side
from shared.spelling import unaccented

MAX_REQUEST_LENGTH = 200
NEED_A_SYMBOL = (Want.OPINION, Want.WHAT_IF, Want.QUOTE, Want.THESIS, Want.REVIEW)

_NOW = r"(?: |^)(?:hoy|ahora|today|now|right now|doing|doing today)$"
_PRONOUN = r"(?:de |of )?(?:est[aeo]|es[aeo]|la|lo|it|this|that|this one|mas|more|(?:la |mi |the |my )?posi[ct]ion)?"
_AROUND_A_SIZE = r"^(?:worth|de|del|of|en|in|into|a|to) | (?:por|for|con|with|en|by)$"
_ROUGHLY = r"\b(?:un[oa]s|otr[oa]s|como|another|about|around) (?=(?:us)?[$0-9])"
_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Intent:
    want: Want
    symbols: tuple[str, ...] = ()  # none or several: ask which
    side: Side | None = None
    size: str | None = None  # as typed, like the period
    period: str | None = None


def _sentence(text: str) -> str:
    """One line without accents or the marks around it. Capitals stay as a hint of a ticker, unless all are."""
    line = " ".join(re.sub(r"[^\w\s$%&@+.,:/'-]|_", " ", unaccented(text)).split()).strip(" .,:")
    return line.lower() if line.isupper() and " " in line else line


def _without(pattern: str, typed: str) -> str:
    for found in reversed(list(re.finditer(pattern, typed.lower()))):
        typed = f"{typed[: found.start()]} {typed[found.end() :]}"
    return " ".join(typed.split())


def bare_request(text: str) -> str:
    return _without(f"^{GREETING}", _without(COURTESY, _sentence(text[:MAX_REQUEST_LENGTH])))


def _splits(typed: str) -> list[tuple[str, str]]:
    """Each way to take words off the start or the end, longest first, with what is left."""
    words = typed.split()
    return [
        (" ".join(taken), " ".join(left))
        for count in range(len(words), 0, -1)
        for taken, left in ((words[:count], words[count:]), (words[-count:], words[:-count]))
    ]


def _readings(intent: Intent, rest: str) -> list[tuple[Intent, str]]:
    """What `rest` may hold besides the subject."""
    if intent.want is Want.HISTORY:
        dated = [split for split in _splits(rest) if read_period(split[0], _ANY_DAY, ZoneInfo("UTC"))]
        parts = [
            (replace(intent, period=period), _without(r"^(?:sobre|about|de|on|of) ", left)) for period, left in dated
        ]
        return [(intent, rest), *parts]
    rest = _without(_NOW, rest)
    if intent.want is not Want.WHAT_IF:
        return [(intent, rest)]
    rest = _without(_ROUGHLY, rest)
    sized = [(size, left) for size, left in _splits(rest) if re.fullmatch(SIZE, size.lower())]
    parts = [(replace(intent, size=size), _without(_AROUND_A_SIZE, left)) for size, left in sized]
    return [*parts, (intent, rest)] if re.fullmatch(SIZE, rest.lower()) else [(intent, rest), *parts]


def _is_sized_in(intent: Intent, *units: str) -> bool:
    found = re.fullmatch(SIZE, intent.size.lower()) if intent.size else None
    return bool(found and any(found[unit] for unit in units))


def _stands_alone(intent: Intent, line: str, *, firm: bool) -> bool:
    """Whether a request that names nothing is still surely one."""
    own_words = r"historial|opinion history|^(?:mi |my )?(?:tesis|thesis)$|^(?:cotizacion|revision)$"
    return firm or _is_sized_in(intent, "shares") or bool(re.search(own_words, line))


def _with_an_odd_size(intent: Intent, rest: str, known: Known) -> Intent | None:
    """A purchase of "5 lucas de tsla" is surely a what-if, and is answered by asking for the size."""
    words = rest.split()
    if intent.want is not Want.WHAT_IF or len(words) > 5 or not re.match(r"\$?[0-9]", rest):
        return None
    symbols = [symbol for word in words if word.isalpha() for symbol in named(word, known, firm=False)]
    return replace(intent, symbols=tuple(symbols), size=rest) if len(symbols) == 1 else None


def _fit(phrasing: Phrasing, line: str, known: Known, about: str | None, addressed: bool) -> Intent | None:
    if not (found := re.fullmatch(phrasing.pattern, line.lower())):
        return None
    groups = found.groupdict()
    intent = Intent(phrasing.want, side=Side.BUY if groups.get("buy") else Side.SELL if groups.get("sell") else None)
    if "rest" not in groups:
        intent = replace(intent, symbols=(about,)) if about and intent.want is Want.UNDO else intent
        return intent if phrasing.firm or addressed else None
    rest = line[slice(*found.span("rest"))] if groups["rest"] else ""
    readings = _readings(intent, rest)
    for reading, subject in readings:
        firm = phrasing.firm or _is_sized_in(reading, "shares", "dollars", "currency")
        if re.fullmatch(_PRONOUN, subject.lower()) and not (subject.isupper() and subject in known()):
            if addressed or (not subject and _stands_alone(reading, line.lower(), firm=phrasing.firm)):
                return replace(reading, symbols=(about,) if about else ())
        elif symbols := listed(subject, known, firm=firm):
            return replace(reading, symbols=tuple(symbols))
    if oddly_sized := _with_an_odd_size(intent, rest, known):
        return oddly_sized
    # Meant for us, about something we cannot place, such as a company that is not held.
    unplaced = readings[0][1].lower().split()
    return intent if phrasing.firm and 0 < len(unplaced) <= 2 and EVERYDAY.isdisjoint(unplaced) else None


def recognise(text: str, known: Known, *, addressed: bool = False, about: str | None = None) -> Intent | None:
    """`addressed`: it quotes one of our messages, and `about` is that message's symbol."""
    if len(text) > MAX_REQUEST_LENGTH:
        return None
    line = bare_request(text)
    for phrasing in PHRASINGS:
        could_fit = any(stem in line.lower() for stem in STEMS[phrasing.want].split())
        if could_fit and (intent := _fit(phrasing, line, known, about, addressed)):
            return intent
    return None
