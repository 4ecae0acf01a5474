"""When to ask. Each question gets one reminder at most, and questions that nobody answers stop coming."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from shared.thesis.context import Asking
from shared.thesis.episodes import Episode, Status

# A little short, so that an hourly cron keeps to the same hour.
_EARLY = timedelta(minutes=30)
DAY, WEEK = timedelta(days=1) - _EARLY, timedelta(days=7) - _EARLY
_REMIND_AFTER = timedelta(days=3) - _EARLY
_RECHECK_AFTER = timedelta(days=182)
_MOST_UNANSWERED = 3


def asked(episode: Episode, now: datetime, *, remind: bool) -> Episode:
    return replace(episode, asked_at=now, remind_at=now + _REMIND_AFTER if remind else None)


def to_remind(episodes: Iterable[Episode], now: datetime) -> list[Episode]:
    return [episode for episode in episodes if episode.owed and episode.remind_at and episode.remind_at <= now]


def in_turn(episodes: Iterable[Episode], largest_first: Iterable[str]) -> list[Episode]:
    """What is owed, with outcomes first, since they fade soonest."""
    rank = {symbol: place for place, symbol in enumerate(largest_first)}
    owing = [episode for episode in episodes if episode.owed]
    return sorted(owing, key=lambda episode: (episode.owed is Asking.THESIS, rank.get(episode.symbol, len(rank))))


def next_question(owing: Sequence[Episode], last_written_at: datetime | None) -> Episode | None:
    """The first one not asked yet, unless the user has written nothing since several others."""
    asked_at = [episode.asked_at for episode in owing if episode.asked_at]
    if sum(last_written_at is None or at > last_written_at for at in asked_at) >= _MOST_UNANSWERED:
        return None
    return next((episode for episode in owing if episode.asked_at is None), None)


def to_recheck(episodes: Iterable[Episode], now: datetime) -> list[Episode]:
    """Those with conditions that only the user can check, and half a year without a word."""
    return [
        episode
        for episode in episodes
        if episode.status is Status.OPEN
        and any(condition.watched_rule is None for condition in episode.conditions)
        and now - max(filter(None, (episode.rechecked_at, episode.opened_at, episode.standing[-1].at)))
        >= _RECHECK_AFTER
    ]
