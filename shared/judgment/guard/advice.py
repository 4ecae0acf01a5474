"""Telling the user to buy, sell or hold. A question about their own reasoning passes."""

from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import advice


def check_advice(sentence: Sentence, _: Context) -> None:
    # With nothing after a comma, "Add more?" is a question, while "Sell now, why wait?" gives an order first.
    ordering = sentence.text.rpartition(",")[0] if sentence.is_question else sentence.text
    found = (
        advice.VOSEO_ORDER.search(sentence.written.lower())
        or (advice.ORDER.search(ordering) if not (sentence.is_question and " or " in sentence.text) else None)
        or (advice.LEADING_QUESTION.search(sentence.text) if sentence.is_question else None)
        or next(filter(None, map(advice.RECOMMENDATION.search, sentence.asserted)), None)
    )
    if found:
        raise Reason.ADVICE.error(found[0])
