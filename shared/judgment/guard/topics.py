"""Metrics, news and taxes: things the bundle says nothing about."""

from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import grammar, topics


def check_topics(sentence: Sentence, context: Context) -> None:
    text = topics.IDIOM.sub("such", sentence.text)
    if advice := topics.TAX_ADVICE.search(text):
        raise Reason.TAX_ADVICE.error(advice[0])
    for topic in (topics.TAX, *topics.TOPICS):
        if (found := topic.claim.search(text)) and not _is_known(topic, context) and _is_claimed(topic, sentence):
            raise (Reason.TAX_ADVICE if topic is topics.TAX else Reason.UNSUPPORTED_CLAIM).error(found[0])
    for clause in sentence.reported:
        if result := topics.REPORTED_RESULT.search(clause):
            raise Reason.UNSUPPORTED_CLAIM.error(result[0])


def _is_known(topic: topics.Topic, context: Context) -> bool:
    return any(map(context.bundle.get, topic.facts)) or bool(topic.mention.search(context.mentioned))


def _is_claimed(topic: topics.Topic, sentence: Sentence) -> bool:
    if not topic.may_be_asked:
        return True
    for clause in sentence.asserted:
        # "No news here" and "sin datos de márgenes" admit what is missing.
        if (found := topic.claim.search(clause)) and not topics.ABSENCE.search(clause[: found.start()]):
            return True
    is_open = grammar.OPEN_QUESTION.search(sentence.text) or grammar.HEDGE.search(sentence.text)
    return sentence.is_question and not is_open
