"""Gathers the accounts' shifts per instrument and reports them, keeping count of what is not yet reported."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from shared.portfolio.changes import Change
from shared.portfolio.positions import Account, Position
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler import splits
from shared.portfolio.reconciler.reporting import CORPORATE, Context, Holding, Report
from shared.portfolio.reconciler.shift import ZERO, Shift, near
from shared.portfolio.reconciler.state import Drift, Memory, Move
from shared.portfolio.totals import combined

EVENTS_KEPT = timedelta(days=45)  # another account's next export may be a month away
_ONE = Decimal(1)


def _summed(parts: Sequence[Position]) -> Position:
    return combined([part for part in parts if part.quantity] or parts[:1])


def _cost_factor(pairs: Sequence[tuple[Position, Position]], *, alone: bool) -> Decimal:
    """Average cost after over before. A cost that moves alone counts even if another account's is unknown."""
    known = [pair for pair in pairs if alone and all(held.cost_basis is not None for held in pair)]
    old, new = (_summed(side).unit_cost for side in zip(*(known or pairs), strict=True))
    return new / old if old and new and old * new > 0 else _ONE


def _holding(
    shifts: Sequence[Shift], still: Sequence[Position], recent: Sequence[Move], new_source: Collection[str]
) -> Holding:
    """`still` are the positions in the other accounts."""
    moves = [move for shift in shifts for move in splits.restated(shift)]
    pairs = [(shift.before, shift.after) for shift in shifts] + [(held, held) for held in still]
    before, after = (_summed(side) for side in zip(*pairs, strict=True))
    # Sources differ on fees and on a bond's cost, and neither is anything the user did.
    is_comparable = all(move.activity is Activity.TRADE for move in moves) and not any(
        shift.account in new_source for shift in shifts
    )
    values = [shift.after.unit_value for shift in shifts] + [after.unit_value, before.unit_value]
    unit_value = next((value for value in values if value is not None), None)
    factor = _cost_factor(pairs, alone=not moves) if is_comparable else _ONE
    # The broker may divide the average cost a day after it multiplied the shares.
    if not moves and any(near(factor * move.ratio, _ONE, "0.02") for move in recent if move.ratio):
        factor = _ONE
    cost_is_behind = any(shift.moves and shift.before.cost_basis and shift.cost_change == 0 for shift in shifts)
    return Holding(before, after, unit_value, factor, moves, cost_is_behind, recent)


def _inherited(drifts: dict[str, Drift], holding: Holding) -> Drift:
    """A position under a new name is as far from its last report as it was under the old."""
    drift = drifts.get(holding.after.symbol, Drift())
    for move in holding.moves:
        if move.activity is Activity.RENAME and move.former_quantity and move.former_symbol != move.symbol:
            old = drifts.get(move.former_symbol or "", Drift())
            trades = [trade for trade in old.trades if trade.account == move.account]
            drift = replace(
                drift, trades=(*drift.trades, *splits.in_new_shares(trades, move.quantity / move.former_quantity))
            )
    return drift


def report(
    shifts: Iterable[Shift], accounts: Sequence[Account], memory: Memory, context: Context, new_source: Collection[str]
) -> tuple[list[Change], Memory]:
    by_symbol, still, recent = defaultdict(list), defaultdict(list), defaultdict(list)
    for shift in shifts:
        by_symbol[shift.symbol].append(shift)
    for account in accounts:
        for held in account.positions:
            if held.symbol in by_symbol and all(shift.account != account.key for shift in by_symbol[held.symbol]):
                still[held.symbol].append(held)
    changes, drifts = [], dict(memory.drifts)
    events = [move for move in memory.events if context.now - move.at <= EVENTS_KEPT]
    for move in events:
        recent[move.symbol].append(move)
    for symbol, its_shifts in by_symbol.items():
        holding = _holding(its_shifts, still[symbol], recent[symbol], new_source)
        if holding.moves or holding.cost_factor != 1:
            reported = Report(holding, _inherited(memory.drifts, holding), context)
            changes += reported.changes
            drifts[symbol] = reported.drift
            events += [move for move in holding.moves if _may_spread(move)]
    return changes, Memory({symbol: drift for symbol, drift in drifts.items() if drift != Drift()}, tuple(events))


def _may_spread(move: Move) -> bool:
    is_old_side = move.former_symbol == move.symbol
    return move.activity in (*CORPORATE, Activity.TRANSFER) and move.quantity != ZERO and not is_old_side
