"""A review as a message. It lays out the facts and ends in a question, never a verdict."""

from shared.messages.conditions import condition_line
from shared.messages.names import display_name
from shared.messages.review import figures
from shared.messages.thesis import pages
from shared.messages.thesis.questions import outcome_question
from shared.messages.voice import Voice
from shared.thesis.context import Asking
from shared.thesis.episodes import Status
from shared.thesis.review.episode import Review

# A chat gets the first and the latest lines of a long list. The terminal gets everything.
_LATEST_IN_CHAT = 5
_WORDS_IN_CHAT = 400


def _listed(heading: str, lines: list[str], voice: Voice, *, complete: bool = True) -> list[str]:
    if not complete and (skipped := len(lines) - _LATEST_IN_CHAT - 1) > 1:
        lines = [lines[0], voice.say(f"… y {skipped} más …", f"… and {skipped} more …"), *lines[-_LATEST_IN_CHAT:]]
    return [f"{heading}:", *(f"• {line}" for line in lines)] if lines else []


def _words(review: Review, voice: Voice, *, complete: bool) -> list[str]:
    episode = review.episode
    lines = [
        pages.entry_line(entry, episode, voice, max(_WORDS_IN_CHAT, len(entry.text) if complete else 0))
        for entry in episode.standing
    ]
    nothing = [voice.say("Todavía no anotaste nada.", "Nothing is written yet.")]
    return _listed(voice.say("Lo que escribiste", "What you wrote"), lines, voice, complete=complete) or nothing


def _conditions(review: Review, voice: Voice) -> list[str]:
    lines = []
    for condition in review.episode.conditions:
        told = voice.say("; saltó el ", "; tripped on ") + voice.day(condition.trips[-1]) if condition.trips else ""
        lines.append(condition_line(condition, voice) + told)
    if review.episode.status is Status.CLOSED:
        return _listed(voice.say("Tus condiciones, al cierre", "Your conditions, at the end"), lines, voice)
    return _listed(voice.say("Se rompe si", "It breaks if"), lines, voice)


def _horizon(review: Review, voice: Voice) -> list[str]:
    if (horizon := review.episode.horizon) is None:
        return []
    return [" ".join(filter(None, (pages.horizon_line(horizon, voice), figures.horizon_used_text(review, voice))))]


def _trades(review: Review, voice: Voice, *, complete: bool) -> list[str]:
    lines = [f"{voice.day(trade.move.at)}: {figures.trade_text(trade, review, voice)}" for trade in review.trades]
    lines += filter(None, [figures.reinvestments_text(review, voice)])
    return _listed(voice.say("Operaciones", "Trades"), lines, voice, complete=complete)


def _returns(review: Review, voice: Voice) -> list[str]:
    lines = []
    if result := review.performance:
        own = f"{display_name(review.episode.instrument, voice)}: {voice.percent(result.return_pct, signed=True)}"
        rows = [f"{own} ({voice.money(result.gain, signed=True)})" if voice.show_amounts else own]
        if (other := result.benchmark_return_pct) is not None:
            rows.append(f"{figures.benchmark_label(review, voice)}: {voice.percent(other, signed=True)}")
        lines = _listed(figures.period(result, voice), rows, voice)
    lines += filter(None, [figures.on_cost_text(review, voice), figures.afterwards_text(review, voice)])
    if price := review.price:
        lines.append(
            f"{voice.say('Precio', 'Price')}: {voice.money(price.value)} ({price.source} {voice.moment(price.at)})"
        )
    return lines + figures.caveats(review, voice)


def question(review: Review, voice: Voice) -> str:
    episode, result = review.episode, review.performance
    if episode.verdict:
        return voice.say(
            "Sabiendo solo lo que sabías entonces, ¿decidirías igual?",
            "Knowing only what you knew then, would you decide the same?",
        )
    if episode.status is Status.CLOSED:
        return outcome_question(voice, had_thesis=episode.thesis is not None)
    if episode.status is Status.DRAFT:
        return voice.say("¿Qué estás esperando ver para decidirte?", "What are you waiting to see before you decide?")
    if episode.thesis is None:
        return voice.say(
            "¿Por qué la tenés, y qué te haría cambiar de opinión?",
            "Why do you hold it, and what would change your mind?",
        )
    if any(condition.met for condition in episode.conditions):
        return voice.say(
            "Se cumple algo que, según escribiste, rompía la tesis. ¿Lo seguís viendo así, o cambió tu razón?",
            "One of your own break conditions is met. Do you still see it that way, or has your reason changed?",
        )
    if (review.horizon_used_pct or 0) >= 100:
        return voice.say(
            "Terminó el plazo que te diste. ¿Pasó lo que esperabas?",
            "The time you gave it is up. Did what you expected happen?",
        )
    if result and result.gain > max(result.benchmark_gain or 0, 0):
        return voice.say(
            "¿Viene bien por las razones que escribiste, o por otras?",
            "Is it doing well for the reasons you wrote, or for others?",
        )
    return voice.say(
        "¿Cambió algo de lo que escribiste, o solo cambió el precio?",
        "Has anything you wrote changed, or only the price?",
    )


def topic(review: Review) -> Asking:
    """What a reply to the question is taken as."""
    episode = review.episode
    if episode.status is Status.CLOSED and not episode.verdict:
        return Asking.OUTCOME
    return Asking.NOTE if episode.thesis or episode.verdict else Asking.THESIS


def review_text(review: Review, voice: Voice, *, complete: bool) -> str:
    blocks = [
        [voice.say("Repaso de ", "Review of ") + pages.title(review.episode, voice)],
        _words(review, voice, complete=complete),
        _conditions(review, voice),
        _horizon(review, voice),
        _trades(review, voice, complete=complete),
        _returns(review, voice),
        [question(review, voice)],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def nothing_to_review(symbol: str, voice: Voice) -> str:
    return voice.say(
        f"No tengo nada para repasar de {symbol}: no la vi en tu cuenta ni anotaste una tesis.",
        f"There is nothing to review for {symbol}: I have not seen it in your account, and it has no thesis.",
    )
