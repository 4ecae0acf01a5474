"""What no transaction explains. It is a trade unless cost, price, cash or the calendar says otherwise."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from decimal import Decimal

from shared.portfolio.journal import Entry
from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity, Source
from shared.portfolio.reconciler import conversions, doubts, endings, splits
from shared.portfolio.reconciler.explaining import Explained
from shared.portfolio.reconciler.shift import ZERO, Shift, near, net, same, same_cost
from shared.portfolio.reconciler.state import Move
from shared.portfolio.totals import cash_of

MAX_REINVESTED = Decimal("0.05")  # of the position, by one dividend
COST_ALLOCATION_LAG = timedelta(days=10)
_PAYS_DIVIDENDS = (AssetClass.STOCK, AssetClass.ETF, AssetClass.MUTUAL_FUND)


def _loose_cash(account: Explained, journal: Sequence[Entry]) -> Decimal | None:
    """How far cash moved beyond what transactions account for."""
    old, new = account.book.account, account.seen
    before, after = cash_of(old), cash_of(new)
    if before is None or after is None:
        return None
    flows = [
        entry
        for entry in journal
        if entry.transaction.activity is Activity.CASH
        and entry.transaction.account == new.key
        and old.as_of < entry.transaction.at <= new.as_of
    ]
    return after - before - sum((entry.transaction.amount or ZERO for entry in [*account.applied, *flows]), ZERO)


def _paid_for(shifts: Sequence[Shift], cash: Decimal | None) -> bool:
    """Whether cash moved as it would had all that is unexplained been traded."""
    worth = sum((shift.worth or ZERO for shift in shifts), ZERO)
    return bool(worth) and near(cash, -worth, "0.2")


def _guess_splits_beside_trades(accounts: Sequence[Explained], recent: Sequence[Move]) -> None:
    shifts = [shift for account in accounts for shift in account.shifts]
    found = [*recent, *(move for shift in shifts if shift.has(Activity.SPLIT) for move in splits.restated(shift))]
    ratios = {move.symbol: move.ratio for move in found if move.activity is Activity.SPLIT}
    for shift in shifts:
        if shift.unexplained and not shift.moves:
            splits.guess_split_beside_trade(shift, ratios.get(shift.symbol))


def _carried_across(one: Shift, other: Shift) -> bool:
    """Shares that are sold and bought again get a new cost; shares that are moved keep theirs."""
    if one.cost_change is None or other.cost_change is None or one.moves or other.moves:
        return True
    return same_cost(one.cost_change, -other.cost_change)


def _guess_transfers(accounts: Sequence[Explained], paid: set[str], recent: Sequence[Move]) -> None:
    by_symbol, told = defaultdict(list), defaultdict(list)
    for account in accounts:
        for shift in account.shifts:
            by_symbol[shift.symbol].append(shift)
    for move in [*recent, *(move for shifts in by_symbol.values() for shift in shifts for move in shift.moves)]:
        if move.activity is Activity.TRANSFER:
            told[move.symbol].append(move)
    for symbol, shifts in by_symbol.items():
        unpaid = [shift for shift in shifts if shift.unexplained and shift.account not in paid]
        for shift in unpaid:
            others = (other for other in unpaid if other.unexplained and same(other.unexplained, -shift.unexplained))
            if other := next((other for other in others if _carried_across(shift, other)), None):
                shift.guess(Activity.TRANSFER)
                other.guess(Activity.TRANSFER)
            elif shift.unexplained and _is_other_leg(shift, told[symbol]):
                shift.guess(Activity.TRANSFER)


def _is_other_leg(shift: Shift, transfers: Sequence[Move]) -> bool:
    elsewhere = any(move.account != shift.account and same(move.quantity, -shift.unexplained) for move in transfers)
    return elsewhere and same(net(transfers), -shift.unexplained)


def _kept_cost_and_value(shift: Shift) -> bool:
    """More or fewer shares of the same holding, by no usual ratio."""
    implied, cost = splits.price_ratio(shift), shift.before.cost_basis
    if shift.moves or implied is None or not cost or not same_cost(shift.after.cost_basis, cost):
        return False
    return (implied - 1) / (shift.after.quantity / shift.before.quantity - 1) > Decimal("0.5")


def _unpaid_arrival(shift: Shift) -> Activity:
    """Shares came in and no cash went out."""
    quantity = shift.unexplained
    is_sliver = quantity % 1 and quantity < shift.before.quantity * MAX_REINVESTED
    if is_sliver and shift.instrument.asset_class in _PAYS_DIVIDENDS:
        return Activity.REINVESTMENT
    has_an_old_cost = (
        not shift.moves and shift.cost_change is not None and not near(shift.cost_change, shift.worth, "0.2")
    )
    return Activity.OTHER if has_an_old_cost else Activity.TRADE


def _guess_the_rest(account: Explained, cash: Decimal | None, source: Source) -> None:
    rest = [shift for shift in account.shifts if shift.unexplained]
    withdrawn = {(guess.move.symbol, guess.move.quantity) for guess in account.guesses if guess.withdrawn}
    cash_speaks = source is Source.API and doubts.cash_is_live(account.book.notes) and cash is not None
    unspent = (cash or ZERO) + sum((shift.worth or ZERO for shift in rest), ZERO)
    for shift in rest:
        if (shift.symbol, -shift.unexplained) in withdrawn or _kept_cost_and_value(shift):
            shift.guess(Activity.OTHER)
        elif cash_speaks and shift.unexplained > 0 and shift.grew and shift.worth and unspent > shift.worth / 2:
            shift.guess(_unpaid_arrival(shift))
        else:
            shift.guess(Activity.TRADE)


def _spun_off_costs(account: Explained, recent: Iterable[Move]) -> list[Decimal | None]:
    children = {
        move.symbol
        for move in recent
        if move.activity is Activity.SPIN_OFF
        and move.account == account.seen.key
        and account.seen.as_of - move.at <= COST_ALLOCATION_LAG
    }
    costs = [held.cost_basis for held in account.seen.positions if held.symbol in children]
    return costs + [None for entry in account.waiting if entry.transaction.activity is Activity.SPIN_OFF]


def guess_causes(
    accounts: Sequence[Explained], source: Source, recent: Sequence[Move], journal: Sequence[Entry]
) -> None:
    """Afterwards no shift has anything unexplained."""
    _guess_splits_beside_trades(accounts, recent)
    cash = {account.seen.key: _loose_cash(account, journal) for account in accounts}
    for account in accounts:
        key = account.seen.key
        assigned = endings.assignments_in([*journal, *account.applied], key)
        endings.explain_endings(account.shifts, assigned, cash[key])
        conversions.join_exchanges(account.shifts, recent)
        conversions.join_spin_offs(account.shifts, recent)
        conversions.excuse_late_cost(account.shifts, _spun_off_costs(account, recent))
    paid = {account.seen.key for account in accounts if _paid_for(account.shifts, cash[account.seen.key])}
    _guess_transfers(accounts, paid, recent)
    for account in accounts:
        _guess_the_rest(account, cash[account.seen.key], source)
