"""Options and bonds that end by themselves, and the shares that an assignment delivers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from shared.market.hours import NEW_YORK, market_day
from shared.portfolio.journal import MAX_DAYS_APART, Entry
from shared.portfolio.options import SHARES_PER_CONTRACT, option_terms
from shared.portfolio.positions import AssetClass, Instrument
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.shift import Shift, near, same
from shared.portfolio.reconciler.state import Move

_CLOSING_BELL = time(16)
_SETTLING = timedelta(days=MAX_DAYS_APART)


class Delivery(NamedTuple):
    root: str
    shares: Decimal
    strike: Decimal


def _root(symbol: str) -> str:
    return symbol.replace("/", "")  # an option on BRK/B is BRKB


def _delivery(option: Instrument, contracts: Decimal) -> Delivery | None:
    """What exercising would deliver, where `contracts` is the change in the option's position."""
    if not (terms := option_terms(option.symbol)):
        return None
    shares = contracts * SHARES_PER_CONTRACT * (1 if terms.is_put else -1)
    return Delivery(_root(option.underlying or terms.root), shares, terms.strike)


def has_ended(instrument: Instrument, now: datetime) -> bool:
    if instrument.maturity is None:
        return False
    if instrument.asset_class is AssetClass.OPTION:
        return now >= datetime.combine(instrument.maturity, _CLOSING_BELL, NEW_YORK)
    return market_day(now) >= instrument.maturity


def assignments_in(entries: Iterable[Entry], account: str) -> list[Move]:
    return [
        Move(account, told.instrument, told.activity, told.quantity, told.at)
        for told in (entry.transaction for entry in entries)
        if told.activity is Activity.ASSIGNMENT and told.instrument and told.account in (account, None)
    ]


def _mark_fills(stock: Shift, delivery: Delivery, around: datetime | None) -> bool:
    """Schwab lists the shares as a trade at the strike."""
    fills = [
        index
        for index, move in enumerate(stock.moves)
        if move.activity is Activity.TRADE
        and move.price == delivery.strike
        and move.quantity * delivery.shares > 0
        and not move.quantity % SHARES_PER_CONTRACT
        and (around is None or abs(move.at - around) <= _SETTLING)
    ]
    for index in fills:
        stock.moves[index] = replace(stock.moves[index], activity=Activity.ASSIGNMENT)
    return bool(fills)


def _looks_delivered(option: Shift, stock: Shift, delivery: Delivery, cash: Decimal | None) -> bool:
    """Closing a covered call and selling its shares moves both positions too, but not at the strike."""
    if not same(stock.unexplained, delivery.shares):
        return False
    return has_ended(option.instrument, option.at) or near(cash, -delivery.shares * delivery.strike, "0.002")


def _explain_ending(shift: Shift, stocks: dict[str, Shift], cash: Decimal | None) -> None:
    delivery = _delivery(shift.instrument, shift.unexplained)
    if delivery and (stock := stocks.get(delivery.root)):
        if _mark_fills(stock, delivery, None):
            return shift.guess(Activity.ASSIGNMENT)
        if _looks_delivered(shift, stock, delivery, cash):
            stock.guess(Activity.ASSIGNMENT)
            return shift.guess(Activity.ASSIGNMENT)
    if shift.vanished and has_ended(shift.instrument, shift.at):
        shift.guess(Activity.EXPIRY if shift.instrument.asset_class is AssetClass.OPTION else Activity.MATURITY)
    return None


def explain_endings(shifts: Sequence[Shift], assignments: Iterable[Move], cash: Decimal | None) -> None:
    """`assignments` are the account's recent ones, and `cash` is what moved with no transaction behind it."""
    stocks = {_root(shift.symbol): shift for shift in shifts}
    assigned_now = {shift.symbol for shift in shifts if shift.has(Activity.ASSIGNMENT)}
    for shift in shifts:
        if shift.unexplained and not shift.grew:
            _explain_ending(shift, stocks, cash)
    for move in assignments:
        delivery = _delivery(move.instrument, move.quantity)
        if not delivery or not (stock := stocks.get(delivery.root)) or _mark_fills(stock, delivery, move.at):
            continue
        if move.symbol in assigned_now and stock.unexplained and not stock.has(Activity.ASSIGNMENT):
            stock.guess(Activity.ASSIGNMENT, delivery.shares)
