"""What the owner's words mean as a reply to one of the ledger's questions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from shared.conversation import reasons
from shared.conversation import short_answers as short
from shared.conversation.dialogue import FollowUp, Move, Remark, Scene
from shared.conversation.naming import listed
from shared.thesis.context import Asking
from shared.thesis.writes import Verb, Write

Moves = tuple[Move, ...]

_VERBS = {
    Asking.THESIS: Verb.ADD,
    Asking.OUTCOME: Verb.CLOSE,
    Asking.NOTE: Verb.NOTE,
    Asking.NUMBER: Verb.CLARIFY,
    Asking.CONFIRMATION: Verb.DETAIL,
    Asking.BREAKS_IF: Verb.DETAIL,
    Asking.HORIZON: Verb.DETAIL,
}
_OWED = (Asking.THESIS, Asking.OUTCOME)
_PUZZLED = (
    r"que es (?:una |la )?tesis|que queres decir|a que te refer|que (?:te )?(?:pongo|escribo|contesto)|no entiendo|"
    r"what(?:'s| is) a thesis|what do you mean|what should i (?:write|say)|don'?t understand"
)


def entry(topic: Asking, symbols: Sequence[str], text: str) -> Write:
    verb = Verb.PLAN if topic is Asking.THESIS and short.is_plan(text) else _VERBS[topic]
    outcome = short.read_outcome(text) if verb is Verb.CLOSE else None
    return Write(verb, tuple(symbols), text, outcome=outcome)


def skipping(text: str, symbols: Sequence[str], scene: Scene) -> Write | None:
    """The word for skipping, alone or with the holdings to skip."""
    if (rest := short.after_skip(text)) is None:
        return None
    if short.is_everything(rest):
        symbols = list(scene.owed())
    elif rest and not (symbols := listed(rest, scene.known, firm=False)):
        return None
    return Write(Verb.SKIP, tuple(symbols))


def same_again(text: str, source: str | None, scene: Scene) -> Write | None:
    """With "lo mismo para VOO", it gets the words already written for another holding."""
    others, alone = reasons.also_covered(text, scene.known)
    words = scene.thesis_of(source) if others and alone else None
    return entry(Asking.THESIS, others, words) if words else None


def plan_for_named(text: str, scene: Scene) -> Write | None:
    """As in "VTI es mi compra mensual"."""
    if "\n" in text.strip() or not short.is_plan(text) or short.is_question(text):
        return None
    symbols = reasons.leading(text, scene.known)[0]
    return entry(Asking.THESIS, symbols, text) if symbols else None


def by_label(text: str, scene: Scene, usual: Asking | None) -> Moves:
    """Words that say whose they are: "NVDA: …", for the whole message or line by line."""
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines or not reasons.labelled(lines[0], scene.known):
        return ()
    each = len(lines) <= 40 and all(reasons.labelled(line, scene.known) for line in lines)
    writes: list[Move] = []
    for words in lines if each else [text]:
        symbols = reasons.labelled(words, scene.known)
        owed = scene.owed().get(symbols[0])
        if (topic := owed.topic if owed else usual) is None:
            return ()
        said = re.split(r":| [-–—] ", words, maxsplit=1)[1]
        writes += _no_entry(topic, symbols, said, scene) or [entry(topic, symbols, words)]
    return tuple(writes)


def _confirmation(symbols: Sequence[str], text: str) -> Moves | None:
    if short.is_yes(text) or short.is_no(text):
        return (Write(Verb.CONFIRM if short.is_yes(text) else Verb.DECLINE, tuple(symbols)),)
    if (verdict := short.opening_verdict(text)) is None:
        return None
    return Write(Verb.CONFIRM if verdict else Verb.DECLINE, tuple(symbols)), entry(Asking.BREAKS_IF, symbols, text)


def _no_entry(topic: Asking, symbols: Sequence[str], text: str, scene: Scene) -> Moves | None:
    """The answer to words that must not be kept as the user's reasoning."""
    skip = skipping(text, symbols, scene) or (Write(Verb.SKIP, tuple(symbols)) if short.is_pass(text) else None)
    if skip:
        return (skip if topic in _OWED else Remark.DROPPED,)
    if short.is_later(text) or (short.is_unsure(text) and topic not in (Asking.OUTCOME, Asking.NOTE)):
        return (Remark.LATER,)
    if len(text) <= short.MAX_SHORT_LENGTH and re.search(_PUZZLED, short.words_of(text)):
        return (Remark.WHICH_OUTCOME if topic is Asking.OUTCOME else Remark.WHAT_A_THESIS_IS,)
    if short.is_question(text) and not (topic in _OWED and short.may_be_a_statement(text)):
        return (FollowUp(symbols[0], text) if len(symbols) == 1 else Remark.NOT_UNDERSTOOD,)
    if short.is_chatter(text):
        return (Remark.LATER,)
    if (short.is_yes(text) or short.is_no(text)) and topic is not Asking.NOTE:
        unhelpful = {Asking.OUTCOME: Remark.WHICH_OUTCOME, Asking.THESIS: Remark.WHAT_A_THESIS_IS}
        return (unhelpful.get(topic, Remark.LATER),)
    return None


def _with_lesson(verdict: Write, scene: Scene) -> Write:
    """A bare "se rompió" completes the words that came before it, and those are the lesson."""
    for asked in scene.asked if len(verdict.text.split()) <= 3 else ():
        if asked.question.topic is Asking.OUTCOME and asked.question.symbols == verdict.symbols:
            return replace(verdict, text=asked.question.words)
    return verdict


def is_entry(topic: Asking, text: str, scene: Scene) -> bool:
    return _no_entry(topic, (), text, scene) is None


def reply(topic: Asking, symbols: Sequence[str], text: str, scene: Scene) -> Moves:
    if topic is Asking.CONFIRMATION and (moves := _confirmation(symbols, text)):
        return moves
    if moves := _no_entry(topic, symbols, text, scene):
        return moves
    if topic is Asking.THESIS:
        first, _ = reasons.leading(text, scene.known)
        together = first if set(symbols) <= set(first) <= {*symbols, *scene.owed()} else symbols
        symbols = list(dict.fromkeys([*together, *reasons.also_covered(text, scene.known)[0]]))
    write = entry(topic, symbols, text)
    return (_with_lesson(write, scene) if write.outcome else write,)
