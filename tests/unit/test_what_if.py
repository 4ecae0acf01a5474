from datetime import timedelta
from decimal import Decimal

import pytest

from shared.judgment.case import Markets
from shared.judgment.facts import Key
from shared.portfolio.positions import AssetClass
from shared.portfolio.size import Idea, Measure, Side
from shared.portfolio.what_if import Obstacle
from tests.support.cases import NOW, asked, exact, figures, portfolio, stock, view

HELD = portfolio(
    stock("NVDA", 30, 100),
    stock("KO", 100, 50),
    cash=2000,
    accounts=[([stock("NVDA", 20, 100), stock("KO", 100, 50)], 1200), ([stock("NVDA", 10, 100)], 800)],
)


def what_if(symbol, side, measure, size=None, held=HELD, **options):
    return asked(symbol, held, idea=Idea(side, measure, exact(size)), **options)


@pytest.mark.parametrize(
    ("side", "measure", "size", "weight", "cash", "shortfall"),
    [
        (Side.BUY, Measure.SHARES, 10, 40, 10, None),
        (Side.BUY, Measure.DOLLARS, 500, 35, 15, None),
        (Side.BUY, Measure.PERCENT_OF_PORTFOLIO, 2, 32, 18, None),
        (Side.BUY, Measure.PERCENT_OF_POSITION, 50, 45, 5, "no_account_has_cash"),
        (Side.BUY, Measure.ALL, None, 50, 0, "no_account_has_cash"),
        (Side.SELL, Measure.SHARES, 20, 10, 40, None),
        (Side.SELL, Measure.SHARES, 21, 9, 41, "no_account_has_shares"),
        (Side.SELL, Measure.ALL, None, 0, 50, "no_account_has_shares"),
        (Side.SELL, Measure.DOLLARS, 9000, 0, 50, "more_than_held"),
    ],
)
def test_each_way_of_sizing_a_trade(side, measure, size, weight, cash, shortfall):
    brief = what_if("NVDA", side, measure, size)
    assert figures(brief, Key.WEIGHT_BEFORE, Key.WEIGHT_AFTER, Key.CASH_BEFORE, Key.CASH_AFTER) == [
        30,
        weight,
        20,
        cash,
    ]
    assert brief.bundle.value(Key.SHORTFALL) == shortfall


def test_an_unheld_symbol_is_priced_by_yahoo():
    brief = what_if("AMD", Side.BUY, Measure.SHARES, 4, markets=Markets(view("AMD", 200)))
    assert figures(brief, Key.WEIGHT_BEFORE, Key.WEIGHT_AFTER, Key.TRADE_VALUE) == [0, 8, 800]


def test_selling_everything_leaves_nothing_even_at_a_newer_price():
    brief = what_if("KO", Side.SELL, Measure.ALL, markets=Markets(view("KO", 55, at=NOW + timedelta(hours=1))))
    assert figures(brief, Key.WEIGHT_AFTER, Key.QUANTITY_AFTER, Key.CASH_AFTER) == [0, 0, Decimal("71.43")]


def test_buying_covers_a_short():
    brief = what_if("TSLA", Side.BUY, Measure.ALL, held=portfolio(stock("TSLA", -10, 100), cash=11_000))
    assert figures(brief, Key.WEIGHT_BEFORE, Key.WEIGHT_AFTER, Key.CASH_AFTER) == [-10, 0, 100]


def test_what_cannot_be_worked_out_says_why():
    assert what_if("AMD", Side.SELL, Measure.ALL) is Obstacle.NOT_HELD
    assert what_if("AMD", Side.BUY, Measure.SHARES, 5) is Obstacle.NO_PRICE
    assert what_if("AMD", Side.BUY, Measure.DOLLARS, 5, held=None) is Obstacle.NO_PORTFOLIO
    assert what_if("KO", Side.BUY, Measure.ALL, held=portfolio(stock("KO", 10, 50), cash=-100)) is Obstacle.NO_CASH


def test_a_held_money_market_fund_counts_as_cash():
    ko, fund = stock("KO", 10, 50), stock("SWVXX", 900, 1, asset_class=AssetClass.CASH)
    held = portfolio(ko, cash=900, accounts=[([ko, fund], 0)])
    assert what_if("SWVXX", Side.SELL, Measure.ALL, held=held) is asked("SWVXX", held) is Obstacle.COUNTS_AS_CASH
