"""What we ask when we are not sure, saying back what we did understand."""

import re

from shared.conversation.dialogue import Awaiting, Question
from shared.conversation.requests import Intent
from shared.messages.message import Kind, Message
from shared.messages.thesis import describe_write
from shared.messages.voice import Voice
from shared.portfolio.size import Side

_MOST_OFFERED = 8


def _choices(symbols: tuple[str, ...], voice: Voice) -> str:
    *first, last = (
        symbols if len(symbols) <= _MOST_OFFERED else (*symbols[:_MOST_OFFERED], voice.say("otra", "another"))
    )
    return f"{', '.join(first)} {voice.say('u' if last == 'otra' else 'o', 'or')} {last}"


def _symbol(intent: Intent, voice: Voice) -> str:
    if intent.symbols:
        return voice.say("¿Cuál: {}?", "Which one: {}?").format(_choices(intent.symbols, voice))
    return voice.say("¿De qué símbolo? Pasame el ticker, como $NVDA.", "Which symbol? Send me the ticker, like $NVDA.")


def _size(intent: Intent, voice: Voice) -> str:
    symbol, buying = intent.symbols[0], intent.side is Side.BUY
    if intent.size and re.fullmatch("[1-9][0-9]*(?:[.,][0-9]{3})?", intent.size):
        return voice.say(
            f"¿{intent.size} acciones o {intent.size} dólares de {symbol}? Respondé «acciones» o «dólares».",
            f"{intent.size} shares or {intent.size} dollars of {symbol}? Reply “shares” or “dollars”.",
        )
    unclear = voice.say("No entendí esa cantidad. ", "I could not use that size. ") if intent.size else ""
    if buying:
        return unclear + voice.say(
            f"¿Cuánto comprarías de {symbol}? Decímelo en acciones, en dólares o como porcentaje de tu cartera.",
            f"How much {symbol} would you buy? Tell me in shares, in dollars or as a percentage of your portfolio.",
        )
    return unclear + voice.say(
        f"¿Cuánto venderías de {symbol}? Decímelo en acciones, en dólares, como porcentaje, o «todo».",
        f"How much {symbol} would you sell? Tell me in shares, in dollars, as a percentage, or “all”.",
    )


def _position(question: Question, voice: Voice) -> str:
    words = voice.quote(question.words, 120)
    if len(question.symbols) == 1:
        return voice.say(
            f"¿Lo anoto para {question.symbols[0]}? {words}\nRespondé «sí» o «no».",
            f"Shall I write this down for {question.symbols[0]}? {words}\nReply “yes” or “no”.",
        )
    choices = _choices(question.symbols, voice)
    return voice.say(
        f"{words}\n¿Para cuál es: {choices}? Respondé con el ticker, o «ninguna».",
        f"{words}\nWhich is that for: {choices}? Reply with the ticker, or “none”.",
    )


def _approval(question: Question, voice: Voice) -> str:
    if setting := question.setting:
        change = voice.say("Cambiar {} a {}", "Set {} to {}").format(setting.key, voice.quote(setting.value))
    else:
        change = describe_write(question.write, voice) if question.write else ""
    return voice.say(
        f"Me pidieron esto, y todavía no lo hice:\n{change}\n"
        "¿Lo confirmás? Respondé a este mensaje con «sí» o «no». Vence en una hora.",
        f"I was asked to do this, and have not yet:\n{change}\n"
        "Do you confirm? Reply to this message with “yes” or “no”. It expires in an hour.",
    )


def question_message(question: Question, voice: Voice) -> Message:
    if intent := question.intent:
        text = _size(intent, voice) if question.awaiting is Awaiting.SIZE else _symbol(intent, voice)
    else:
        text = _position(question, voice) if question.awaiting is Awaiting.POSITION else _approval(question, voice)
    return Message(Kind.ANSWER, text, topic=question.awaiting)
