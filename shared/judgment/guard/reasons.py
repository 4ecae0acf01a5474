"""Why a reply is rejected. The value is what the log and `judgment costs` show."""

from enum import StrEnum

from shared.errors import JudgmentValidationError

_MAX_DETAIL_CHARACTERS = 80


class Reason(StrEnum):
    UNFINISHED = "unfinished"
    EMPTY = "empty"
    MALFORMED = "malformed"
    WRONG_FIELDS = "wrong_fields"
    TOO_LONG = "too_long"
    UNKNOWN_CITATION = "unknown_citation"
    TOO_FEW_CITATIONS = "too_few_citations"
    NUMERAL = "numeral"
    NUMBER_WORD = "number_word"
    DATE = "date"
    PLACEHOLDER = "placeholder"
    ODD_CHARACTER = "odd_character"
    LINK = "link"
    UNKNOWN_TICKER = "unknown_ticker"
    UNSUPPORTED_CLAIM = "unsupported_claim"
    WRONG_DIRECTION = "wrong_direction"
    WRONG_COMPARISON = "wrong_comparison"
    ADVICE = "advice"
    FORECAST = "forecast"
    TAX_ADVICE = "tax_advice"

    def error(self, evidence: str = "") -> JudgmentValidationError:
        """The evidence is the model's own text: it is for the log, never for a message."""
        return JudgmentValidationError(self.value, evidence and repr(evidence[:_MAX_DETAIL_CHARACTERS]))
