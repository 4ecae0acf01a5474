"""Fits outbox messages into WhatsApp messages: a long one in parts, and many as few."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from shared.messages.escape import escaped_size, signed
from shared.messages.message import Kind, Message
from shared.messages.posted import Posted
from shared.messages.voice import Voice

# openclaw splits at 4,000 and tells us only the last part's id. The rest is for the signature and a repeat's mark.
ROOM = 3850
LATE_AFTER = timedelta(minutes=2)
MAX_REBALANCE_PARTS = 2

_REPEAT_SIGN = "↻"
_OPENING_LENGTH = 60
_BLANK_SIZE = 10  # the most that a space or an empty line adds, once its neighbours make it need an escape
_WORD = re.compile(r"\s?\S{1,400}|\s")  # the longest still fits when each character takes eight to escape

_Block = tuple[str, Posted]


@dataclass(frozen=True)
class Part:
    text: str  # signed, and not yet escaped
    carries: tuple[Posted, ...]


def is_late(message: Posted, now: datetime) -> bool:
    """Waiting out the quiet hours does not make a reminder late."""
    return now - message.created_at > LATE_AFTER and (message.kind is not Kind.REMINDER or message.held is not None)


def _dated(text: str, message: Posted, voice: Voice) -> str:
    if not is_late(message, voice.now):
        return text
    when = voice.moment(message.created_at)
    return voice.say(f"(Demorado, escrito: {when})\n{text}", f"(Delayed, written: {when})\n{text}")


def _runs(pieces: Sequence[str], joint: str) -> Iterator[slice]:
    """Consecutive pieces that fit in one message when joined."""
    start = used = 0
    for index, piece in enumerate(pieces):
        size = len(joint) + (alone if (alone := escaped_size(piece)) > 1 else _BLANK_SIZE)
        if used + size > ROOM and index > start:
            yield slice(start, index)
            start, used = index, 0
        used += size
    yield slice(start, len(pieces))


def _cut(text: str) -> list[str]:
    """At line ends, and inside a line only when that line alone is too long."""
    if escaped_size(text) <= ROOM:
        return [text]
    lines: list[str] = []
    for line in text.splitlines():
        words = _WORD.findall(line) if escaped_size(line) > ROOM else [line]
        lines += ("".join(words[run]).lstrip() if run.start else "".join(words[run]) for run in _runs(words, ""))
    return [piece for run in _runs(lines, "\n") if (piece := "\n".join(lines[run]).strip("\n"))]


def _packed(blocks: Sequence[_Block]) -> list[Part]:
    pieces = [(piece, message) for text, message in blocks for piece in _cut(text)]
    return [
        Part(
            signed("\n\n".join(text for text, _ in pieces[run])),
            tuple(dict.fromkeys(message for _, message in pieces[run])),
        )
        for run in _runs([text for text, _ in pieces], "\n\n")
    ]


def in_full(messages: Sequence[Posted], voice: Voice) -> list[Part]:
    """Every word of one message, or of all those that an outage held."""
    return _packed([(_dated(message.text, message, voice), message) for message in messages])


def rebalance(messages: Sequence[Posted], voice: Voice) -> list[Part]:
    """The fullest wording that fits in two messages. If not even first lines do, they take what they need."""
    if len(messages) == 1:
        return in_full(messages, voice)
    count, example = len(messages), next((message.symbol for message in messages if message.symbol), "NVDA")
    title = _dated(
        voice.say(f"{count} movimientos en tu cartera", f"{count} moves in your portfolio"), messages[0], voice
    )
    shortened = voice.say(
        f"{title}. Van resumidos: para leer uno entero, escribime «qué dijiste de {example}».",
        f"{title}, in short. To read one in full, send me “what did you say about {example}”.",
    )
    wordings: list[tuple[str, Callable[[Posted], str]]] = [
        (title, lambda message: message.text),
        (shortened, lambda message: message.brief or message.text),
        (shortened, lambda message: (message.brief or message.text).partition("\n")[0]),
    ]
    for heading, word in wordings:
        parts = _packed([(heading, messages[0]), *((word(message), message) for message in messages)])
        if len(parts) <= MAX_REBALANCE_PARTS:
            break
    return parts


def _unmarked(text: str) -> str:
    return text.partition("\n")[2] if text.startswith(_REPEAT_SIGN) else text


def marked_as_repeat(text: str, first_tried_at: datetime, voice: Voice) -> str:
    when = voice.moment(first_tried_at)
    mark = voice.say(f"Posible repetición (primer intento: {when})", f"Possible repeat (first tried: {when})")
    return f"{_REPEAT_SIGN} {mark}\n{_unmarked(text)}"


def gist(text: str) -> str:
    """The letters and digits of a message, which survive whatever a phone does when it quotes it."""
    return "".join(filter(str.isalnum, _unmarked(text.lstrip())))


def opening(text: str) -> str:
    return gist(text)[:_OPENING_LENGTH]


def parked_notice(voice: Voice) -> Message:
    """Quotes nothing of the message: its words may be what the gateway chokes on, or not for this chat."""
    return Message(
        Kind.NOTICE,
        voice.say(
            "No pude confirmar la entrega de un mensaje y lo aparté. Leelo o reenvialo con «pm-cli parked list».",
            "I could not confirm that a message was delivered, and set it aside. "
            "Read it or send it again with “pm-cli parked list”.",
        ),
    )
