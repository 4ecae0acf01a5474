"""Cash as a witness: shares that were traded were paid for, and shares that an event moved were not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import combinations

from shared.portfolio.journal import Entry
from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.explaining import Explained
from shared.portfolio.reconciler.matching import LAG, MAX_SEARCHED
from shared.portfolio.reconciler.shift import ZERO, Shift, near
from shared.portfolio.totals import cash_of

FEES = Decimal(2)  # dollars
# How far a fill may be from the price we know: usually; for an option, or a sale weeks ago; and for a fraction.
PRICE_DRIFT, WILD_PRICE_DRIFT, FRACTION_DRIFT = Decimal("0.05"), Decimal("0.25"), Decimal("0.004")
POSTING_LAG = timedelta(days=3)


@dataclass(frozen=True)
class Flow:
    """Cash that may or may not have moved."""

    amount: Decimal
    tolerance: Decimal = ZERO
    symbol: str | None = None  # had this position been traded
    is_fraction: bool = False  # it brought in part of a share, so a reinvested dividend could hide in any slack


def loose_cash(account: Explained) -> Decimal | None:
    """How far cash moved beyond the transactions that the positions show."""
    before, after = cash_of(account.book.account), cash_of(account.seen)
    if before is None or after is None:
        return None
    shown = (entry.transaction.amount or ZERO for shift in account.shifts for entry in shift.entries)
    return after - before - sum(shown, ZERO)


def unclaimed(account: Explained) -> Decimal:
    """The loose cash that the trades we guessed do not account for."""
    guessed = (
        move.quantity * (shift.unit_value or ZERO)
        for shift in account.shifts
        for move in shift.moves
        if move.guessed and move.activity is Activity.TRADE
    )
    return ZERO if (cash := loose_cash(account)) is None else cash + sum(guessed, ZERO)


def moved_between(journal: Iterable[Entry], account: str, start: datetime, end: datetime) -> Decimal:
    """Deposits, withdrawals, dividends and fees."""
    listed = (entry.transaction for entry in journal)
    flows = (told for told in listed if told.activity is Activity.CASH and told.account == account)
    return sum((told.amount or ZERO for told in flows if start < told.at <= end), ZERO)


def adds_up(account: Explained, journal: Iterable[Entry]) -> bool:
    """Whether transactions account for all that happened to the cash."""
    listed = moved_between(journal, account.seen.key, account.book.account.as_of, account.seen.as_of)
    return (cash := loose_cash(account)) is not None and abs(cash - listed) <= FEES


def _other_flows(account: Explained, journal: Sequence[Entry]) -> list[Flow]:
    """Those since the last reading, and deposits just before it, which its balance may not have shown yet."""
    last, key = account.book.account.as_of, account.seen.key
    deposits = (entry for entry in journal if entry.symbol is None)
    amounts = (
        moved_between(journal, key, last, account.seen.as_of),
        moved_between(deposits, key, last - POSTING_LAG, last),
    )
    return [Flow(amount) for amount in amounts if amount]


def _if_traded(shift: Shift, last_read: datetime) -> Flow:
    worth, is_fraction = shift.worth or ZERO, shift.grew and bool(shift.unexplained % 1)
    if shift.grew and shift.cost_change is not None:
        spent = shift.cost_change + sum((entry.transaction.amount or ZERO for entry in shift.entries), ZERO)
        if near(spent, worth, "0.1"):
            return Flow(-spent, ZERO, shift.symbol, is_fraction)
    is_wild = shift.instrument.asset_class is AssetClass.OPTION or (not shift.grew and shift.at - last_read > LAG)
    drift = WILD_PRICE_DRIFT if is_wild else PRICE_DRIFT
    return Flow(-worth, abs(worth) * (FRACTION_DRIFT if is_fraction else drift), shift.symbol, is_fraction)


def _fits(cash: Decimal, flows: Sequence[Flow]) -> bool:
    return abs(cash - sum(flow.amount for flow in flows)) <= FEES + sum(flow.tolerance for flow in flows)


@dataclass(frozen=True)
class Testimony:
    paid: frozenset[str] = frozenset()  # the cash does not add up without these having been traded
    unpaid: frozenset[str] = frozenset()  # it adds up only without them


def _fitting(cash: Decimal, trades: Sequence[Flow], others: Sequence[Flow]) -> list[tuple[Flow, ...]]:
    """Every set of the trades with which the cash adds up."""
    sizes = range(len(trades) + 1) if len(trades) + len(others) <= MAX_SEARCHED else (0, len(trades))
    extras = [extra for size in range(len(others) + 1) for extra in combinations(others, size)]
    sets = (traded for size in sizes for traded in combinations(trades, size))
    return [traded for traded in sets if any(_fits(cash, [*traded, *extra]) for extra in extras)]


def _offsetting(trades: Sequence[Flow]) -> set[str | None]:
    """A sale and a purchase at guessed prices that cancel out, as a merger's sides do, add nothing but slack."""
    if len(trades) > MAX_SEARCHED:
        return set()
    pairs = combinations((flow for flow in trades if flow.tolerance), 2)
    return {flow.symbol for pair in pairs if _fits(ZERO, pair) for flow in pair}


def testimony(account: Explained, journal: Sequence[Entry]) -> Testimony:
    """On the positions that are still unexplained."""
    trades = [_if_traded(shift, account.book.account.as_of) for shift in account.shifts if shift.unexplained]
    if not trades or (cash := loose_cash(account)) is None:
        return Testimony()
    others, unclaimed_before = _other_flows(account, journal), account.book.notes.unclaimed_cash
    if not (fitting := _fitting(cash + unclaimed_before, trades, others) or _fitting(cash, trades, others)):
        return Testimony()
    sets = [{flow.symbol for flow in traded} for traded in fitting]
    slack = {flow.symbol for traded in fitting for flow in traded if flow.tolerance}
    doubtful = {flow.symbol for flow in trades if flow.is_fraction and slack not in (set(), {flow.symbol})}
    symbols = frozenset(flow.symbol for flow in trades if flow.symbol)
    return Testimony(symbols.intersection(*sets) - doubtful - _offsetting(trades), symbols.difference(*sets))
