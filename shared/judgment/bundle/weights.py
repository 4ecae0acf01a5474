"""Facts about the position's place in the portfolio."""

from datetime import datetime
from decimal import Decimal

from shared.judgment.bundle.sheet import Sheet, given
from shared.judgment.case import Markets
from shared.judgment.facts import Input, Key, Origin, Unit
from shared.portfolio import impact
from shared.portfolio.impact import Move
from shared.portfolio.positions import Position

AT_COST_PCT = 1


def amount(name: str, value: Decimal | None, at: datetime, source: Origin = Origin.SCHWAB) -> Input | None:
    return given(name, value, Unit.AMOUNT, source, at)


def add_weights(
    sheet: Sheet, move: Move, others: list[Position], markets: Markets, limit: Decimal | None, at: datetime
) -> None:
    fundamentals = markets.own.fundamentals if markets.own else None
    sector = fundamentals.sector if fundamentals else None
    peers = impact.sector_peers_value(sector, others, markets.sectors) if sector else None
    sides = (
        (move.before, Key.WEIGHT_BEFORE, Key.CASH_BEFORE, Key.SECTOR_BEFORE),
        (move.after, Key.WEIGHT_AFTER, Key.CASH_AFTER, Key.SECTOR_AFTER),
    )
    weight = total = value = None
    for standing, weight_key, cash_key, sector_key in sides:
        if standing is None:
            continue
        total = amount("total_value", standing.total_value, standing.at)
        value = amount("position_value", standing.value, standing.at, Origin.COMPUTED if move.before else Origin.SCHWAB)
        weight = sheet.share(weight_key, value, total)
        sheet.share(cash_key, amount("cash", standing.cash, standing.at), total)
        if peers is not None and standing.value is not None:
            sheet.share(sector_key, amount("sector_value", peers + standing.value, at, Origin.COMPUTED), total)
    top = impact.top_holdings_value(move.after.value, others)
    sheet.share(Key.TOP_WEIGHT, amount("top_value", top, at, Origin.COMPUTED), total)
    sheet.compute(Key.SIZE, impact.rank(move, others), Unit.LABEL, value)
    if limit is not None and weight:
        sheet.state(Key.WEIGHT_LIMIT, limit, Unit.PERCENT, Origin.USER, at)
        sheet.compute(Key.VS_LIMIT, "over_limit" if abs(weight) > limit else "within_limit", Unit.LABEL, value)
    if move.after.value:
        sheet.adopt(Key.POSITION_VALUE, value)


def add_quantities(sheet: Sheet, move: Move, source: Origin) -> None:
    after = given("quantity_after", move.after.quantity, Unit.QUANTITY, source, move.after.at)
    sheet.adopt(Key.QUANTITY_AFTER, after)
    if move.before is None:
        return
    before = given("quantity_before", move.before.quantity, Unit.QUANTITY, Origin.SCHWAB, move.before.at)
    sheet.adopt(Key.QUANTITY_BEFORE, before)
    if before and after and before.number != after.number and before.number * after.number >= 0:
        sheet.change(Key.POSITION_DELTA, after, before)


def add_price_against_cost(sheet: Sheet, price: Input | None, cost: Input | None) -> None:
    if price and cost and cost.number > 0:
        gap = (price.number / cost.number - 1) * 100
        label = "at_cost" if abs(gap) < AT_COST_PCT else "above_cost" if gap > 0 else "below_cost"
        sheet.compute(Key.VS_COST, label, Unit.LABEL, price, cost)


def add_gain(sheet: Sheet, price: Input | None, cost: Input | None, quantity: Decimal) -> None:
    """On `quantity` units, which is negative for a short: that gains when the price falls."""
    if price and cost and cost.number > 0 and quantity:
        gain = (price.number - cost.number) * quantity
        sheet.compute(Key.GAIN, gain * 100 / (cost.number * abs(quantity)), Unit.CHANGE, price, cost)
        units = given("quantity", quantity, Unit.QUANTITY, Origin.SCHWAB, cost.at)
        sheet.compute(Key.GAIN_AMOUNT, gain, Unit.AMOUNT, price, cost, units)
