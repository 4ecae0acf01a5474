"""What no transaction explains. It is a trade unless cost, price, cash or the calendar says otherwise."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal

from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler import cash, conversions, endings, splits
from shared.portfolio.reconciler.cash import Testimony
from shared.portfolio.reconciler.explaining import Explained
from shared.portfolio.reconciler.matching import LAG
from shared.portfolio.reconciler.shift import Shift, near, net, same, same_cost
from shared.portfolio.reconciler.state import Move, State

MAX_REINVESTED = Decimal("0.1")  # of the position, by one dividend
WAIT_FOR_TRANSACTION = timedelta(days=3)  # long enough to outlast a weekend
COST_ALLOCATION_LAG = timedelta(days=10)
_PAYS_DIVIDENDS = (AssetClass.STOCK, AssetClass.ETF, AssetClass.MUTUAL_FUND)


def _has_waited(account: Explained, shift: Shift) -> bool:
    """Longer where some of its transactions have come, since the rest are then on their way."""
    waited = shift.at - account.book.notes.held_back.get(shift.symbol, shift.at)
    return waited >= (LAG if shift.entries else WAIT_FOR_TRANSACTION)


def _guess_splits_beside_trades(accounts: Sequence[Explained], recent: Sequence[Move], *, can_wait: bool) -> None:
    split = (shift for account in accounts for shift in account.shifts if shift.has(Activity.SPLIT))
    found = [*recent, *(move for shift in split for move in splits.restated(shift))]
    ratios = {move.symbol: move.ratio for move in found if move.activity is Activity.SPLIT}
    for account in accounts:
        for shift in account.shifts:
            if shift.unexplained and not shift.moves and (not can_wait or _has_waited(account, shift)):
                splits.guess_split_beside_trade(shift, ratios.get(shift.symbol))


def _carried_across(one: Shift, other: Shift) -> bool:
    """Shares that are sold and bought again get a new cost; shares that are moved keep theirs."""
    if one.cost_change is None or other.cost_change is None or one.moves or other.moves:
        return True
    return same_cost(one.cost_change, -other.cost_change)


def _guess_transfers(accounts: Sequence[Explained], witness: Mapping[str, Testimony], recent: Sequence[Move]) -> None:
    by_symbol, told = defaultdict(list), defaultdict(list)
    for account in accounts:
        for shift in account.shifts:
            by_symbol[shift.symbol].append(shift)
    shown = [move for shifts in by_symbol.values() for shift in shifts for move in shift.moves]
    for move in [*recent, *shown, *(move for account in accounts for move in account.announced)]:
        if move.activity is Activity.TRANSFER:
            told[move.symbol].append(move)
    for symbol, shifts in by_symbol.items():
        unpaid = [shift for shift in shifts if shift.unexplained and symbol not in witness[shift.account].paid]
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


def _await_other_legs(accounts: Sequence[Explained]) -> None:
    """Shares on their way to another account have not left the portfolio, so both sides are recorded together."""
    announced = (move for account in accounts for move in account.announced if move.activity is Activity.TRANSFER)
    coming = {(move.symbol, move.quantity): move.account for move in announced}
    for account in accounts:
        moved = (shift for shift in account.shifts if shift.has(Activity.TRANSFER) and not _has_waited(account, shift))
        account.hold_back(
            [each for each in moved if coming.get((each.symbol, -each.delta), each.account) != each.account]
        )


def _kept_cost_and_value(shift: Shift) -> bool:
    """More or fewer shares of the same holding, by no usual ratio."""
    implied, cost = splits.price_ratio(shift), shift.before.cost_basis
    if shift.moves or implied is None or not cost or not same_cost(shift.after.cost_basis, cost):
        return False
    return (implied - 1) / (shift.after.quantity / shift.before.quantity - 1) > Decimal("0.5")


def _was_bought(shift: Shift) -> bool:
    """Whole shares came in, and the cost grew by what they are worth. A dividend buys a fraction."""
    is_whole = shift.grew and not shift.moves and not shift.unexplained % 1
    return is_whole and near(shift.cost_change, shift.worth, "0.1")


def _unpaid_cause(shift: Shift) -> Activity:
    quantity = shift.unexplained
    is_sliver = quantity % 1 and 0 < quantity < shift.before.quantity * MAX_REINVESTED
    return Activity.REINVESTMENT if is_sliver and shift.instrument.asset_class in _PAYS_DIVIDENDS else Activity.OTHER


def _cause_by_cash(
    account: Explained, shift: Shift, said: Testimony, held_elsewhere: Collection[str]
) -> Activity | None:
    """None where the transaction is worth waiting for."""
    has_waited = _has_waited(account, shift)
    if shift.symbol in account.book.notes.held_back and not has_waited:
        return None
    may_be_a_transfer = shift.symbol in said.unpaid and shift.symbol in held_elsewhere
    if shift.symbol in said.paid or (_was_bought(shift) and not may_be_a_transfer):
        return Activity.TRADE
    return _unpaid_cause(shift) if has_waited else None


def _guess_the_rest(account: Explained, said: Testimony | None, held_elsewhere: Collection[str]) -> None:
    withdrawn = {(guess.move.symbol, guess.move.quantity) for guess in account.guesses if guess.withdrawn}
    for shift in [shift for shift in account.shifts if shift.unexplained]:
        if (shift.symbol, -shift.unexplained) in withdrawn:
            shift.guess(Activity.OTHER)
        elif said is None:
            shift.guess(Activity.OTHER if _kept_cost_and_value(shift) else Activity.TRADE)
        elif cause := _cause_by_cash(account, shift, said, held_elsewhere):
            shift.guess(cause)
    account.hold_back([shift for shift in account.shifts if shift.unexplained])


def _spun_off_costs(account: Explained, recent: Iterable[Move]) -> list[Decimal | None]:
    children = {
        move.symbol
        for move in recent
        if move.activity is Activity.SPIN_OFF
        and move.account == account.seen.key
        and account.seen.as_of - move.at <= COST_ALLOCATION_LAG
    }
    costs = [held.cost_basis for held in account.seen.positions if held.symbol in children]
    return costs + [None for move in account.announced if move.activity is Activity.SPIN_OFF]


def guess_causes(accounts: Sequence[Explained], state: State, *, cash_speaks: bool) -> None:
    """Afterwards each shift is either explained or held back.

    `cash_speaks` where the broker has shown that it keeps its balances current and lists its trades. Only there
    does cash that stands still argue against a trade, and only there is a transaction worth waiting for.
    """
    recent, journal = state.memory.events, state.journal
    _guess_splits_beside_trades(accounts, recent, can_wait=cash_speaks)
    for account in accounts:
        shown = [entry for shift in account.shifts for entry in shift.entries]
        assigned = endings.assignments_in([*journal, *shown], account.seen.key)
        endings.explain_endings(account.shifts, assigned, cash.loose_cash(account))
        conversions.join_exchanges(account.shifts, recent)
        conversions.join_spin_offs(account.shifts, recent)
        conversions.excuse_late_cost(account.shifts, _spun_off_costs(account, recent))
    witness = {account.seen.key: cash.testimony(account, journal) for account in accounts}
    _guess_transfers(accounts, witness, recent)
    if cash_speaks:
        _await_other_legs(accounts)
    for account in accounts:
        others = (book.account for book in state.books if book.key != account.seen.key)
        held_elsewhere = {held.symbol for other in others for held in other.positions}
        _guess_the_rest(account, witness[account.seen.key] if cash_speaks else None, held_elsewhere)
