"""A message that quotes one of ours: the quote says what it is about."""

from shared.conversation import reasons, replies
from shared.conversation import short_answers as short
from shared.conversation.dialogue import Awaiting, FollowUp, Question, Remark, Scene
from shared.conversation.heard import Heard
from shared.conversation.naming import mentioned, named
from shared.conversation.phrasings import Want
from shared.conversation.replies import Moves
from shared.conversation.requests import Intent, bare_request
from shared.thesis.context import Asking


def _as_of_now(topic: Asking, symbol: str, text: str, scene: Scene) -> Asking:
    """A reply to a question that is already settled adds to the ledger, and replaces nothing."""
    if topic not in (Asking.THESIS, Asking.OUTCOME) or ((owed := scene.owed().get(symbol)) and owed.topic is topic):
        return topic
    if topic is Asking.OUTCOME:
        return Asking.NOTE if scene.is_held(symbol) else topic
    if scene.thesis_of(symbol) is None or short.is_plan(text):
        return topic
    return Asking.BREAKS_IF if reasons.is_condition(text) or short.is_horizon(text) else Asking.NOTE


def _topics(heard: Heard, scene: Scene) -> dict[str, Asking]:
    """What the quoted message asks of each holding."""
    topics: dict[str, Asking] = {}
    for quote in heard.quotes:
        if quote.topic not in tuple(Asking):
            continue
        topic = Asking(str(quote.topic))
        if quote.symbol:
            symbols = [quote.symbol]
        elif several := next((asked for asked in scene.asked if asked.trace == quote.trace), None):
            symbols = list(several.question.symbols)
        else:
            owing = [symbol for symbol, owed in scene.owed().items() if owed.topic is topic and owed.asked_at]
            among = scene.known() if topic is Asking.NOTE else dict.fromkeys(owing)
            symbols = mentioned(quote.text, among) or owing
        topics |= {symbol: _as_of_now(topic, symbol, heard.text, scene) for symbol in symbols}
    return topics


def _among(text: str, symbols: list[str], scene: Scene) -> list[str]:
    if len(symbols) < 2:
        return symbols
    return (
        reasons.leading(text, scene.known)[0] or mentioned(text, {s: scene.known().get(s) for s in symbols}) or symbols
    )


def _to_a_question(heard: Heard, topics: dict[str, Asking], scene: Scene) -> Moves:
    text, usual = heard.text, next(iter(topics.values()))
    if usual in (Asking.THESIS, Asking.OUTCOME, Asking.NOTE) and (moves := replies.by_label(text, scene, usual)):
        return moves
    written_together = any(asked.trace == heard.quotes[0].trace for asked in scene.asked)
    if len(topics) == 1 or written_together:
        return replies.reply(usual, list(topics), text, scene)
    chosen = _among(text, list(topics), scene)
    if chosen == list(topics) and not reasons.leading(text, scene.known)[0] and replies.is_entry(usual, text, scene):
        return (Question(Awaiting.POSITION, symbols=tuple(topics), topic=usual, words=text),)
    return replies.reply(topics.get(chosen[0], usual), chosen, text, scene)


def _to_a_statement(heard: Heard, symbols: list[str], scene: Scene) -> Moves:
    text = heard.text
    if short.is_chatter(text) or short.is_later(text) or short.is_yes(text) or short.is_no(text):
        return ()
    if others := named(bare_request(text), scene.known, firm=False):  # "¿y AAPL?"
        return (Intent(Want.OPINION, tuple(others)),)
    if not short.is_question(text):
        if moves := replies.by_label(text, scene, None):
            return moves
        owed = scene.owed().get(symbols[0]) if len(symbols) == 1 else None
        if owed and (skip := replies.skipping(text, symbols, scene)):
            return (skip,)
        if len(symbols) == 1 and short.is_plan(text):
            return (replies.entry(Asking.THESIS, symbols, text),)
        if owed and (reasons.is_a_thesis(text) or (owed.topic is Asking.OUTCOME and short.read_outcome(text))):
            return (replies.entry(owed.topic, symbols, text),)
        is_detail = reasons.is_condition(text) or short.is_horizon(text)
        if is_detail and len(symbols) == 1 and scene.thesis_of(symbols[0]) and not heard.quotes[0].opinion_id:
            return (replies.entry(Asking.BREAKS_IF, symbols, text),)
        # An opinion ends by asking for the user's reasoning, which belongs in the ledger.
        is_reasoning = is_detail or reasons.gives_a_cause(text) or reasons.is_reasoning(text)
        if is_reasoning and len(symbols) == 1 and scene.is_held(symbols[0]):
            return (replies.entry(Asking.NOTE, symbols, text),)
    chosen = _among(text, symbols, scene) or mentioned(text, scene.known())
    if len(chosen) == 1:
        return (FollowUp(chosen[0], text),)
    return (
        Question(Awaiting.SYMBOL, Intent(Want.OPINION, tuple(chosen)), words=text) if chosen else Remark.NOT_UNDERSTOOD,
    )


def subjects(heard: Heard) -> list[str]:
    return list(dict.fromkeys(quote.symbol for quote in heard.quotes if quote.symbol))


def understand(heard: Heard, scene: Scene) -> Moves:
    symbols, topics = subjects(heard), _topics(heard, scene)
    # In a rebalance, a question may be about any of its trades.
    if topics and not (len(symbols) > 1 and short.is_question(heard.text)):
        return _to_a_question(heard, topics, scene)
    return _to_a_statement(heard, symbols, scene)
