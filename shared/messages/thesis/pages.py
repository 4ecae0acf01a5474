"""The ledger, read back."""

from collections.abc import Sequence

from shared.messages.conditions import condition_line
from shared.messages.message import Kind, Message
from shared.messages.names import display_name
from shared.messages.thesis.questions import names
from shared.messages.voice import Voice
from shared.thesis.context import Asking
from shared.thesis.entries import Entry, EntryKind, Horizon, Outcome
from shared.thesis.episodes import Episode, Status

_KINDS = {
    EntryKind.THESIS: ("tesis", "thesis"),
    EntryKind.REVISION: ("revisión", "revision"),
    EntryKind.DETAIL: ("detalle", "detail"),
    EntryKind.NOTE: ("nota", "note"),
    EntryKind.PLAN: ("compra periódica", "regular plan"),
    EntryKind.SKIP: ("salteada", "skipped"),
    EntryKind.OUTCOME: ("cierre", "outcome"),
    EntryKind.WITHDRAWAL: ("deshacer", "undo"),
}
_OUTCOMES = {
    Outcome.HELD: ("se cumplió", "held"),
    Outcome.BROKE: ("se rompió", "broke"),
    Outcome.UNCLEAR: ("no está claro", "unclear"),
}
_STATUSES = {
    Status.DRAFT: ("borrador", "draft"),
    Status.OPEN: ("abierta", "open"),
    Status.CLOSED: ("cerrada", "closed"),
}
_MOST_LISTED = 30
_MOST_OWED = 10  # they run on in one sentence


def kind_word(kind: EntryKind, voice: Voice) -> str:
    return voice.say(*_KINDS[kind])


def outcome_word(outcome: Outcome, voice: Voice) -> str:
    return voice.say(*_OUTCOMES[outcome])


def _price_then(entry: Entry, voice: Voice) -> str | None:
    if not (price := entry.facts.price):
        return None
    day = voice.day(entry.facts.price_at or entry.at)
    dated = "" if day == voice.day(entry.at) else voice.say(f" el {day}", f" on {day}")
    return voice.say("a ", "at ") + voice.money(price) + dated


def entry_heading(entry: Entry, episode: Episode, voice: Voice) -> str:
    remarks = [
        entry.outcome and outcome_word(entry.outcome, voice),
        entry.after_the_fact and entry.text and voice.say("escrita a posteriori", "written after the fact"),
        _price_then(entry, voice),
        episode.is_withdrawn(entry) and voice.say("retirada", "withdrawn"),
    ]
    said = ", ".join(remark for remark in remarks if remark and isinstance(remark, str))
    return f"{voice.day(entry.at)}, {kind_word(entry.kind, voice)}" + (f" ({said})" if said else "")


def entry_line(entry: Entry, episode: Episode, voice: Voice, limit: int = 280) -> str:
    own = [condition.text for condition in episode.conditions_of(entry)]
    words = entry.text or "; ".join([*own, *([entry.horizon.text] if entry.horizon else [])])
    return entry_heading(entry, episode, voice) + (f": {voice.quote(words, limit)}" if words else "")


def horizon_line(horizon: Horizon, voice: Voice) -> str:
    until = voice.say(", sin fecha", ", with no date")
    if horizon.ends:
        until = voice.say(f", hasta el {voice.day(horizon.ends)}", f", until {voice.day(horizon.ends)}")
    return f"{voice.say('Plazo', 'Horizon')}: {voice.quote(horizon.text, 80)}{until}."


def title(episode: Episode, voice: Voice) -> str:
    formerly = f", {voice.say('antes', 'formerly')} {episode.former_symbols[-1]}" if episode.former_symbols else ""
    return f"{display_name(episode.instrument, voice)} ({voice.say(*_STATUSES[episode.status])}{formerly})"


def thesis_page(episode: Episode, voice: Voice, *, limit: int = 600) -> Message:
    written = [f"• {entry_line(entry, episode, voice, limit)}" for entry in episode.entries if not entry.withdraws]
    lines = [title(episode, voice), *(written or [voice.say("Todavía no anotaste nada.", "Nothing is written yet.")])]
    if episode.conditions:
        lines += ["", voice.say("Se rompe si:", "It breaks if:")]
        lines += [f"• {condition_line(condition, voice)}" for condition in episode.conditions]
    if episode.horizon:
        lines += ["", horizon_line(episode.horizon, voice)]
    return Message(Kind.ANSWER, "\n".join(lines), symbol=episode.symbol, topic=episode.owed)


def list_page(episodes: Sequence[Episode], voice: Voice) -> Message:
    lines = [
        voice.say("Tus tesis:", "Your theses:") if episodes else voice.say("Todavía no hay tesis.", "No theses yet.")
    ]
    for episode in episodes[:_MOST_LISTED]:
        entry = episode.thesis or episode.standing[-1]
        words = voice.quote(entry.text, 70) if entry.text else kind_word(entry.kind, voice)
        lines.append(f"• {title(episode, voice)}: {words}")
    if (others := len(episodes) - _MOST_LISTED) > 0:
        lines.append(voice.say(f"Y {others} más: pm-cli thesis list", f"And {others} more: pm-cli thesis list"))
    return Message(Kind.ANSWER, "\n".join(lines))


def owed_lines(owing: Sequence[Episode], voice: Voice, most: int) -> list[str]:
    labels = {
        Asking.THESIS: ("Falta la tesis de", "No thesis yet for"),
        Asking.OUTCOME: ("Falta el cierre de", "No outcome yet for"),
    }
    groups = {asking: [episode for episode in owing if episode.owed is asking] for asking in labels}
    return [f"{voice.say(*labels[asking])} {names(group, voice, most)}." for asking, group in groups.items() if group]


def pending_page(owing: Sequence[Episode], voice: Voice) -> Message:
    lines = owed_lines(owing, voice, _MOST_OWED) or [voice.say("No hay nada pendiente.", "Nothing is pending.")]
    if len(owing) == 1:
        return Message(Kind.ANSWER, "\n".join(lines), symbol=owing[0].symbol, topic=owing[0].owed)
    return Message(Kind.ANSWER, "\n".join(lines))
