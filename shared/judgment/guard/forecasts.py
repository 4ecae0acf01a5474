"""Predictions and targets in the model's own voice. The user's, retold or questioned, pass."""

from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import advice


def check_forecasts(sentence: Sentence, _: Context) -> None:
    for clause in sentence.asserted:
        found = advice.OUTLOOK.search(clause)
        if not found and not advice.PORTFOLIO_MEASURE.search(clause):
            found = advice.PREDICTION.search(clause)
        if found:
            raise Reason.FORECAST.error(found[0])
