"""Works out a trade the user is only considering. No position changes."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from shared.portfolio.impact import Move, Standing
from shared.portfolio.positions import Portfolio
from shared.portfolio.size import Idea, Measure, Side
from shared.portfolio.totals import cash_of

ZERO = Decimal(0)


class Obstacle(StrEnum):
    """Why there is nothing to work out."""

    NO_PORTFOLIO = "no_portfolio"
    NOT_HELD = "not_held"
    COUNTS_AS_CASH = "counts_as_cash"
    NO_PRICE = "no_price"
    NO_CASH = "no_cash"


class Shortfall(StrEnum):
    NO_ACCOUNT_HAS_CASH = "no_account_has_cash"
    NO_ACCOUNT_HAS_SHARES = "no_account_has_shares"
    MORE_THAN_HELD = "more_than_held"  # worked out as a sale of everything


@dataclass(frozen=True)
class Trial:
    move: Move
    trade_value: Decimal
    shortfall: Shortfall | None


def _lacks_cash(portfolio: Portfolio, dollars: Decimal) -> bool:
    return all((cash := cash_of(account)) is not None and cash < dollars for account in portfolio.accounts)


def _lacks_shares(portfolio: Portfolio, symbol: str, fraction: Decimal) -> bool:
    held = [p.quantity for account in portfolio.accounts for p in account.positions if p.symbol == symbol]
    return round(sum(held, ZERO) * fraction, 6) > max(held)


def _dollars(idea: Idea, now: Standing, worth: Decimal, price: Decimal | None) -> Decimal | Obstacle:
    amount = idea.size or ZERO
    if idea.measure is Measure.DOLLARS:
        return amount
    if idea.measure is Measure.SHARES:
        return amount * price if price else Obstacle.NO_PRICE
    if idea.measure is Measure.PERCENT_OF_PORTFOLIO:
        return (now.total_value or ZERO) * amount / 100
    if idea.measure is Measure.PERCENT_OF_POSITION:
        return abs(worth) * amount / 100 if worth else Obstacle.NOT_HELD
    if idea.side is Side.SELL or worth < 0:
        return abs(worth)
    return now.cash if now.cash and now.cash > 0 else Obstacle.NO_CASH


def try_out(idea: Idea, portfolio: Portfolio, symbol: str, now: Standing, price: Decimal | None) -> Trial | Obstacle:
    """`price` is dollars per unit of `now.quantity`, and may be fresher than the broker's valuation."""
    held, selling = now.quantity or ZERO, idea.side is Side.SELL
    if selling and not held:
        return Obstacle.NOT_HELD
    if now.value is None or not now.total_value:
        return Obstacle.NO_PRICE
    worth = held * price if price else now.value
    dollars = _dollars(idea, now, worth, price)
    if isinstance(dollars, Obstacle):
        return dollars
    shortfall = None
    if selling and worth > 0:
        if dollars > worth:
            dollars, shortfall = worth, Shortfall.MORE_THAN_HELD
        elif _lacks_shares(portfolio, symbol, dollars / worth):
            shortfall = Shortfall.NO_ACCOUNT_HAS_SHARES
    elif not selling and _lacks_cash(portfolio, dollars):
        shortfall = Shortfall.NO_ACCOUNT_HAS_CASH
    return Trial(Move(now, _after(now, worth, -dollars if selling else dollars, price)), dollars, shortfall)


def _after(now: Standing, worth: Decimal, spent: Decimal, price: Decimal | None) -> Standing:
    assert now.value is not None and now.total_value is not None
    shrinking = worth * spent < 0
    # A sale takes its share of the broker's valuation, so that selling everything leaves exactly nothing.
    value = now.value * (1 + spent / worth) if shrinking else now.value + spent
    if worth and now.quantity:
        quantity: Decimal | None = now.quantity * (1 + spent / worth)
    else:
        quantity = spent / price if price else None
    cash = None if now.cash is None else now.cash - spent
    return Standing(now.at, quantity, value, cash, now.total_value + value - now.value - spent)
