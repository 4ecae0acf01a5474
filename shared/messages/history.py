"""Earlier opinions, word for word."""

from shared.judgment.record import Said
from shared.messages.message import Kind, Message
from shared.messages.voice import Voice


def dated(said: Said, voice: Voice) -> str:
    text = said.text if voice.show_amounts else said.text_without_amounts or said.text
    when = f"{voice.day(said.created_at)} {said.created_at.astimezone(voice.zone):%H:%M}"
    return f"{when} · {voice.say('opinión', 'opinion')} {said.id}\n{text}"


def replay(
    found: list[Said], symbol: str | None, voice: Voice, *, more: bool = False, none_in_period: bool = False
) -> Message:
    about = f" {voice.say('sobre', 'about')} {symbol}" if symbol else ""
    if not found:
        text = voice.say(f"Todavía no dije nada{about}.", f"I have not said anything{about} yet.")
        return Message(Kind.ANSWER, text, symbol=symbol)
    if none_in_period:
        opening = voice.say(
            f"En esas fechas no dije nada{about}. Lo último fue esto:",
            f"I said nothing{about} on those dates. This was the latest:",
        )
    else:
        opening = voice.say(f"Esto dije{about}, tal cual:", f"This is what I said{about}, word for word:")
    closing = voice.say("Hay más en «pm-cli judgment history».", "There is more in “pm-cli judgment history”.")
    parts = [opening, *(dated(said, voice) for said in found), *([closing] if more else [])]
    return Message(Kind.ANSWER, "\n\n".join(parts), symbol=symbol, opinion_id=found[0].id)
