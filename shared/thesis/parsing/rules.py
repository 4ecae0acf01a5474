"""One condition, as a rule."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from shared.errors import BadInput
from shared.numerals import AmbiguousNumber, read_number
from shared.portfolio.positions import AssetClass, Instrument
from shared.preferences import Language
from shared.spelling import folded
from shared.thesis.conditions import PRICED_FORMS, Form, Rule
from shared.thesis.parsing import grammar
from shared.thesis.parsing.dates import end_of_span, read_day

_LONGEST_RULE = 160  # characters; no sentence of the grammar comes near
_PLAUSIBLE_FACTOR = 5  # between the price and a level read as thousands
_THE_USERS_BENCHMARK = {"benchmark", "indice", "mercado", "index", "market"}
_INDEX_FUNDS = {"SPY", "VOO", "IVV", "VTI", "VT", "QQQ", "DIA", "IWM", "ACWI", "AGG", "BND"}


@dataclass(frozen=True)
class Subject:
    """What a condition is about."""

    instrument: Instrument
    today: date
    benchmark: str
    price: Decimal | None = None


def _with_it_for_its_name(words: str, instrument: Instrument) -> str:
    ticker = re.escape(instrument.symbol.lower()).replace("/", "[./-]?")
    company = re.findall("[a-z]{4,}", folded(instrument.name or "").partition(" ")[0])[:1]
    return re.sub(rf"(?<![\w$])\$?(?:{'|'.join([ticker, *company])})\b", "it", words, count=1)


def _with_multiples_as_percentages(words: str) -> str:
    halves = r"\b(?:(?:cae|baja) a la mitad|pierde la mitad(?: de su valor)?|loses half(?: (?:of )?its value)?|halves)$"
    return re.sub(r"\b(?:se duplica|doubles)$", "sube 100%", re.sub(halves, "cae 50%", words))


def _language(words: str) -> Language | None:
    if re.search(grammar.SPANISH_WORD, words):
        return "es"
    return "en" if re.search("[a-z]{4}", words) else None


def _level(typed: str, language: Language | None, price: Decimal | None) -> Decimal:
    try:
        return read_number(typed)
    except AmbiguousNumber:
        level = read_number(typed, language)
        if price and not price / _PLAUSIBLE_FACTOR <= level <= price * _PLAUSIBLE_FACTOR:
            raise
        return level


def _benchmark(named: str, subject: Subject) -> str | None:
    if named in _THE_USERS_BENCHMARK:
        return subject.benchmark
    symbol = "SPY" if re.fullmatch("s&p.*|sp ?500", named) else named.upper().removeprefix("$")
    return symbol if symbol == subject.benchmark or symbol in _INDEX_FUNDS else None


def _rule(form: Form, found: re.Match[str], subject: Subject) -> Rule | None:
    parts = {name: text for name, text in found.groupdict().items() if text is not None}
    language = _language(found.string)
    if form is Form.DATE:
        day = read_day(parts["day"], subject.today, language) if "day" in parts else end_of_span(found, subject.today)
        return Rule(form, day=day) if day else None
    value = _level(parts["number"], language, subject.price) if form is Form.PRICE else read_number(parts["number"])
    if value == 0:
        return None
    if form is Form.LAG:
        benchmark = _benchmark(parts["benchmark"], subject)
        return Rule(form, value, above=True, inclusive=True, benchmark=benchmark) if benchmark else None
    above = "over" in parts or "up_to" in parts
    if "reaches" in parts:
        if form is Form.PRICE and subject.price is None:
            return None
        above = form is not Form.PRICE or value > (subject.price or 0)
    if value >= 100 and (form is Form.WEIGHT or (form is Form.MOVE and not above)):
        return None
    return Rule(form, value, above, inclusive=not parts.keys() & {"under", "over"}, from_today="today" in parts)


def read_rule(text: str, subject: Subject) -> Rule | None:
    """None unless the whole text is one checkable form. Raises AmbiguousNumber if only its number is in doubt."""
    words = _with_multiples_as_percentages(folded(text).strip(" .;!¡\"'«»“”"))
    if len(words) > _LONGEST_RULE:
        return None
    for attempt in dict.fromkeys((words, _with_it_for_its_name(words, subject.instrument))):
        for form, sentence in grammar.SENTENCES:
            # On an option, "baja de 150" could be about the premium or the shares.
            if form in PRICED_FORMS and subject.instrument.asset_class is AssetClass.OPTION:
                continue
            if found := re.fullmatch(grammar.OPENING + sentence + grammar.CLOSING, attempt):
                try:
                    return _rule(form, found, subject)
                except AmbiguousNumber:
                    raise
                except BadInput:
                    return None
    return None
