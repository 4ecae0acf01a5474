"""Keeps price levels in today's shares. Prices, quantities and Yahoo each learn of a split in their own time."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal

from shared.market.data import Split
from shared.market.history import History
from shared.thesis.episodes import Episode, Rescaling

_COMMON_RATIOS = tuple(map(Decimal, (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100)))
_SAME_RATIO = Decimal("0.02")
_NEAR_RATIO = Decimal("0.07")  # an ordinary day's move, and the drift allowed in `last_price`
_DRIFT = Decimal("0.03")
_SETTLING = timedelta(days=7)  # by when every source has caught up with a split
# How long a jump by a split's ratio waits for someone to report the split.
_WAIT_WITH_YAHOO, _WAIT_ALONE = timedelta(days=1), timedelta(days=3)


def _is_near(value: Decimal, target: Decimal, tolerance: Decimal) -> bool:
    return abs(value / target - 1) <= tolerance


def _rescaled(episode: Episode, rescaling: Rescaling, price_after: Decimal | None) -> Episode:
    ratio = rescaling.ratio

    def adjusted(price: Decimal | None, since: datetime | None, beside: Decimal | None = None) -> Decimal | None:
        """A price from the split's day on is in new shares already, unless the price beside it was still the old."""
        if price is None:
            return None
        still_old = price_after is not None and ((beside or price) ** 2 > price_after**2 * ratio) == (ratio > 1)
        return price / ratio if since is None or since.date() < rescaling.day or still_old else price

    conditions = []
    for condition in episode.all_conditions:
        if condition.reference is None:
            entry = episode.entry_of(condition)
            conditions.append(replace(condition, level=adjusted(condition.level, entry.at, entry.facts.price)))
        elif reference := adjusted(condition.reference, condition.reference_at, episode.last_price):
            level = condition.level and condition.level * reference / condition.reference
            conditions.append(replace(condition, reference=reference, level=level))
    return replace(
        episode,
        entry_price=adjusted(episode.entry_price, episode.opened_at, episode.last_price),
        last_price=price_after or adjusted(episode.last_price, None),
        jumped_at=None,
        rescalings=(*episode.rescalings, rescaling),
        all_conditions=tuple(conditions),
    )


def after_late_split(episode: Episode, day: date, ratio: Decimal, price: Decimal | None) -> Episode:
    """`price` is of the new shares."""
    for known in episode.rescalings:
        if not known.seen_by_broker and _is_near(known.ratio, ratio, _SAME_RATIO):
            seen = tuple(replace(r, seen_by_broker=True) if r is known else r for r in episode.rescalings)
            return replace(episode, rescalings=seen)
    return _rescaled(episode, Rescaling(day, ratio, seen_by_broker=True), price)


def after_brokers_split(episode: Episode, day: date, ratio: Decimal, price: Decimal | None) -> Episode:
    if price and episode.last_price and _is_near(price, episode.last_price, _NEAR_RATIO) and _is_large(ratio):
        price /= ratio  # the quantity has split and the price has not yet
    return after_late_split(episode, day, ratio, price)


def _is_large(ratio: Decimal) -> bool:
    return not _is_near(ratio, Decimal(1), 3 * _NEAR_RATIO)


def after_spin_off(episode: Episode, day: date, ratio: Decimal, price: Decimal | None) -> Episode:
    """`ratio` is the value of both companies over the parent's. Yahoo lists it as a split, at a ratio of its own."""
    if any(not known.seen_by_broker and abs(known.day - day) <= _SETTLING for known in episode.rescalings):
        return episode
    return _rescaled(episode, Rescaling(day, ratio, seen_by_broker=True), price)


def after_yahoos_splits(episode: Episode, splits: Iterable[Split]) -> Episode:
    began = episode.opened_at or episode.entries[0].at
    for split in splits:
        known = any(
            abs(r.day - split.day) <= _SETTLING or (r.day > split.day and _is_near(r.ratio, split.ratio, _SAME_RATIO))
            for r in episode.rescalings
        )
        if split.day > began.date() and not known:
            episode = _rescaled(episode, Rescaling(split.day, split.ratio, seen_by_broker=False), None)
    return episode


def looks_like_a_split(episode: Episode, price: Decimal | None, today: date) -> bool:
    """Whether the price has jumped by a split's ratio, either way, since it was last believed."""
    if not price or not episode.last_price:
        return False
    recent = [r.ratio for r in episode.rescalings if today - r.day <= _SETTLING and _is_large(r.ratio)]
    jump = price / episode.last_price
    return any(_is_near(move, ratio, _NEAR_RATIO) for move in (jump, 1 / jump) for ratio in (*_COMMON_RATIOS, *recent))


def _is_settling(episode: Episode, today: date) -> bool:
    return any(today - rescaling.day <= _SETTLING for rescaling in episode.rescalings)


def broker_is_behind(episode: Episode, today: date) -> bool:
    """Its price may have split before its quantity, which makes the position's value wrong."""
    return any(not r.seen_by_broker and today - r.day <= _SETTLING for r in episode.rescalings)


def believing(episode: Episode, price: Decimal | None) -> Episode:
    """Small moves are not noted, so that an ordinary round has nothing to write."""
    if not price:
        return episode
    if episode.last_price and _is_near(price, episode.last_price, _DRIFT):
        return replace(episode, jumped_at=None) if episode.jumped_at else episode
    return replace(episode, last_price=price, jumped_at=None)


def vetted(episode: Episode, price: Decimal | None, history: History | None, now: datetime) -> Episode:
    """Take in Yahoo's splits, then believe the price, or leave `jumped_at` set while it may be a split's."""
    episode = after_yahoos_splits(episode, history.splits if history else ())
    if price is None or not looks_like_a_split(episode, price, now.date()):
        return believing(episode, price)
    yahoo_agrees = history is not None and _is_near(history.closes[-1], price, _NEAR_RATIO)
    if _is_settling(episode, now.date()):
        wait = _SETTLING
    elif not yahoo_agrees:
        wait = _WAIT_ALONE
    else:
        halved = episode.last_price is not None and _is_near(episode.last_price / price, Decimal(2), _NEAR_RATIO)
        wait = timedelta() if halved else _WAIT_WITH_YAHOO  # shares do halve in a day, and seldom worse
    jumped_at = episode.jumped_at or now
    return believing(episode, price) if now - jumped_at >= wait else replace(episode, jumped_at=jumped_at)
