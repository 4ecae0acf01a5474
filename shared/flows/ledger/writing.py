"""Stores what the user wrote, beside whatever facts are already at hand."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection

from shared import clock
from shared.errors import BadInput
from shared.flows.ledger.at_hand import day_facts, figures_at_hand, with_benchmarks
from shared.flows.ledger.choosing import episodes_for
from shared.messages.thesis import receipts
from shared.messages.voice import Voice
from shared.store import ledger, portfolio, prefs
from shared.thesis import checks, recording, splits
from shared.thesis.checks import Figures
from shared.thesis.episodes import Episode
from shared.thesis.holdings import holdings_of
from shared.thesis.parsing.rules import Subject
from shared.thesis.writes import Receipt, Verb, Write


def _changed(episode: Episode, write: Write, occasion: recording.Occasion) -> Episode:
    if write.verb is Verb.UNDO:
        return recording.withdraw_last(episode, occasion)
    if write.verb in (Verb.CONFIRM, Verb.DECLINE):
        if not recording.unconfirmed(episode):
            raise BadInput(f"No condition of {episode.symbol} is waiting to be confirmed.")
        return recording.settle(episode, watch=write.verb is Verb.CONFIRM)
    return recording.record(episode, write, occasion)


def _first_check(
    db: Connection, episode: Episode, known: Figures, watched_before: Collection[int]
) -> tuple[Episode, Figures]:
    """A new condition that is met already is said so in the receipt, and must not trip as well."""
    figures = with_benchmarks(db, known, checks.check(episode, known), clock.now())  # a lag needs its start first
    fresh = [c for c in checks.check(episode, figures).conditions if c.id not in watched_before]
    checked = checks.with_conditions(episode, [replace(c, armed=not c.met) for c in fresh])
    if fresh and not watched_before:
        checked = splits.believing(checked, figures.price)
    return episode if checked is episode else ledger.save(db, checked), figures


def _receipt(write: Write, stored: list[Episode], figures: dict[str, Figures], voice: Voice) -> Receipt:
    asking = next(filter(None, (recording.follow_up(episode, write) for episode in stored)), None)
    return Receipt(receipts.receipt(write, stored, figures, asking, voice), tuple(stored), asking)


def apply(db: Connection, write: Write, voice: Voice) -> Receipt:
    write.require_valid()
    now, benchmark, holdings = clock.now(), prefs.load(db).benchmark, holdings_of(portfolio.load(db))
    today = now.astimezone(voice.zone).date()
    index = figures_at_hand(db, benchmark, holdings.get(benchmark), today)
    figures: dict[str, Figures] = {}
    stored = []
    for episode in episodes_for(db, write, holdings, now):
        if episode.symbol in figures:  # named twice, once by an old ticker
            continue
        known = figures_at_hand(db, episode.symbol, holdings.get(episode.symbol), today)
        subject = Subject(episode.instrument, today, benchmark, known.price)
        changed = _changed(episode, write, recording.Occasion(now, subject, day_facts(known, benchmark, index)))
        watched = {condition.id for condition in episode.conditions if condition.watched_rule}
        checked, figures[episode.symbol] = _first_check(db, ledger.save(db, changed), known, watched)
        stored.append(checked)
    return _receipt(write, stored, figures, voice)


def reword(db: Connection, write: Write, first: Receipt, voice: Voice) -> Receipt:
    """The receipt again, once market data that its conditions lacked has been fetched."""
    holdings, today = holdings_of(portfolio.load(db)), voice.now.astimezone(voice.zone).date()
    figures, stored = {}, []
    for episode in ledger.with_ids(db, [episode.id for episode in first.episodes]):
        known = figures_at_hand(db, episode.symbol, holdings.get(episode.symbol), today)
        older = {condition.id for condition in episode.conditions if condition.entry_id != episode.entries[-1].id}
        checked, figures[episode.symbol] = _first_check(db, episode, known, older)
        stored.append(checked)
    return _receipt(write, stored, figures, voice)
