"""What to do when a late transaction shows that a guess was wrong."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from shared.portfolio.changes import Correction
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.explaining import Explained, as_move
from shared.portfolio.reconciler.matching import Settlement
from shared.portfolio.reconciler.reporting import EVENT_KINDS, is_repeat
from shared.portfolio.reconciler.shift import net
from shared.portfolio.reconciler.state import Memory, Move


def _is_borne_out(settled: Settlement) -> bool:
    """An assignment's shares are listed as a trade, and a split's size depends on which side of it a trade fell."""
    guessed, told = settled.guesses[0].move.activity, {entry.transaction.activity for entry in settled.entries}
    return guessed is Activity.ASSIGNMENT or (guessed is Activity.SPLIT and guessed in told)


def report_missed_trades(account: Explained) -> None:
    """A trade that was taken for an event is reported now, from where the position stood before it."""
    shifts = {shift.symbol: shift for shift in account.shifts}
    for settled in account.settlements:
        guessed = settled.guesses[0].move
        if settled.guessed_a_trade or guessed.symbol not in shifts or _is_borne_out(settled):
            continue
        moves = [as_move(entry, guessed.account, guessed.instrument) for entry in settled.entries]
        if trades := [move for move in moves if move.activity is Activity.TRADE]:
            shift = shifts[guessed.symbol]
            quantity = shift.before.quantity - net(trades)
            shift.before = replace(shift.before, quantity=quantity, market_value=None, cost_basis=None)
            shift.moves += trades


def _mislabelled(settlements: Iterable[Settlement]) -> Iterable[Move]:
    """As they should have been."""
    for settled in settlements:
        told = {entry.transaction.activity for entry in settled.entries}
        if len(told) == 1 and (activity := told.pop()) is not Activity.TRADE:
            for guess in settled.guesses:
                if guess.move.activity is not activity and not guess.withdrawn:
                    ratio = guess.ratio_if_split if activity is Activity.SPLIT else None
                    yield replace(guess.move, activity=activity, ratio=ratio)


def correct(settlements: Iterable[Settlement], memory: Memory) -> tuple[list[Correction], Memory]:
    """An event that was taken for a trade gets its right name, and stops counting toward the threshold."""
    corrections, drifts, events = [], dict(memory.drifts), list(memory.events)
    by_change = defaultdict(list)
    for move in _mislabelled(settlements):
        by_change[move.symbol, move.at, move.activity].append(move)
    for (symbol, at, activity), moves in by_change.items():
        is_known = is_repeat(moves, [event for event in events if event.symbol == symbol])
        ratio = None if is_known else max(moves, key=lambda move: abs(move.quantity)).ratio
        corrections.append(Correction(moves[0].instrument, at, net(moves), EVENT_KINDS[activity], ratio))
        events += [move for move in moves if move.ratio]
        if drift := drifts.get(symbol):
            wrong = {(move.account, at) for move in moves}
            trades = tuple(trade for trade in drift.trades if (trade.account, trade.at) not in wrong)
            drifts[symbol] = replace(drift, trades=trades)
    return corrections, Memory(drifts, tuple(events))
