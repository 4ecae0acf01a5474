"""Facts for an opinion the user asked for: on a position as it stands, or on a trade they are considering."""

import math
from datetime import datetime
from decimal import Decimal

from shared.judgment.bundle.market import same_shares
from shared.judgment.bundle.sheet import Sheet, given
from shared.judgment.bundle.trade import broker_price, is_priced_per_share
from shared.judgment.bundle.weights import add_gain, add_price_against_cost, add_quantities, amount
from shared.judgment.facts import Action, Input, Key, Origin, Unit
from shared.market.data import MarketView
from shared.portfolio.impact import Move, Standing
from shared.portfolio.positions import Portfolio, Position
from shared.portfolio.size import Idea, Measure, Side
from shared.portfolio.what_if import Obstacle, try_out

_SIZE_UNITS = {Measure.SHARES: Unit.QUANTITY, Measure.DOLLARS: Unit.AMOUNT}
_SPLIT_LIKE_FACTOR = Decimal("1.9")


def held_as_of(portfolio: Portfolio, symbol: str) -> datetime:
    """The oldest reading among the accounts that hold it."""
    times = [account.as_of for account in portfolio.accounts if any(p.symbol == symbol for p in account.positions)]
    return min(times, default=portfolio.as_of)


def _in_todays_shares(
    position: Position, at: datetime, latest: Input | None, view: MarketView | None
) -> tuple[Decimal, Input | None]:
    """The quantity and the price to value it at, allowing for a split the broker's reading predates."""
    own_price = broker_price("price", position.unit_value, at)
    if not (latest and view and latest.source is Origin.YAHOO and is_priced_per_share(position.instrument)):
        return position.quantity, own_price
    if own_price is None or same_shares(latest.number, own_price.number):
        return position.quantity, latest
    ratio = math.prod((split.ratio for split in view.splits if split.day >= at.date()), start=Decimal(1))
    adjusted = latest.number * ratio
    if max(adjusted, own_price.number) >= _SPLIT_LIKE_FACTOR * min(adjusted, own_price.number):
        return position.quantity, own_price  # perhaps a split that Yahoo has not listed; the broker's is safe
    return position.quantity * ratio, latest


def add_question(
    sheet: Sheet,
    symbol: str,
    idea: Idea | None,
    portfolio: Portfolio | None,
    latest: Input | None,
    view: MarketView | None,
    now: datetime,
) -> Move | Obstacle | None:
    considering = idea and (Action.CONSIDERING_BUY if idea.side is Side.BUY else Action.CONSIDERING_SELL)
    sheet.state(Key.ACTION, considering or Action.ASKED, Unit.LABEL, Origin.USER, now)
    if portfolio is None:
        return Obstacle.NO_PORTFOLIO if idea else None
    at = held_as_of(portfolio, symbol)
    if position := portfolio.position(symbol):
        quantity, price = _in_todays_shares(position, at, latest, view)
        unit_cost = position.cost_basis / quantity if position.cost_basis is not None else None
        cost = broker_price("cost", unit_cost, at)
        add_price_against_cost(sheet, price, cost)
        add_gain(sheet, price, cost, quantity)
        standing = Standing(at, quantity, position.market_value, portfolio.cash, portfolio.total_value)
    else:
        price = latest if latest and latest.currency == "USD" else None
        standing = Standing(at, Decimal(0), Decimal(0), portfolio.cash, portfolio.total_value)
    if idea is None:
        if position:
            add_quantities(sheet, Move(None, standing), Origin.SCHWAB)
        return Move(None, standing)
    trial = try_out(idea, portfolio, symbol, standing, price.number if price else None)
    if isinstance(trial, Obstacle):
        return trial
    size = given("size", idea.size, _SIZE_UNITS.get(idea.measure, Unit.PERCENT), Origin.USER, now)
    sheet.adopt(Key.IDEA, given("measure", idea.measure, Unit.DETAIL, Origin.USER, now), size)
    sheet.state(Key.SHORTFALL, trial.shortfall, Unit.DETAIL, Origin.COMPUTED, at)
    sheet.adopt(Key.TRADE_VALUE, amount("trade_value", trial.trade_value, now, Origin.COMPUTED), size, price)
    add_quantities(sheet, trial.move, Origin.COMPUTED)
    return trial.move
