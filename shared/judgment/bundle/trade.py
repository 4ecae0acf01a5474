"""Facts about a change the broker showed."""

from datetime import datetime
from decimal import Decimal

from shared.judgment.bundle.sheet import Sheet, given
from shared.judgment.bundle.weights import add_gain, add_price_against_cost, add_quantities
from shared.judgment.case import Totals, Trade
from shared.judgment.facts import Input, Key, Origin, Unit
from shared.portfolio.changes import Change, ChangeKind, Leg
from shared.portfolio.impact import Move, Standing
from shared.portfolio.instruments import is_untyped_share
from shared.portfolio.positions import MULTIPLIERS, PRICED_PER_SHARE, Instrument


def is_priced_per_share(instrument: Instrument) -> bool:
    """Only then is a quoted price the same as the dollars per unit that we keep."""
    return instrument.asset_class in PRICED_PER_SHARE


def broker_price(name: str, value: Decimal | None, at: datetime) -> Input | None:
    return given(name, value, Unit.PRICE, Origin.SCHWAB, at, "USD")


def _standing(totals: Totals, quantity: Decimal, unit_value: Decimal | None) -> Standing:
    value = Decimal(0) if not quantity else None if unit_value is None else quantity * unit_value
    return Standing(totals.at, quantity, value, totals.cash, totals.total_value)


def move_of(trade: Trade) -> Move:
    """The position last reported at the previous sync's prices, against today's at today's."""
    change = trade.change
    before = _standing(trade.before, change.quantity_before, trade.unit_value_before)
    after = _standing(trade.after, change.quantity_after, change.unit_value)
    return Move(None if change.kind is ChangeKind.COST_CHANGED else before, after)


def _fill_price(legs: tuple[Leg, ...], at: datetime) -> Input | None:
    """One price for the whole change, only if every leg has its own and all go the same way."""
    if len({leg.quantity > 0 for leg in legs}) != 1 or any(leg.fill_price is None for leg in legs):
        return None
    paid = sum((leg.quantity * (leg.fill_price or 0) for leg in legs), Decimal(0))
    return broker_price("fill_price", paid / sum(leg.quantity for leg in legs), at)


def _per_unit(fill: Input, instrument: Instrument) -> Input | None:
    """The fill as costs are kept. None where there is no telling how it was quoted."""
    if is_priced_per_share(instrument) or is_untyped_share(instrument):
        return fill
    multiplier = MULTIPLIERS.get(instrument.asset_class)
    return broker_price("fill_per_unit", multiplier and fill.number * multiplier, fill.at)


def _add_result(sheet: Sheet, change: Change, fill: Input | None, at: datetime) -> None:
    last = broker_price("price" if change.quantity_after else "last_seen_price", change.unit_value, at)
    dealt = _per_unit(fill, change.instrument) if fill else last
    cost_before = broker_price("cost_before", change.unit_cost_before, at)
    cost_after = broker_price("cost", change.unit_cost_after, at)
    if change.kind in (ChangeKind.REDUCED, ChangeKind.CLOSED):
        add_price_against_cost(sheet, dealt, cost_before)
        add_gain(sheet, dealt, cost_before, change.quantity_before - change.quantity_after)
    elif change.kind is ChangeKind.INCREASED:
        add_price_against_cost(sheet, dealt, cost_before)
        add_gain(sheet, last, cost_after, change.quantity_after)
    elif change.kind is ChangeKind.COST_CHANGED:
        sheet.change(Key.COST_CHANGE, cost_after, cost_before)
        add_price_against_cost(sheet, last, cost_after)
        add_gain(sheet, last, cost_after, change.quantity_after)


def add_trade(sheet: Sheet, trade: Trade, move: Move, *, name_account: bool) -> None:
    change, at = trade.change, trade.after.at
    sheet.state(Key.ACTION, change.kind, Unit.LABEL, Origin.SCHWAB, change.at)
    add_quantities(sheet, move, Origin.SCHWAB)
    fill = _fill_price(change.legs, change.at)
    sheet.adopt(Key.FILL_PRICE, fill)
    for leg in change.legs if name_account or len(change.legs) > 1 else ():
        when = leg.filled_at or at
        sheet.adopt(
            Key.LEG,
            given("account", leg.account, Unit.DETAIL, Origin.SCHWAB, when),
            given("quantity", leg.quantity, Unit.QUANTITY, Origin.SCHWAB, when),
            broker_price("fill_price", leg.fill_price, when),
        )
    _add_result(sheet, change, fill, at)
