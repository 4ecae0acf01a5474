"""The one decision about a message: whether it is for us, and what it asks."""

from dataclasses import replace
from datetime import timedelta

from shared.conversation import answers, quoted, reasons, replies, unquoted
from shared.conversation import short_answers as short
from shared.conversation.dialogue import Asked, Awaiting, Question, Remark, Scene, Turn
from shared.conversation.heard import Form, Heard
from shared.conversation.naming import mentioned
from shared.conversation.phrasings import Want
from shared.conversation.replies import Moves
from shared.conversation.requests import Intent, recognise
from shared.thesis.context import Asking

# How long a bare "sí" is taken to be for us.
GROUP_ATTENTION = timedelta(minutes=30)
DIRECT_ATTENTION = timedelta(hours=2)


def _in_mind(heard: Heard, scene: Scene) -> list[Asked]:
    if heard.quotes:
        traces = {quote.trace for quote in heard.quotes}
        return [a for a in scene.asked if a.trace in traces and a.question.awaiting is not Awaiting.LEDGER]
    attention = DIRECT_ATTENTION if heard.direct else GROUP_ATTENTION
    return [asked for asked in scene.asked if heard.at - asked.at < attention and not heard.to_another]


def _answer(heard: Heard, candidates: list[Asked], scene: Scene) -> Turn | None:
    fitting = [(asked, moves) for asked in candidates if (moves := answers.answer(asked, heard, scene))]
    if not fitting:
        return None
    # A yes is never guessed at: a proposal may have been slipped in just before it.
    if len(fitting) > 1 and short.is_yes(heard.text):
        return Turn((Remark.QUOTE_IT,))
    return Turn(fitting[0][1], settles=fitting[0][0])


def _request(intent: Intent, in_mind: list[Asked]) -> Turn:
    if intent.want is Want.UNDO and in_mind and in_mind[0].question.awaiting in (Awaiting.POSITION, Awaiting.APPROVAL):
        return Turn((Remark.DROPPED,), settles=in_mind[0])  # the last thing said is not in the ledger yet
    return Turn((intent,))


def _thesis_by_name(heard: Heard, about: str | None, scene: Scene) -> Moves:
    """Words that call themselves a thesis or a plan, or repeat a thesis, need no question from us."""
    if again := replies.same_again(heard.text, about, scene):
        return (again,)
    if plan := replies.plan_for_named(heard.text, scene):
        return (plan,)
    if (symbols := reasons.declared(heard.text, scene.known)) is None or short.is_question(heard.text):
        return ()
    if symbols := symbols or ([about] if about else []):
        owed = scene.owed().get(symbols[0])
        return (replies.entry(owed.topic if owed else Asking.THESIS, symbols, heard.text),)
    waiting = [symbol for symbol, owed in scene.owed().items() if owed.asked_at and owed.topic is Asking.THESIS]
    if heard.quotes or not (waiting and (heard.direct or ":" in heard.text or reasons.is_about_investing(heard.text))):
        return ()
    if len(waiting) == 1:
        return (replies.entry(Asking.THESIS, waiting, heard.text),)
    return (Question(Awaiting.POSITION, symbols=tuple(waiting), words=heard.text),)


def _not_typed(heard: Heard, scene: Scene) -> Turn | None:
    if heard.form is Form.TOO_LONG:
        return Turn((Remark.TOO_LONG,))
    if heard.quotes:
        return Turn((Remark.TYPE_IT,))
    just_asked = (owed.asked_at and heard.at - owed.asked_at < DIRECT_ATTENTION for owed in scene.owed().values())
    return Turn((Remark.TYPE_IT,)) if heard.direct and (_in_mind(heard, scene) or any(just_asked)) else None


def _quoting(heard: Heard, in_mind: list[Asked], scene: Scene) -> Turn:
    if heard.quotes[0].topic == Awaiting.APPROVAL:
        return Turn((Remark.YES_OR_NO if in_mind else Remark.EXPIRED,))
    if in_mind:
        return Turn() if short.is_later(heard.text) else Turn((in_mind[0].question,), settles=in_mind[0])
    moves = quoted.understand(heard, scene)
    if moves == (Remark.NOT_UNDERSTOOD,):  # the quote was no help, but the words may be plain without it
        moves = unquoted.understand(replace(heard, direct=True), scene) or moves
    return Turn(moves)


def _not_quoting(heard: Heard, open_ended: list[Asked], scene: Scene) -> Turn | None:
    """Almost any words could say what would break a thesis, so a ticker outranks the question asked last."""
    text = heard.text
    if open_ended:
        label = reasons.labelled(text, scene.known)
        owing = mentioned(text, {symbol: scene.known().get(symbol) for symbol in scene.owed()})
        named = label or reasons.leading(text, scene.known)[0] or (owing if reasons.is_a_thesis(text) else [])
        theirs = [asked for asked in open_ended if set(named) <= set(asked.question.symbols)]
        if label and theirs:
            return Turn(replies.reply(Asking.BREAKS_IF, label, text, scene), settles=theirs[0])
        if turn := _answer(heard, theirs, scene):
            return turn
    return Turn(moves) if (moves := unquoted.understand(heard, scene)) else None


def decide(heard: Heard, scene: Scene) -> Turn | None:
    """None: it is not for us."""
    if heard.form is not Form.TEXT:
        return _not_typed(heard, scene)
    in_mind, subjects = _in_mind(heard, scene), quoted.subjects(heard)
    about = subjects[0] if len(subjects) == 1 else None
    exact = [asked for asked in in_mind if not asked.question.is_open_ended]
    intent = recognise(heard.text, scene.known, addressed=bool(heard.quotes), about=about)
    # "$nvda" is a request for a price, unless we have just asked for a symbol.
    if (intent is None or heard.text.lstrip().startswith("$")) and (turn := _answer(heard, exact, scene)):
        return turn
    if intent:
        return _request(intent, in_mind)
    if moves := _thesis_by_name(heard, about, scene):
        return Turn(moves)
    if heard.quotes:
        return _quoting(heard, in_mind, scene)
    return _not_quoting(heard, [asked for asked in in_mind if asked not in exact], scene)
