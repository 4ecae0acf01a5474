"""One message for every condition that tripped and every horizon that ended. It quotes the user and gives no advice."""

from collections.abc import Sequence

from shared.market.data import Quote
from shared.messages.conditions import standing_now, understood
from shared.messages.message import Kind, Message
from shared.messages.thesis.questions import how_to_answer, names, only_symbol, thesis_quote
from shared.messages.voice import Voice
from shared.thesis.context import Asking
from shared.thesis.watching import Alarm

_MOST_IN_FULL, _MOST_LISTED = 3, 15  # holdings; a crash day must still fit one message


def _heading(alarms: Sequence[Alarm], voice: Voice) -> str:
    if len(alarms) > 1:
        count = len(alarms)
        if all(alarm.tripped for alarm in alarms):
            return voice.say(
                f"Se cumplieron tus condiciones en {count} posiciones.", f"Your conditions are met in {count} holdings."
            )
        return voice.say(
            f"Llegó lo que habías anotado en {count} posiciones.",
            f"What you wrote down has come up in {count} holdings.",
        )
    name, tripped = names([alarms[0].episode], voice), len(alarms[0].tripped)
    if tripped > 1:
        return voice.say(
            f"{name}: se cumplieron {tripped} de tus condiciones.", f"{name}: {tripped} of your conditions are met."
        )
    if tripped:
        return voice.say(f"{name}: se cumplió una de tus condiciones.", f"{name}: one of your conditions is met.")
    return voice.say(f"{name}: terminó el plazo que te habías dado.", f"{name}: the horizon you gave it has ended.")


def _what_happened(alarm: Alarm, voice: Voice) -> list[str]:
    lines = [
        ". ".join(filter(None, (understood(condition, voice), standing_now(condition, alarm.figures, voice)))) + "."
        for condition in alarm.tripped
    ]
    if alarm.horizon_ended and (horizon := alarm.episode.horizon):
        words, day = voice.quote(horizon.text, 80), voice.day(horizon.starts)
        lines.append(
            voice.say(
                f"{words}: el plazo que anotaste el {day} ya pasó.", f"{words}: the horizon you wrote on {day} is up."
            )
        )
    return lines


def _body(alarms: Sequence[Alarm], voice: Voice) -> list[str]:
    lines = []
    for alarm in alarms[:_MOST_LISTED]:
        prefix = f"{names([alarm.episode], voice)}, " if len(alarms) > 1 else ""
        lines += [f"• {prefix}{line}" for line in _what_happened(alarm, voice)]
        if len(alarms) <= _MOST_IN_FULL and (thesis := thesis_quote(alarm.episode, voice)):
            lines.append(thesis)
    if others := [alarm.episode for alarm in alarms[_MOST_LISTED:]]:
        lines.append(f"{voice.say('También', 'Also')} {names(others, voice, len(others))}.")
    return lines


def _market(index: Quote | None, voice: Voice) -> list[str]:
    if index is None or index.day_change_pct is None:
        return []
    move, day = voice.percent(index.day_change_pct, signed=True), voice.day(index.at)
    when = voice.say("hoy", "today") if day == voice.day(voice.now) else voice.say(f"el {day}", f"on {day}")
    name = index.symbol
    return [voice.say(f"Para comparar, {name} varió {move} {when}.", f"For comparison, {name} moved {move} {when}.")]


def message(alarms: Sequence[Alarm], index: Quote | None, voice: Voice, *, in_terminal: bool) -> Message:
    episodes, by_the_calendar = [alarm.episode for alarm in alarms], all(alarm.by_the_calendar for alarm in alarms)
    question = voice.say("¿Sigue en pie tu tesis?", "Does your thesis still stand?")
    if len(alarms) > 1:
        question = voice.say("¿Siguen en pie esas tesis?", "Do those theses still stand?")
    answer = how_to_answer(Asking.NOTE, [episode.symbol for episode in episodes], voice, in_terminal=in_terminal)
    body = [*_body(alarms, voice), *([] if by_the_calendar else _market(index, voice))]
    text = "\n".join([_heading(alarms, voice), *body, "", question, answer])
    return Message(
        Kind.REMINDER if by_the_calendar else Kind.NOTICE, text, symbol=only_symbol(episodes), topic=Asking.NOTE
    )
