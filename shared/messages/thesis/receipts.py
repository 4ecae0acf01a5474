"""Acknowledges a write, and says back what was understood."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shared.messages.conditions import echo_line
from shared.messages.message import Kind, Message
from shared.messages.thesis.pages import horizon_line, kind_word, outcome_word
from shared.messages.thesis.questions import command_for, names, only_symbol
from shared.messages.voice import Voice
from shared.numerals import AmbiguousNumber
from shared.thesis.checks import Figures, watched_forms
from shared.thesis.context import Asking
from shared.thesis.entries import Entry, EntryKind
from shared.thesis.episodes import Episode, Status
from shared.thesis.recording import unclear
from shared.thesis.writes import Verb, Write

_DONE = {
    EntryKind.THESIS: ("Anoté tu tesis de {}.", "I wrote down your thesis for {}."),
    EntryKind.REVISION: (
        "Anoté la revisión de {}. Lo anterior queda en el historial.",
        "I wrote down the revision for {}. The earlier words stay on record.",
    ),
    EntryKind.DETAIL: ("Lo sumé a tu tesis de {}.", "I added that to your thesis for {}."),
    EntryKind.NOTE: ("Lo anoté junto a tu tesis de {}.", "I noted that beside your thesis for {}."),
    EntryKind.PLAN: (
        "Anoté {} como compra periódica. Las compras habituales van al resumen semanal.",
        "I marked {} as a regular plan. Its usual purchases go to the weekly digest.",
    ),
    EntryKind.SKIP: ("Listo, no te pregunto más por {}.", "All right, I will not ask about {} again."),
    EntryKind.OUTCOME: ("Anoté el cierre de {}: {}.", "I wrote down the outcome for {}: {}."),
}
_SETTLED = {
    Verb.CONFIRM: ("Listo, lo vigilo para {}.", "Done, I am watching that for {}."),
    Verb.DECLINE: (
        "Listo, no lo vigilo. Tus palabras sobre {} quedan igual.",
        "All right, I will not watch it. Your words on {} stay.",
    ),
}
_QUESTIONS = {
    Asking.CONFIRMATION: (
        "¿Entendí bien? Respondé «sí» y lo vigilo, o «no».",
        "Did I get that right? Reply “yes” and I will watch it, or “no”.",
    ),
    Asking.BREAKS_IF: ("¿Qué te haría cambiar de opinión?", "What would change your mind?"),
    Asking.HORIZON: ("¿En qué plazo lo pensás?", "Over what horizon?"),
    Asking.OUTCOME: (
        "¿La tesis se cumplió, se rompió o no está claro?",
        "Did the thesis hold, break, or is it unclear?",
    ),
}
_PROPOSED = {
    Verb.ADD: ("Anotar la tesis de {}", "Write down the thesis for {}"),
    Verb.REVISE: ("Revisar la tesis de {}", "Revise the thesis for {}"),
    Verb.CLOSE: ("Anotar el cierre de {}", "Write down the outcome for {}"),
    Verb.SKIP: ("No preguntar más por {}", "Stop asking about {}"),
    Verb.PLAN: ("Marcar {} como compra periódica", "Mark {} as a regular plan"),
    Verb.UNDO: ("Deshacer lo anotado sobre {}", "Undo what was written about {}"),
}
_MOST_ECHOED = 5


def _withdrawn(entry: Entry, episode: Episode, named: str, voice: Voice) -> str:
    gone = next(earlier for earlier in episode.entries if earlier.id == entry.withdraws)
    what = f"{kind_word(gone.kind, voice)}, {voice.day(gone.at)}"
    said = voice.say(f"Retiré lo último de {named} ({what})", f"I withdrew the last entry for {named} ({what})")
    return f"{said}: {voice.quote(gone.text, 80)}" if gone.text else f"{said}."


def _done(write: Write, episodes: Sequence[Episode], voice: Voice) -> str:
    named, entry = names(episodes, voice), episodes[0].entries[-1]
    if write.verb in _SETTLED:
        return voice.say(*_SETTLED[write.verb]).format(named)
    if entry.kind is EntryKind.WITHDRAWAL:
        return _withdrawn(entry, episodes[0], named, voice)
    if entry.kind is EntryKind.DETAIL and entry.replaces_conditions:
        return voice.say("Cambié las condiciones de {}.", "I changed the conditions for {}.").format(named)
    return voice.say(*_DONE[entry.kind]).format(named, entry.outcome and outcome_word(entry.outcome, voice))


def _remark(episode: Episode, voice: Voice) -> str | None:
    entry = episode.entries[-1]
    if entry.after_the_fact and entry.text:
        return voice.say("Queda marcada como escrita después de la compra.", "It is marked as written after the fact.")
    if entry.kind is EntryKind.OUTCOME and episode.held:
        return voice.say(
            "La posición sigue en tu cuenta; dejo de vigilar esta tesis.",
            "The position is still in your account; I will stop watching this thesis.",
        )
    if entry.kind is EntryKind.OUTCOME and episode.opened_at is None:
        return voice.say("Nunca la vi en tu cuenta.", "I never saw it in your account.")
    if entry.kind is EntryKind.THESIS and episode.status is Status.DRAFT:
        watch = voice.say(", y ahí empiezo a vigilarla", ", and watched from then") if watched_forms(episode) else ""
        return voice.say(
            f"No la veo en tu cuenta, así que queda como borrador hasta que compres{watch}.",
            f"I do not see it in your account, so it is a draft until you buy{watch}.",
        )
    return None


def _echo(episode: Episode, figures: Figures, voice: Voice, *, named: bool) -> list[str]:
    entry = episode.entries[-1]
    if not (entry.replaces_conditions or any(condition.entry_id == entry.id for condition in episode.conditions)):
        return []
    prefix = f"{names([episode], voice)}, " if named else ""
    lines = [f"• {prefix}{echo_line(condition, figures, voice)}" for condition in episode.conditions]
    lines = lines or [prefix + voice.say("Queda sin condiciones.", "It has no conditions now.")]
    before = replace(episode, entries=episode.entries[:-1])
    kept = {condition.text for condition in episode.conditions}
    if dropped := [voice.quote(old.text, 80) for old in before.conditions if old.text not in kept]:
        lines += [prefix + voice.say("Ya no cuenta: ", "No longer counts: ") + f"{voice.listing(dropped)}."]
    return lines


def _question(asking: Asking, episodes: Sequence[Episode], voice: Voice) -> str:
    if asking is not Asking.NUMBER:
        return voice.say(*_QUESTIONS[asking])
    doubt = AmbiguousNumber(next(filter(None, map(unclear, episodes))).unclear_number or "")
    # With the user's own decimal mark, and never three places after it, which is what was ambiguous.
    places = -int(doubt.as_decimal.as_tuple().exponent)
    small = voice.number(doubt.as_decimal, 4 if places == 3 else 2)
    return voice.say(
        f"Con «{doubt.typed}», ¿querés decir {doubt.as_thousands} o {small}?",
        f"By “{doubt.typed}”, do you mean {doubt.as_thousands} or {small}?",
    )


def receipt(
    write: Write, episodes: Sequence[Episode], figures: Mapping[str, Figures], asking: Asking | None, voice: Voice
) -> Message:
    lines = [_done(write, episodes, voice)]
    if write.verb not in _SETTLED:
        if len(remarks := {_remark(episode, voice) for episode in episodes}) == 1:
            lines[0] = " ".join(filter(None, (lines[0], *remarks)))
        elif drafts := [episode for episode in episodes if episode.status is Status.DRAFT]:
            lines.append(voice.say("No veo en tu cuenta: ", "Not in your account: ") + f"{names(drafts, voice)}.")
    for episode in episodes[:_MOST_ECHOED] if write.verb is not Verb.DECLINE else ():
        lines += _echo(episode, figures[episode.symbol], voice, named=len(episodes) > 1)
    if write.verb not in _SETTLED and (horizon := episodes[0].entries[-1].horizon):
        lines.append(horizon_line(horizon, voice))
    if asking:
        lines.append(_question(asking, episodes, voice))
        if not write.from_chat:
            lines.append(command_for(asking, [episode.symbol for episode in episodes], voice))
    return Message(Kind.ANSWER, "\n".join(lines), symbol=only_symbol(episodes), topic=asking)


def describe_write(write: Write, voice: Voice) -> str:
    """For the owner to confirm, so nothing that would be stored is left out."""
    about = voice.listing(list(write.symbols)) or voice.say("la última posición", "the last position")
    heading = voice.say(*_PROPOSED.get(write.verb, ("Anotar sobre {}", "Write down about {}"))).format(about)
    lines = [heading + (f": {outcome_word(write.outcome, voice)}" if write.outcome else "")]
    lines += [voice.quote(write.text, len(write.text))] if write.text else []
    lines += [
        f"• {voice.say('Se rompe si', 'It breaks if')}: {voice.quote(text, len(text))}" for text in write.breaks_if
    ]
    lines += [f"• {voice.say('Plazo', 'Horizon')}: {voice.quote(write.horizon)}"] if write.horizon else []
    return "\n".join(lines)
