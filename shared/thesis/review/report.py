"""The look back over every episode."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum

from shared.market.hours import market_day
from shared.thesis.conditions import Condition
from shared.thesis.entries import EntryKind, Outcome
from shared.thesis.review.episode import Review
from shared.thesis.review.returns import price_change_pct

ENOUGH_CASES = 30  # with fewer, a pattern may as well be luck
REACTION_WINDOW = timedelta(days=30)


class Reaction(StrEnum):
    CLOSED = "closed"
    REDUCED = "reduced"
    ADDED = "added"
    REWROTE = "rewrote"
    WROTE = "wrote"
    NOTHING = "nothing"
    NOT_YET = "not_yet"  # the window is still open


@dataclass(frozen=True)
class Trip:
    review: Review
    condition: Condition
    at: datetime
    reaction: Reaction
    reacted_after_days: int | None
    price_change_pct: Decimal | None  # since


@dataclass(frozen=True)
class HoldingTime:
    review: Review
    planned_days: int  # by the first horizon, before any goalpost moved
    actual_days: int


def outcome_table(reviews: Sequence[Review]) -> dict[Outcome, dict[bool | None, list[Review]]]:
    """The judged episodes, by outcome and then by whether they gained. None: that is not known."""
    table: dict[Outcome, dict[bool | None, list[Review]]] = {o: {True: [], False: [], None: []} for o in Outcome}
    for review in reviews:
        if review.is_judged and (verdict := review.episode.verdict) and verdict.outcome:
            table[verdict.outcome][None if review.result_pct is None else review.result_pct >= 0].append(review)
    return table


def holding_times(reviews: Sequence[Review]) -> list[HoldingTime]:
    """Both spans run from the day that the horizon does."""
    found = []
    for review in reviews:
        first = next((entry.horizon for entry in review.episode.standing if entry.horizon and entry.horizon.ends), None)
        if first and first.ends and first.ends > first.starts and review.episode.opened_at:
            actual = max(((review.ended or review.today) - first.starts).days, 0)
            found.append(HoldingTime(review, (first.ends - first.starts).days, actual))
    return found


def _reactions(review: Review, tripped: datetime) -> list[tuple[date, Reaction]]:
    """Trades first: what was done says more than what was written."""
    done = []
    for trade in review.trades:
        if trade.move.at >= tripped and trade.change_pct is not None:
            ends_it = trade.move.day == review.ended and trade.change_pct < 0
            less = Reaction.CLOSED if ends_it else Reaction.REDUCED
            done.append((trade.move.day, Reaction.ADDED if trade.change_pct > 0 else less))
    for entry in review.episode.standing:
        if entry.at >= tripped:
            rewrote = entry.kind in (EntryKind.REVISION, EntryKind.DETAIL)
            done.append((market_day(entry.at), Reaction.REWROTE if rewrote else Reaction.WROTE))
    return done


def _trip(review: Review, condition: Condition, at: datetime) -> Trip:
    day = market_day(at)
    since = price_change_pct(review.history, day, review.history.days[-1]) if review.history else None
    for when, reaction in _reactions(review, at):
        if when - day <= REACTION_WINDOW:
            return Trip(review, condition, at, reaction, (when - day).days, since)
    waiting = review.ended is None and review.today - day <= REACTION_WINDOW
    return Trip(review, condition, at, Reaction.NOT_YET if waiting else Reaction.NOTHING, None, since)


def trips(reviews: Sequence[Review]) -> list[Trip]:
    """Newest first."""
    found = [
        _trip(review, condition, at)
        for review in reviews
        for condition in review.episode.all_conditions
        for at in condition.trips
    ]
    return sorted(found, key=lambda trip: trip.at, reverse=True)
