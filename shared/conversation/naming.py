"""Which instrument some words name."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise

from shared.conversation.vocabulary import EVERYDAY, GENERIC, HOUSEHOLD_NAMES, NICKNAMES, WELL_KNOWN
from shared.portfolio.symbols import canonical_symbol, parse_symbol
from shared.spelling import folded

# The user's symbols, each with its name if it has one. Called only when needed, as it reads the database.
Known = Callable[[], Mapping[str, str | None]]

_TICKER = r"\$?[A-Za-z][A-Za-z0-9]{0,5}(?:[./-][A-Za-z]{1,2})?"
_OWN = r"mis?|my|mas|more|some|otras?|acc?ion(?:es)?|stocks?|shares?|posicion|position|tesis|de|en|of|in|ticker|etf"
_ARTICLES = r"el|la|los|las|the"
_ONSET = r"[aeiouy]|.[aeiouy]|[bcfgkp][lr]|[dt]r|[cpstw]h|ll|s[cklmnpqtw]|tw|kn|wr|ps"


def _name_words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9&]+", folded(text).replace("'", ""))


def _is_part_of(words: list[str], name: str) -> bool:
    """Whole words in a row, however they are spaced: "mercado libre", "cocacola"."""
    wanted, parts = "".join(words), _name_words(name)
    return wanted in "".join(parts) and any(
        "".join(parts[start:end]) == wanted for start in range(len(parts)) for end in range(start + 1, len(parts) + 1)
    )


def _companies(words: list[str], known: Mapping[str, str | None]) -> list[str]:
    if not words or (len(words) == 1 and len(words[0]) < 3 and words[0].isalpha()):
        return []
    nicknamed = NICKNAMES.get("".join(words), "").split()
    generic = GENERIC.issuperset(words)
    return [
        symbol
        for symbol, name in known.items()
        if symbol in nicknamed or (name and not generic and _is_part_of(words, name))
    ]


def _is_unpronounceable(word: str) -> bool:
    return 3 <= len(word) <= 5 and not (re.match(_ONSET, word) and re.search("[aeiouy]", word))


def _ticker(typed: str, known: Mapping[str, str | None], *, firm: bool) -> str | None:
    if (symbol := canonical_symbol(typed)) in known and len(typed) > 6:  # a bond's CUSIP, an option
        return symbol
    if not re.fullmatch(_TICKER, typed) and symbol not in known:
        return None
    if typed.startswith("$"):
        return parse_symbol(typed)
    word, capitals = typed.lower(), typed.isupper()
    if word in EVERYDAY:
        return symbol if (symbol in known) + capitals + firm >= 2 else None
    evident = word in WELL_KNOWN or "/" in symbol or _is_unpronounceable(word)
    return symbol if symbol in known or evident or ((capitals or firm) and len(word.partition(".")[0]) <= 5) else None


def named(typed: str, known: Known, *, firm: bool) -> list[str]:
    """The candidates, when the words are a name and nothing else. `firm`: the sentence was surely meant for us."""
    tokens = typed.strip(" ,.:").split()
    bare = [token for token in tokens if not re.fullmatch(f"{_OWN}|{_ARTICLES}", token.lower())] or tokens
    if not 0 < len(bare) <= 6:
        return []
    subject, held = " ".join(bare), known()
    words = _name_words(subject)
    firm = firm or bool(re.search(r"\b(?:acc?ion(?:es)?|stocks?|ticker)\b", typed.lower()) and bare != tokens)
    # "La visa" and "the apple" are things, and "la AFA" is no ticker.
    a_thing = not firm and bare != tokens and bool(re.fullmatch(_ARTICLES, tokens[0].lower()))
    symbol = _ticker(subject, held, firm=firm)
    if symbol and (symbol in held or subject.startswith("$")):
        return [symbol]
    if not (a_thing and len(words) == 1) and (
        companies := _companies(_name_words(typed), held) or _companies(words, held)
    ):
        return companies
    if "".join(words) in NICKNAMES and (firm or not (a_thing or "".join(words) in HOUSEHOLD_NAMES)):
        return NICKNAMES["".join(words)].split()[:1]
    return [symbol] if symbol and (not a_thing or subject.lower() in WELL_KNOWN) else []


def listed(typed: str, known: Known, *, firm: bool) -> list[str]:
    """The symbols of a list such as "VTI, VOO y apple", or none if any of it is something else."""
    items = [item for item in re.split(r",|\b(?:y|e|and|o|or)\b", typed) if item.strip()]
    if whole := named(typed, known, firm=firm):
        return whole
    found = [named(item, known, firm=firm) for item in items] if 1 < len(items) <= 30 else []
    return list(dict.fromkeys(symbol for symbols in found for symbol in symbols)) if all(found) else []


def mentioned(text: str, among: Mapping[str, str | None]) -> list[str]:
    """Those of `among` that a sentence names anywhere, by ticker or by how the company's name begins."""
    words = _name_words(text)
    spoken = {*words, *map("".join, pairwise(words))}
    nicknamed = {symbol for word in spoken & NICKNAMES.keys() for symbol in NICKNAMES[word].split()}
    tickers = {
        canonical_symbol(token.lstrip("$"))
        for token in re.findall(r"\$?\w+(?:[./-][A-Za-z]\b)?", text)
        if token.lower() not in EVERYDAY or (token.isupper() and len(token) > 1 and not text.isupper())
    }

    def by_name(name: str | None) -> bool:
        first = next((word for word in _name_words(name or "") if word != "the"), "")
        return len(first) > 3 and first not in GENERIC and first in spoken

    exact = [symbol for symbol in among if symbol in tickers]
    return exact or [symbol for symbol, name in among.items() if symbol in nicknamed or by_name(name)]
