"""What the ledger asks, and how to answer it."""

import shlex
from collections.abc import Sequence

from shared.messages.message import Kind, Message
from shared.messages.names import display_name
from shared.messages.voice import Voice
from shared.thesis.context import Asking, ThesisContext
from shared.thesis.episodes import Episode

_COMMANDS = {
    Asking.THESIS: 'add {} --text "…" --breaks-if "…" --horizon "…"',
    Asking.OUTCOME: 'close {} --outcome held|broke|unclear --text "…"',
    Asking.NOTE: 'revise {} --text "…"',
    Asking.NUMBER: 'add {} --breaks-if "…"',
    Asking.CONFIRMATION: 'add {} --breaks-if "…"',
    Asking.BREAKS_IF: 'add {} --breaks-if "…" --horizon "…"',
    Asking.HORIZON: 'add {} --horizon "…"',
}
_MOST_NAMED = 8


def command_for(asking: Asking, symbols: Sequence[str], voice: Voice) -> str:
    symbol = shlex.quote(symbols[0]) if len(symbols) == 1 else "TICKER"
    return f"{voice.say('Para responder', 'To answer')}: pm-cli thesis {_COMMANDS[asking].format(symbol)}"


def how_to_answer(asking: Asking, symbols: Sequence[str], voice: Voice, *, in_terminal: bool) -> str:
    if in_terminal:
        return command_for(asking, symbols, voice)
    if len(symbols) > 1:
        return voice.say("Respondé a este mensaje, empezando por el ticker.", "Reply to this message, ticker first.")
    return voice.say("Respondé a este mensaje y lo anoto.", "Reply to this message and I will write it down.")


def names(episodes: Sequence[Episode], voice: Voice, most: int = _MOST_NAMED) -> str:
    named, others = [display_name(episode.instrument, voice) for episode in episodes[:most]], len(episodes) - most
    return voice.listing([*named, voice.say(f"{others} más", f"{others} more")] if others > 0 else named)


def only_symbol(episodes: Sequence[Episode]) -> str | None:
    return episodes[0].symbol if len(episodes) == 1 else None


def outcome_question(voice: Voice, *, had_thesis: bool) -> str:
    if had_thesis:
        return voice.say(
            "Más allá de si ganaste o perdiste: ¿tu tesis se cumplió, se rompió o no está claro? ¿Qué aprendiste?",
            "Apart from whether it made money: did your thesis hold, break, or is it unclear? What did you learn?",
        )
    return voice.say(
        "Más allá de si ganaste o perdiste: la idea con la que entraste, ¿se cumplió, se rompió o no está claro?",
        "Apart from whether it made money: did the idea you went in with hold, break, or is it unclear?",
    )


def asking_lines(context: ThesisContext, voice: Voice) -> str | None:
    if context.asking is None:
        return None
    lines = []
    if context.asking is Asking.OUTCOME:
        lines.append(outcome_question(voice, had_thesis=context.thesis is not None))
    else:
        if lesson := context.last_lesson:
            day, words = voice.day(lesson.at), voice.quote(lesson.text)
            lines.append(
                voice.say(f"La vez anterior ({day}) anotaste: {words}", f"Last time ({day}) you wrote: {words}")
            )
        lines.append(
            voice.say(
                "¿Por qué entraste, qué te haría cambiar de opinión y en qué plazo lo pensás?",
                "Why did you go in, what would change your mind, and over what horizon?",
            )
        )
    symbols = [context.terminal_symbol] if context.terminal_symbol else []
    return "\n".join([*lines, how_to_answer(context.asking, symbols, voice, in_terminal=bool(symbols))])


def thesis_quote(episode: Episode, voice: Voice) -> str | None:
    if (thesis := episode.thesis) is None or not thesis.text:
        return None
    return f"{voice.say('Tu tesis', 'Your thesis')} ({voice.day(thesis.at)}): {voice.quote(thesis.text)}"


def _other_answers(episode: Episode, voice: Voice, *, in_terminal: bool) -> str:
    if in_terminal:
        symbol = shlex.quote(episode.symbol)
        return voice.say(
            f"Si es una compra periódica: pm-cli thesis plan {symbol}. Para saltearla: pm-cli thesis skip {symbol}",
            f"For a regular purchase: pm-cli thesis plan {symbol}. To skip it: pm-cli thesis skip {symbol}",
        )
    return voice.say(
        "También vale «saltear» o «es mi compra mensual».", "You can also say “skip” or “it's my monthly purchase”."
    )


def question_of_the_day(episode: Episode, voice: Voice, *, in_terminal: bool, first: bool = False) -> Message:
    name, asking = display_name(episode.instrument, voice), episode.owed or Asking.THESIS
    answer = how_to_answer(asking, [episode.symbol], voice, in_terminal=in_terminal)
    if asking is Asking.OUTCOME:
        gone = voice.say(f"{name} ya no está en tu cartera.", f"{name} is no longer in your portfolio.")
        lines = [gone, thesis_quote(episode, voice), outcome_question(voice, had_thesis=bool(episode.thesis)), answer]
    else:
        opening = voice.say(f"Hoy toca {name}.", f"Today it is {name}.")
        if first:
            opening = voice.say(
                f"Te voy a preguntar por una posición por día, de mayor a menor. Empecemos por {name}.",
                f"I will ask about one holding a day, largest first. Let's start with {name}.",
            )
        why = voice.say(
            "¿Por qué la tenés, qué te haría cambiar de opinión y en qué plazo lo pensás?",
            "Why do you hold it, what would change your mind, and over what horizon?",
        )
        lines = [f"{opening} {why}", answer, _other_answers(episode, voice, in_terminal=in_terminal)]
    return Message(Kind.REMINDER, "\n".join(filter(None, lines)), symbol=episode.symbol, topic=asking)


def reminder(episodes: Sequence[Episode], asking: Asking, voice: Voice, *, in_terminal: bool) -> Message:
    named = names(episodes, voice)
    if asking is Asking.THESIS:
        question = voice.say(
            f"Quedó sin anotar por qué entraste en {named}. Con una frase alcanza, mientras lo tenés fresco.",
            f"You have not written down why you went into {named}. One sentence will do, while it is fresh.",
        )
    else:
        question = voice.say(
            f"Quedó sin anotar cómo terminó {named}: ¿la tesis se cumplió, se rompió o no está claro?",
            f"You have not written down how {named} ended: did the thesis hold, break, or is it unclear?",
        )
    last = voice.say("No te insisto más.", "I will not ask again.")
    answer = how_to_answer(asking, [episode.symbol for episode in episodes], voice, in_terminal=in_terminal)
    return Message(Kind.REMINDER, f"{question} {last}\n{answer}", symbol=only_symbol(episodes), topic=asking)
