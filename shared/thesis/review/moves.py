"""How an episode's position came and went: from transactions where they add up, else from what the syncs saw."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from itertools import groupby

from shared.market.data import Split
from shared.market.history import History, split_factor
from shared.market.hours import market_day
from shared.portfolio.changes import TRADES, Change, ChangeKind
from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity, Transaction
from shared.thesis.episodes import Episode
from shared.thesis.review.record import Record
from shared.thesis.review.shares import implied_splits, recorded_splits

_ROUNDING = Decimal("0.001")  # of the position: exports round fractional shares
_IN_TRANSIT = timedelta(days=10)
_ZERO = Decimal(0)


class Cause(StrEnum):
    TRADE = "trade"
    REINVESTMENT = "reinvestment"
    TRANSFER = "transfer"  # and anything else that moves shares with no trade
    ALREADY_HELD = "already_held"  # what was there when we began watching


@dataclass(frozen=True)
class Move:
    at: datetime
    cause: Cause
    quantity: Decimal  # signed, in today's shares
    unit_price: Decimal | None  # dollars for one of those, after fees; that day's close where there was no fill
    fill_price: Decimal | None = None  # as quoted that day
    split_since: Decimal = Decimal(1)

    @property
    def day(self) -> date:
        return market_day(self.at)


_CAUSES = {Activity.TRADE: Cause.TRADE, Activity.REINVESTMENT: Cause.REINVESTMENT}
_ENDS_WORTHLESS = (Activity.EXPIRY, Activity.ASSIGNMENT, ChangeKind.EXPIRED, ChangeKind.ASSIGNED)
_RELABELS = (Activity.SPLIT, Activity.RENAME, ChangeKind.SPLIT, ChangeKind.RENAMED)
_QUOTED_IN_OTHER_UNITS = (AssetClass.OPTION, AssetClass.BOND, AssetClass.TREASURY_BILL)


def changes_during(episode: Episode, record: Record) -> list[Change]:
    opened, closed = episode.opened_at, episode.closed_at
    return [c for c in record.changes if opened and opened <= c.at and (closed is None or c.at <= closed)]


def _without_own_transfers(moves: list[Move]) -> list[Move]:
    """Shares that leave one account and reach another were held all along."""
    waiting: dict[Decimal, int] = {}
    paired = set()
    for index, move in enumerate(moves):
        if move.cause is Cause.TRANSFER:
            other = waiting.pop(-move.quantity, None)
            if other is not None and move.at - moves[other].at <= _IN_TRANSIT:
                paired |= {other, index}
            else:
                waiting[move.quantity] = index
    return [move for index, move in enumerate(moves) if index not in paired]


def _average(priced: list[tuple[Decimal, Decimal | None]]) -> Decimal | None:
    known = [quantity * price for quantity, price in priced if price is not None]
    return sum(known) / sum((q for q, _ in priced), _ZERO) if known and len(known) == len(priced) else None


def _fills_merged(moves: list[Move]) -> list[Move]:
    groups = (list(group) for _, group in groupby(moves, lambda move: (move.day, move.cause, move.quantity > 0)))
    return [
        replace(
            fills[0],
            quantity=sum((fill.quantity for fill in fills), _ZERO),
            unit_price=_average([(fill.quantity, fill.unit_price) for fill in fills]),
            fill_price=_average([(fill.quantity, fill.fill_price) for fill in fills]),
        )
        if len(fills) > 1
        else fills[0]
        for fills in groups
    ]


@dataclass(frozen=True)
class _Reading:
    """One episode's record, read with one list of splits."""

    episode: Episode
    opened_at: datetime
    record: Record
    history: History | None
    splits: tuple[Split, ...]

    def factor(self, at: datetime) -> Decimal:
        return split_factor(self.splits, market_day(at))

    def close(self, at: datetime) -> Decimal | None:
        return self.history.close_on(market_day(at)) if self.history else None

    def per_unit(self, quoted: Decimal | None) -> Decimal | None:
        return None if self.episode.instrument.asset_class in _QUOTED_IN_OTHER_UNITS else quoted

    def of_transaction(self, one: Transaction) -> Move:
        factor, cause = self.factor(one.at), _CAUSES.get(one.activity, Cause.TRANSFER)
        paid = abs(one.amount / one.quantity) if one.amount and one.activity is not Activity.TRANSFER else None
        if cause is not Cause.TRANSFER:
            paid = paid or self.per_unit(one.price)
        price = _ZERO if one.activity in _ENDS_WORTHLESS else paid / factor if paid else self.close(one.at)
        return Move(one.at, cause, one.quantity * factor, price, one.price if cause is Cause.TRADE else None, factor)

    def of_change(self, change: Change, quantity: Decimal) -> Move:
        factor = self.factor(change.at)
        legs = [(leg.quantity, leg.fill_price) for leg in change.legs if leg.quantity * quantity > 0]
        fill = _average(legs) if sum(size for size, _ in legs) * factor == quantity else None
        if paid := self.per_unit(fill):
            price: Decimal | None = paid / factor
        elif change.kind in _ENDS_WORTHLESS:
            price = _ZERO
        else:
            price = self.close(change.at) or (change.unit_value and change.unit_value / factor)
        others = Cause.REINVESTMENT if change.kind is ChangeKind.REINVESTMENT else Cause.TRANSFER
        return Move(change.at, Cause.TRADE if change.kind in TRADES else others, quantity, price, fill, factor)

    def held_now(self) -> Decimal:
        return self.record.position.quantity * self.factor(self.record.as_of) if self.record.position else _ZERO

    def held_at_first(self) -> Decimal:
        if not self.episode.inherited:
            return _ZERO
        if later := [change for change in self.record.changes if change.at >= self.opened_at]:
            return later[0].quantity_before * self.factor(self.opened_at)
        return self.held_now()

    def as_watched(self) -> list[Move]:
        """A change may start from an older quantity than the one before it ended on, so only its end is used."""
        held = self.held_at_first()
        moves = [Move(self.opened_at, Cause.ALREADY_HELD, held, self.close(self.opened_at))] if held else []
        for change in changes_during(self.episode, self.record):
            ends_it = change.kind is ChangeKind.REVERSED and held
            after = _ZERO if ends_it else change.quantity_after * self.factor(change.at)
            if change.kind not in _RELABELS and change.kind is not ChangeKind.COST_CHANGED and after != held:
                moves.append(self.of_change(change, after - held))
                held = after
        return sorted(moves, key=lambda move: move.at)

    def transacted(self, side: Decimal, *, whole_day: bool) -> list[Move]:
        until = self.episode.closed_at or self.record.as_of
        moves = [
            self.of_transaction(one)
            for one in self.record.transactions
            if one.quantity
            and one.activity not in _RELABELS
            and (market_day(one.at) <= market_day(until) if whole_day else one.at <= until)
        ]
        # An export gives only the day, and what is sold must have been bought first.
        return _without_own_transfers(sorted(moves, key=lambda move: (move.at, move.quantity * side < 0)))

    def tolerance(self, size: Decimal, since: datetime) -> Decimal:
        """A split pays the last fraction of a share in cash."""
        until = market_day(self.episode.closed_at or self.record.as_of)
        uneven = [s for s in self.splits if market_day(since) < s.day <= until and s.ratio % 1]
        return abs(size) * _ROUNDING + sum((split_factor(self.splits, s.day) * (1 - _ROUNDING) for s in uneven), _ZERO)

    def back_to_nothing(self, moves: list[Move], held: Decimal) -> list[Move] | None:
        """The transactions since the position was last empty, if undoing them gets there."""
        first_day, largest = market_day(self.opened_at), abs(held)
        if not moves or (not held and moves[-1].day < first_day):  # those are an earlier episode's
            return None
        for index in reversed(range(len(moves))):
            held -= moves[index].quantity
            largest = max(largest, abs(held))
            if moves[index].day <= first_day and abs(held) <= self.tolerance(largest, moves[index].at):
                earlier = moves[index - 1] if index else None
                # A small first purchase is not a rounding error.
                if earlier is None or abs(held - earlier.quantity) >= abs(held):
                    return moves[index:]
        return None


def moves_of(episode: Episode, record: Record, history: History | None) -> list[Move]:
    """Oldest first. The first is a trade with a fill price only where the purchase itself is known."""
    if episode.opened_at is None:
        return []
    usual = _Reading(
        episode, episode.opened_at, record, history, history.splits if history else recorded_splits(record)
    )
    watched = usual.as_watched()
    side = watched[0].quantity if watched else Decimal(1)
    for reading in [usual] if history else [usual, replace(usual, splits=implied_splits(record))]:
        held = reading.held_now() if episode.held else _ZERO
        for whole_day in (False, True):
            if whole := reading.back_to_nothing(reading.transacted(side, whole_day=whole_day), held):
                return _fills_merged(whole)
    start = [move for move in watched if move.cause is Cause.ALREADY_HELD]
    since = start + [move for move in usual.transacted(side, whole_day=True) if move.at >= episode.opened_at]
    missing = (usual.held_now() if episode.held else _ZERO) - sum(move.quantity for move in since)
    adds_up = abs(missing) <= usual.tolerance(side, episode.opened_at)
    return _fills_merged(since) if start and adds_up else watched
