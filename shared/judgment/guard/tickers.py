"""Tickers and companies that neither the bundle nor the user named."""

import re

from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words.numbers import ROMAN_NUMERAL
from shared.judgment.guard.words.symbols import ACRONYMS, COMPANIES, ROMAN_TICKERS, SAME_COMPANY

# Not the letters of P/E, S&P, I+D, T-bills, U.S., plan B or class A.
_CAPITALS = re.compile(r"(?<![\w/&+.])(?<![Pp]lan )(?<![Cc]las[se] )(?:[A-Z]{2,12}|[A-Z](?![-/&+]|\.\w))(?![\w&])")
_COMPANY = re.compile(rf"\b(?:{'|'.join(COMPANIES.values())})\b")
_SYMBOL_OF = {company: symbol for symbol, company in COMPANIES.items()}


def check_tickers(sentence: Sentence, context: Context) -> None:
    for capitals in _CAPITALS.findall(sentence.written):
        if capitals in ACRONYMS:
            continue
        if ROMAN_NUMERAL.fullmatch(capitals) and not (capitals in ROMAN_TICKERS and context.names_it(capitals)):
            raise Reason.NUMERAL.error(capitals)
        if not (context.names_it(capitals) or context.names_it(COMPANIES.get(capitals, capitals))):
            raise Reason.UNKNOWN_TICKER.error(capitals)
    for company in _COMPANY.findall(sentence.written):
        symbol = _SYMBOL_OF[company]
        if not any(map(context.names_it, (company, symbol, SAME_COMPANY.get(symbol, symbol)))):
            raise Reason.UNKNOWN_TICKER.error(company)
