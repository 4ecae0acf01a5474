"""What a write adds to an episode."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from shared.errors import BadInput
from shared.numerals import AmbiguousNumber
from shared.spelling import folded
from shared.thesis.checks import with_conditions
from shared.thesis.conditions import Condition
from shared.thesis.context import Asking
from shared.thesis.entries import DayFacts, Entry, EntryKind, Horizon
from shared.thesis.episodes import UNSAVED, Episode, Status
from shared.thesis.parsing.dates import read_horizon
from shared.thesis.parsing.free_text import find_conditions, find_horizon, opens_a_condition
from shared.thesis.parsing.rules import Subject, read_rule
from shared.thesis.writes import MAX_CONDITIONS, Verb, Write

_IN_TIME = timedelta(days=7)  # a first thesis later than this after the purchase is written with hindsight
_NOTHING = re.compile(r"(?:none|nothing|ninguna?|nada|no se|ni idea|no idea|not sure|(?:i )?don'?t know)[.!]*")
_KINDS = {
    Verb.NOTE: EntryKind.NOTE,
    Verb.SKIP: EntryKind.SKIP,
    Verb.PLAN: EntryKind.PLAN,
    Verb.DETAIL: EntryKind.DETAIL,
    Verb.CLARIFY: EntryKind.DETAIL,
}


@dataclass(frozen=True)
class Occasion:
    now: datetime
    subject: Subject
    facts: DayFacts


def _condition(text: str, subject: Subject, *, confirmed: bool | None = True, read_as: str = "") -> Condition:
    try:
        rule = read_rule(read_as or text, subject)
    except AmbiguousNumber as doubt:
        return Condition(UNSAVED, UNSAVED, text, unclear_number=doubt.typed, confirmed=confirmed)
    return Condition(UNSAVED, UNSAVED, text, rule, confirmed=confirmed if rule else True)


def unclear(episode: Episode) -> Condition | None:
    return next((condition for condition in episode.conditions if condition.unclear_number), None)


def unconfirmed(episode: Episode) -> list[Condition]:
    return [condition for condition in episode.conditions if condition.rule and condition.confirmed is None]


def _clarified(episode: Episode, text: str, subject: Subject) -> list[Condition]:
    doubtful, numbers = unclear(episode), re.findall(r"[0-9](?:[0-9.,]*[0-9])?", text)
    if doubtful is None or len(numbers) != 1:
        return []
    read_as = doubtful.text.replace(doubtful.unclear_number or "", numbers[0])
    return [_condition(doubtful.text, subject, confirmed=doubtful.confirmed, read_as=read_as)]


def _detail(episode: Episode, text: str, subject: Subject) -> tuple[list[str], Horizon | None]:
    """An answer that holds nothing we recognise is, as a whole, whatever was asked for."""
    found, horizon = find_conditions(text, subject, asked=True), find_horizon(text, subject.today)
    if found or horizon:
        return found, horizon
    if opens_a_condition(text) or not (episode.conditions or episode.latest(EntryKind.DETAIL)):
        return [] if _NOTHING.fullmatch(folded(text)) else [text], None
    return [], episode.horizon or read_horizon(text, subject.today)


def _terms(episode: Episode, write: Write, subject: Subject) -> tuple[list[Condition], Horizon | None]:
    if write.verb is Verb.CLARIFY:
        return _clarified(episode, write.text, subject), None
    stated = [text for text in dict.fromkeys(write.breaks_if) if text.strip() and not _NOTHING.fullmatch(folded(text))]
    found: list[str] = []
    horizon = None
    if write.verb is Verb.DETAIL:
        found, horizon = _detail(episode, write.text, subject)
    elif write.from_chat and write.verb in (Verb.ADD, Verb.REVISE):
        found, horizon = find_conditions(write.text, subject), find_horizon(write.text, subject.today)
    conditions = [_condition(text, subject) for text in stated]
    conditions += [_condition(text, subject, confirmed=None) for text in found[:MAX_CONDITIONS]]
    return conditions, read_horizon(write.horizon, subject.today) if write.horizon else horizon


def _kind(episode: Episode, write: Write) -> EntryKind:
    if write.verb is Verb.CLOSE:
        return EntryKind.OUTCOME if write.outcome else EntryKind.NOTE
    if write.verb in _KINDS:
        return _KINDS[write.verb]
    if not write.text.strip():
        return EntryKind.DETAIL
    return EntryKind.REVISION if episode.latest(EntryKind.THESIS, EntryKind.REVISION) else EntryKind.THESIS


def _with_hindsight(episode: Episode, kind: EntryKind, now: datetime) -> bool:
    if episode.closed_at is not None:
        return kind in (EntryKind.THESIS, EntryKind.REVISION, EntryKind.SKIP)
    late = episode.opened_at is not None and (episode.inherited or now - episode.opened_at > _IN_TIME)
    return kind is EntryKind.THESIS and late


def record(episode: Episode, write: Write, occasion: Occasion) -> Episode:
    kind = _kind(episode, write)
    conditions, horizon = _terms(episode, write, occasion.subject)
    entry = Entry(
        UNSAVED,
        occasion.now,
        kind,
        write.text,
        occasion.facts,
        after_the_fact=_with_hindsight(episode, kind, occasion.now),
        horizon=horizon,
        outcome=write.outcome if kind is EntryKind.OUTCOME else None,
        replaces_conditions=write.verb is Verb.REVISE and bool(write.breaks_if),
    )
    return replace(episode, entries=(*episode.entries, entry), all_conditions=(*episode.all_conditions, *conditions))


def withdraw_last(episode: Episode, occasion: Occasion) -> Episode:
    if not episode.standing:
        raise BadInput(f"There is nothing to undo for {episode.symbol}.")
    entry = Entry(UNSAVED, occasion.now, EntryKind.WITHDRAWAL, "", occasion.facts, withdraws=episode.standing[-1].id)
    return replace(episode, entries=(*episode.entries, entry))


def settle(episode: Episode, *, watch: bool) -> Episode:
    return with_conditions(episode, [replace(condition, confirmed=watch) for condition in unconfirmed(episode)])


def follow_up(episode: Episode, write: Write) -> Asking | None:
    """The one thing still worth asking after a write."""
    if write.verb is Verb.CLOSE and write.outcome is None:
        return Asking.OUTCOME
    if episode.status is Status.CLOSED or write.verb in (Verb.UNDO, Verb.SKIP, Verb.NOTE):
        return None
    echoed = write.verb is Verb.CLARIFY or any(c.entry_id == episode.entries[-1].id for c in episode.conditions)
    if echoed and unclear(episode):
        return Asking.NUMBER
    if echoed and unconfirmed(episode):
        return Asking.CONFIRMATION
    thesis = episode.thesis
    if thesis is None or thesis.kind is not EntryKind.THESIS or episode.is_plan or len(write.symbols) > 1:
        return None
    if not episode.conditions and thesis is episode.standing[-1]:
        return Asking.BREAKS_IF
    return None if episode.horizon else Asking.HORIZON
