"""Predictions and targets in the model's own voice. The user's, retold or questioned, pass."""

from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import advice, grammar


def check_forecasts(sentence: Sentence, _: Context) -> None:
    for clause in sentence.asserted:
        if outlook := advice.OUTLOOK.search(clause):
            raise Reason.FORECAST.error(outlook[0])
        for part in grammar.SOFT_BREAK.split(clause):
            if (found := advice.PREDICTION.search(part)) and not advice.PORTFOLIO_MEASURE.search(part):
                raise Reason.FORECAST.error(found[0])
