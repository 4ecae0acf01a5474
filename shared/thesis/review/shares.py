"""Brings Yahoo's history and the broker's record to one unit: a share of today."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

from shared.market.data import Split
from shared.market.history import Dividend, History, split_factor
from shared.market.hours import market_day
from shared.portfolio.changes import ChangeKind
from shared.portfolio.reading import Activity
from shared.thesis.review.record import Record

_SAME_EVENT = timedelta(days=7)
_NOTICED_WITHIN = timedelta(days=370)  # exports show a split only when the next one is imported
_SAME_RATIO = Decimal("1.02")
_RATIO_AND_A_DAYS_MOVE = Decimal("1.15")
_NOT_THAT_DAYS_PRICE = Decimal("1.45")  # just short of the smallest common split


def _apart(one: Decimal, other: Decimal) -> Decimal:
    return max(one / other, other / one)


def recorded_splits(record: Record) -> tuple[Split, ...]:
    seen = (change for change in record.changes if change.kind is ChangeKind.SPLIT)
    return tuple(Split(market_day(change.at), change.split_ratio) for change in seen if change.split_ratio)


def implied_splits(record: Record) -> tuple[Split, ...]:
    """What the split transactions come to, if the transactions are all there are."""
    held, splits = Decimal(0), []
    for transaction in record.transactions:
        before, held = held, held + transaction.quantity
        if transaction.activity is Activity.SPLIT and before * held > 0:
            splits.append(Split(market_day(transaction.at), held / before))
    return tuple(splits)


def _rescaled(history: History, factor: dict[date, Decimal]) -> History:
    """With everything before each day multiplied by that day's factor."""
    steps = [Split(day, ratio) for day, ratio in factor.items()]

    def scaled(payments: tuple[Dividend, ...]) -> tuple[Dividend, ...]:
        return tuple(Dividend(paid.day, paid.amount * split_factor(steps, paid.day)) for paid in payments)

    closes = tuple(close * split_factor(steps, day) for day, close in zip(history.days, history.closes, strict=True))
    return replace(
        history, closes=closes, dividends=scaled(history.dividends), capital_gains=scaled(history.capital_gains)
    )


def _with_split(history: History, split: Split) -> History:
    """A split that the broker showed. Yahoo may have missed it, or our copy may be older than it."""

    def is_near(day: date) -> bool:
        return split.day - _NOTICED_WITHIN <= day <= split.day + _SAME_EVENT

    if any(is_near(known.day) and _apart(known.ratio, split.ratio) < _SAME_RATIO for known in history.splits):
        return history
    unadjusted_until = split.day if history.days[-1] < split.day else None
    if _apart(split.ratio, Decimal(1)) > _NOT_THAT_DAYS_PRICE:
        for day, before, after in zip(history.days[1:], history.closes, history.closes[1:], strict=False):
            if is_near(day) and _apart(before / after, split.ratio) < _RATIO_AND_A_DAYS_MOVE:
                unadjusted_until = day
    if unadjusted_until:
        history = _rescaled(history, {unadjusted_until: 1 / split.ratio})
    return replace(history, splits=(*history.splits, Split(unadjusted_until or split.day, split.ratio)))


def _changes_the_count(split: Split, record: Record) -> bool:
    ratio = Fraction(max(split.ratio, 1 / split.ratio))
    if abs(ratio.limit_denominator(4) - ratio) < Fraction(1, 10_000):
        return True
    return any(_apart(seen.ratio, split.ratio) < _SAME_RATIO for seen in recorded_splits(record)) or any(
        transaction.activity is Activity.SPLIT and abs(market_day(transaction.at) - split.day) <= _SAME_EVENT
        for transaction in record.transactions
    )


def as_held(history: History, record: Record) -> History:
    """Yahoo lists a spin-off as a split at an odd ratio. To the holder it is a payout, and the count stays."""
    for split in recorded_splits(record):
        history = _with_split(history, split)
    spun = {split.day: split.ratio for split in history.splits if not _changes_the_count(split, record)}
    if not spun:
        return history
    history = _rescaled(history, spun)
    payouts = [Dividend(day, (ratio - 1) * close) for day, ratio in spun.items() if (close := history.close_on(day))]
    return replace(
        history,
        splits=tuple(split for split in history.splits if split.day not in spun),
        capital_gains=(*history.capital_gains, *payouts),
    )


def matches_the_fills(history: History, record: Record) -> bool:
    """False where Yahoo has a split wrong, or the ticker now belongs to another company."""
    gaps = [
        _apart(transaction.price / history.split_factor(day), close)
        for transaction in record.transactions
        if transaction.activity is Activity.TRADE
        and transaction.price
        and (close := history.close_on(day := market_day(transaction.at)))
    ]
    return 2 * sum(gap > _NOT_THAT_DAYS_PRICE for gap in gaps) <= len(gaps)
