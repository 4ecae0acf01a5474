"""Answers to a question that we put in this chat and remember."""

import re
from dataclasses import replace
from datetime import timedelta

from shared.conversation import reasons, replies
from shared.conversation import short_answers as short
from shared.conversation.dialogue import Asked, Awaiting, FollowUp, Question, Remark, Scene
from shared.conversation.heard import Heard
from shared.conversation.naming import listed
from shared.conversation.replies import Moves
from shared.conversation.requests import Intent, bare_request
from shared.portfolio.size import SIZE
from shared.thesis.context import Asking

PROPOSAL_LIFETIME = timedelta(hours=1)
RIGHT_AFTER = timedelta(minutes=5)  # later, unquoted words that could be for us are more likely for a person

_UNIT = r"(?:en |in |son )?(acc?iones|shares|dolares|dollars|usd)"


def _chosen(text: str, among: tuple[str, ...], scene: Scene, *, firm: bool) -> list[str]:
    if len(text) > short.MAX_SHORT_LENGTH:
        return []
    typed = re.sub(r"(?i)^(?:es |it'?s )?(?:(?:para|por|sobre|for|about) )?", "", bare_request(text))
    symbols = listed(typed, scene.known, firm=firm)
    return [symbol for symbol in symbols if symbol in among] or symbols


def _symbol(question: Question, intent: Intent, heard: Heard, scene: Scene) -> Moves:
    if short.is_chatter(heard.text) or short.is_yes(heard.text) or short.is_later(heard.text):
        return ()
    if not (symbols := _chosen(heard.text, intent.symbols, scene, firm=heard.direct or bool(heard.quotes))):
        return ()
    return (FollowUp(symbols[0], question.words) if question.words else replace(intent, symbols=tuple(symbols)),)


def _as_a_size(text: str) -> str:
    return re.sub(r"^(?:unos|unas|como|about|say) ", "", bare_request(text).lower())


def _size(intent: Intent, text: str) -> Moves:
    typed = _as_a_size(text)
    if intent.size and (unit := re.fullmatch(_UNIT, typed)):
        typed = f"{intent.size.split()[0]} {unit[1]}"
    return (replace(intent, size=typed),) if typed and re.fullmatch(SIZE, typed) else ()


def _position(question: Question, text: str, scene: Scene) -> Moves:
    agreed = short.is_everything(text) or (short.is_yes(text) and len(question.symbols) == 1)
    symbols = list(question.symbols) if agreed else _chosen(text, question.symbols, scene, firm=False)
    if not symbols or not all(symbol in scene.known() for symbol in symbols):
        return ()
    by_topic: dict[Asking, list[str]] = {}
    for symbol in symbols:
        owed = scene.owed().get(symbol)
        usual = question.topic or Asking.THESIS
        by_topic.setdefault(owed.topic if owed and usual is not Asking.NOTE else usual, []).append(symbol)
    return tuple(move for topic, same in by_topic.items() for move in replies.reply(topic, same, question.words, scene))


def _approval(asked: Asked, heard: Heard) -> Moves:
    # A yes that was typed before the proposal existed approves nothing.
    if not short.is_yes(heard.text) or heard.at < asked.at:
        return ()
    is_prompt_and_plain = heard.at - asked.at <= RIGHT_AFTER and short.is_plain_yes(heard.text)
    if not (heard.quotes or heard.direct or is_prompt_and_plain):
        return ()
    if heard.at - asked.at > PROPOSAL_LIFETIME:
        return (Remark.EXPIRED,)
    proposal = asked.question.write or asked.question.setting
    return (proposal,) if proposal else ()


def fits_ledger(topic: Asking, heard: Heard) -> bool:
    """Whether unquoted words have the shape of an answer to a receipt's question."""
    text = heard.text
    if topic is Asking.CONFIRMATION:
        verdict = short.opening_verdict(text) is not None and any(character.isdigit() for character in text)
        return short.is_yes(text) or short.is_no(text) or verdict
    if topic is Asking.NUMBER:
        return short.is_number(text)
    if topic is Asking.OUTCOME:
        return short.opens_with_a_verdict(text)
    if heard.direct and not short.is_question(text):
        says_no_more = short.is_later(text) or short.is_unsure(text) or short.is_no(text) or short.is_pass(text)
        if says_no_more or reasons.opens_like_a_condition(text) or reasons.is_about_investing(text):
            return True
    return short.is_horizon(text) or reasons.is_condition(text) or short.after_skip(text) == ""


def _could_fit_ledger(heard: Heard) -> bool:
    """Whether it is worth asking if these words say what would break a thesis, or when."""
    text = heard.text
    if short.is_question(text) or short.is_chatter(text) or short.is_yes(text):
        return False
    return heard.direct or reasons.opens_like_a_condition(text)


def _ledger(asked: Asked, topic: Asking, heard: Heard, scene: Scene) -> Moves:
    symbols = asked.question.symbols
    if fits_ledger(topic, heard):
        return replies.reply(topic, symbols, heard.text, scene)
    if asked.question.is_open_ended and heard.at - asked.at <= RIGHT_AFTER and _could_fit_ledger(heard):
        return (Question(Awaiting.POSITION, symbols=symbols, topic=topic, words=heard.text),)
    return ()


def might_answer(heard: Heard, scene: Scene) -> bool:
    """Whether these words could answer a question that is not asked yet."""
    text = heard.text
    return (
        any(fits_ledger(topic, heard) for topic in Asking)
        or _could_fit_ledger(heard)
        or short.is_everything(text)
        or re.fullmatch(f"{_UNIT}|{SIZE}", _as_a_size(text)) is not None
        or bool(_chosen(text, (), scene, firm=False))
    )


def answer(asked: Asked, heard: Heard, scene: Scene) -> Moves:
    """Nothing, when the words do not answer this question."""
    question, text = asked.question, heard.text
    if question.awaiting is Awaiting.LEDGER and question.topic:
        return _ledger(asked, question.topic, heard, scene)
    if short.is_no(text):
        return (Remark.DROPPED,)
    if question.intent:
        is_size = question.awaiting is Awaiting.SIZE
        return _size(question.intent, text) if is_size else _symbol(question, question.intent, heard, scene)
    return _position(question, text, scene) if question.awaiting is Awaiting.POSITION else _approval(asked, heard)
