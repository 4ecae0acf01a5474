"""A message that quotes nothing of ours. In a group it is most likely talk between people, and stays theirs."""

import re
from datetime import timedelta

from shared.conversation import reasons, replies
from shared.conversation import short_answers as short
from shared.conversation.dialogue import Awaiting, Question, Scene
from shared.conversation.heard import Heard
from shared.conversation.naming import mentioned
from shared.conversation.replies import Moves
from shared.thesis.context import Asking

STILL_IN_MIND = timedelta(days=3)  # how long words that name no holding may be taken for an answer


def _which(symbols: list[str], text: str) -> Moves:
    return (Question(Awaiting.POSITION, symbols=tuple(symbols), words=text),)


def _naming(text: str, open_questions: list[str], scene: Scene) -> Moves | None:
    """The words name a holding that owes an answer. None: they name none."""
    owed = scene.owed()
    first, gives_cause = reasons.leading(text, scene.known)
    first = first if all(symbol in owed for symbol in first) else []
    if not (symbols := first or mentioned(text, {symbol: scene.known().get(symbol) for symbol in open_questions})):
        return None
    topic, is_open = owed[symbols[0]].topic, symbols[0] in open_questions
    if topic is Asking.OUTCOME:
        likely = short.read_outcome(text) is not None
        sure = likely and (bool(first) or reasons.names_the_thesis(text)) and not reasons.is_news(text)
    else:
        argued = gives_cause or reasons.is_about_investing(text)
        likely = (argued or reasons.is_reasoning(text)) and not reasons.is_news(text)
        sure = reasons.is_personal(text) or short.is_plan(text) or (likely and argued and bool(first) and is_open)
    if sure and (first or len(symbols) == 1):
        return replies.reply(topic, symbols, text, scene)
    return _which(symbols, text) if sure or (likely and is_open) else ()


def _naming_none(heard: Heard, recent: list[str], scene: Scene) -> Moves:
    text, words = heard.text, short.words_of(heard.text)
    investing, reasoning = reasons.is_about_investing(text), reasons.is_reasoning(text)
    closed = [symbol for symbol in recent if scene.owed()[symbol].topic is Asking.OUTCOME]
    if closed and short.read_outcome(text) and (heard.direct or reasons.names_the_thesis(text)):
        candidates, sure = closed, True
    elif closed and short.opens_with_a_verdict(text) and not short.is_unsure(text):
        candidates, sure = closed, False
    else:
        candidates = [symbol for symbol in recent if symbol not in closed]
        is_plan = short.is_plan(text) and re.match(r"(?:es|it'?s|it is|that'?s|this is) (?:mi|my) ", words) is not None
        likely = (investing or reasoning) if heard.direct else (investing and reasoning)
        if not candidates or not (is_plan or (likely and not reasons.is_news(text))):
            return ()
        sure = is_plan or (reasoning and investing if heard.direct else reasons.is_personal(text))
    if sure and len(candidates) == 1:
        return replies.reply(scene.owed()[candidates[0]].topic, candidates, text, scene)
    return _which(candidates, text)


def _could_be_an_entry(text: str) -> bool:
    """Spares most group talk a look at the ledger."""
    hints = (reasons.is_about_investing, reasons.is_reasoning, reasons.gives_a_cause, short.is_plan, short.read_outcome)
    return ":" in text or " - " in text or short.after_skip(text) is not None or any(hint(text) for hint in hints)


def understand(heard: Heard, scene: Scene) -> Moves:
    text = heard.text
    if not _could_be_an_entry(text) or short.is_question(text) or not (owed := scene.owed()):
        return ()
    asked_at = {symbol: each.asked_at for symbol, each in owed.items() if each.asked_at}
    open_questions = sorted(asked_at, key=lambda symbol: asked_at[symbol], reverse=True)
    recent = [
        symbol for symbol in open_questions if heard.at - asked_at[symbol] < STILL_IN_MIND and not heard.to_another
    ]
    if skip := replies.skipping(text, (), scene):
        if skip.symbols or not (choices := recent or open_questions):
            return (skip,) if skip.symbols else ()
        return replies.reply(Asking.THESIS, choices, text, scene) if len(choices) == 1 else _which(choices, text)
    label = reasons.labelled(text, scene.known)
    is_meant = label and (label[0] in asked_at or len(label) > 1 or reasons.is_about_investing(text) or heard.direct)
    if is_meant and (moves := replies.by_label(text, scene, None)):
        return moves
    by_name = _naming(text, open_questions, scene)
    return _naming_none(heard, recent, scene) if by_name is None else by_name
