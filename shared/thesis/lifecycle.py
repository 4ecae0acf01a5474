"""How episodes begin and end with the position, and what they bring to an opinion."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

from shared.portfolio.changes import TRADES, Change, ChangeKind
from shared.portfolio.positions import Instrument
from shared.thesis.checks import Figures, check
from shared.thesis.context import ThesisContext, Words
from shared.thesis.entries import Entry, EntryKind
from shared.thesis.episodes import UNSAVED, Episode
from shared.thesis.holdings import Holding, quoted


def _begun(episode: Episode, price: Decimal | None, at: datetime) -> Episode:
    return check(replace(episode, opened_at=at, last_price=price), Figures(at.date(), price, at))


def inherit(draft: Episode | None, holding: Holding) -> Episode:
    """For a holding whose purchase we never saw."""
    episode = replace(draft or Episode(UNSAVED, holding.instrument), instrument=holding.instrument, inherited=True)
    return _begun(replace(episode, entry_price=holding.average_cost or None), holding.price, holding.as_of)


def _paid(change: Change) -> Decimal | None:
    legs = [leg for leg in change.legs if (leg.quantity > 0) == (change.quantity_after > 0)]
    if legs and all(leg.fill_price for leg in legs):
        return sum(leg.quantity * (leg.fill_price or 0) for leg in legs) / sum(
            (leg.quantity for leg in legs), Decimal()
        )
    return quoted(change.instrument, change.unit_cost_after or change.unit_value)


def begin(draft: Episode | None, change: Change) -> Episode:
    episode = replace(
        draft or Episode(UNSAVED, change.instrument),
        instrument=change.instrument,
        inherited=change.kind not in TRADES,
        entry_price=_paid(change),
    )
    return _begun(episode, quoted(change.instrument, change.unit_value), change.at)


def end(episode: Episode, at: datetime, *, wants_outcome: bool) -> Episode:
    return replace(episode, closed_at=at, wants_outcome=wants_outcome, asked_at=None, remind_at=None)


def renamed(episode: Episode, instrument: Instrument) -> Episode:
    return replace(episode, instrument=instrument, former_symbols=(*episode.former_symbols, episode.symbol))


def in_place_of(episode: Episode, spare: Episode | None) -> Episode:
    """Takes back its end. If the episode that was begun by mistake has ended since, that end is its own."""
    if spare and spare.closed_at:
        return end(episode, spare.closed_at, wants_outcome=spare.owed is not None and episode.thesis is not None)
    return replace(episode, closed_at=None, wants_outcome=False, asked_at=None, remind_at=None)


def wants_outcome(episode: Episode, ended_by: ChangeKind) -> bool:
    """Shares that were transferred out, or go by another name, are still the user's."""
    if ended_by in TRADES:
        return episode.thesis is not None or episode.latest(EntryKind.SKIP) is None
    return episode.thesis is not None and ended_by not in (ChangeKind.TRANSFER, ChangeKind.RENAMED)


def _words(entry: Entry | None) -> Words | None:
    return Words(entry.text, entry.at) if entry and entry.text else None


def last_lesson(earlier: Sequence[Episode]) -> Words | None:
    return next(filter(None, (_words(episode.verdict) for episode in reversed(earlier))), None)


def context_of(episode: Episode, today: date) -> ThesisContext:
    return ThesisContext(
        thesis=_words(episode.thesis),
        met_condition=next((condition.text for condition in episode.conditions if condition.met), None),
        horizon_used_pct=episode.horizon.used_pct(today) if episode.horizon else None,
    )


def out_of_step(current: Sequence[Episode], holdings: Mapping[str, Holding], now: datetime) -> list[Episode]:
    """The episodes to store for holdings that came or went with no change to tell of it, as whole accounts do."""
    live = {episode.symbol: episode for episode in current if episode.closed_at is None}
    came = [
        inherit(live.get(symbol), holding)
        for symbol, holding in holdings.items()
        if symbol not in live or not live[symbol].held
    ]
    went = [episode for episode in live.values() if episode.held and episode.symbol not in holdings]
    return [*came, *(end(episode, now, wants_outcome=episode.thesis is not None) for episode in went)]
