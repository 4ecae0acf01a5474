"""The weekly digest."""

from collections import Counter
from collections.abc import Sequence

from shared.messages.events import event_line
from shared.messages.message import Kind, Message
from shared.messages.thesis.pages import owed_lines
from shared.messages.thesis.questions import how_to_answer, names, only_symbol
from shared.messages.voice import Voice
from shared.portfolio.changes import Change
from shared.thesis.context import Asking
from shared.thesis.digest import Week
from shared.thesis.episodes import Episode

_MOST_EVENTS, _MOST_OWED = 10, 4


def _events(quiet: Sequence[Change], voice: Voice) -> list[str]:
    counted = Counter(event_line(change, voice) for change in quiet)
    lines = [f"• {line}" + (f" (×{times})" if times > 1 else "") for line, times in counted.items()]
    if (others := len(lines) - _MOST_EVENTS) > 0:
        more = voice.say(f"Y {others} más", f"And {others} more")
        return [*lines[:_MOST_EVENTS], f"• {more}: pm-cli portfolio changes"]
    return lines


def _earnings(week: Week, voice: Voice) -> list[str]:
    estimated = voice.say(", fecha estimada", ", estimated")
    dated = [
        f"{symbol} ({voice.day(facts.next_earnings)}{estimated if facts.earnings_is_estimate else ''})"
        for symbol, facts in week.earnings.items()
        if facts.next_earnings
    ]
    return [f"{voice.say('Vienen los resultados de', 'Earnings ahead:')} {voice.listing(dated)}."] if dated else []


def _recheck(episode: Episode, voice: Voice) -> str:
    unchecked = [condition for condition in episode.conditions if condition.watched_rule is None]
    name, day = names([episode], voice), voice.day(episode.entry_of(unchecked[0]).at)
    words = voice.listing([voice.quote(condition.text, 140) for condition in unchecked[:4]])
    return voice.say(
        f"{name}: el {day} dijiste que cambiarías de opinión con esto: {words}. Tu tesis, ¿sigue en pie?",
        f"{name}: on {day} you said this would change your mind: {words}. Does your thesis still stand?",
    )


def digest(week: Week, voice: Voice, *, in_terminal: bool) -> Message:
    rechecks = [_recheck(episode, voice) for episode in week.rechecks]
    if rechecks:
        symbols = [episode.symbol for episode in week.rechecks]
        rechecks.append(how_to_answer(Asking.NOTE, symbols, voice, in_terminal=in_terminal))
    blocks = [_events(week.quiet, voice), _earnings(week, voice), owed_lines(week.owing, voice, _MOST_OWED), rechecks]
    title = voice.greeting(voice.say("Tu semana", "Your week"))
    text = f"{title}\n" + "\n\n".join("\n".join(block) for block in blocks if block)
    return Message(Kind.REMINDER, text, symbol=only_symbol(week.rechecks), topic=Asking.NOTE if rechecks else None)
