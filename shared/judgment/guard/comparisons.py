"""A comparison that code made, told the other way: near its high, below cost, your largest position."""

from shared.judgment.facts import Fact, Unit
from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import grammar
from shared.judgment.guard.words.comparisons import COMPARISONS, NOT_NOW


def check_comparisons(sentence: Sentence, context: Context) -> None:
    if grammar.EARLIER.search(sentence.text):
        return
    text = " , ".join(clause for clause in sentence.reported if not NOT_NOW.search(clause))
    for comparison in COMPARISONS:
        if not (found := comparison.wording.search(text)):
            continue
        fact = context.bundle.get(comparison.fact)
        if fact and _label(fact) in comparison.refuted_by:
            raise Reason.WRONG_COMPARISON.error(found[0])
        if not fact and comparison.needs_fact and not comparison.wording.search(context.mentioned):
            raise Reason.UNSUPPORTED_CLAIM.error(found[0])


def _label(fact: Fact) -> str:
    if fact.unit is Unit.LABEL:
        return fact.value
    return "positive" if fact.number > 0 else "negative" if fact.number < 0 else "level"
