from datetime import date, timedelta
from decimal import Decimal

import pytest

from shared.judgment.case import Markets
from shared.judgment.facts import Key, Origin
from shared.market.data import Fundamentals, Split
from shared.portfolio.changes import ChangeKind, Leg
from shared.portfolio.positions import AssetClass
from tests.support.cases import NOW, asked, figures, portfolio, stock, traded, view

VTI = stock("VTI", 100, 120, asset_class=AssetClass.ETF)
BEFORE = portfolio(VTI, stock("NVDA", 100, 100, cost=125), cash=18_000)
AFTER = portfolio(stock("NVDA", 125, 100, cost=120), VTI, cash=15_500)
HOUR = timedelta(hours=1)


def test_an_add_gives_weights_and_cash_before_and_after():
    brief = traded(ChangeKind.INCREASED, "NVDA", BEFORE, AFTER)
    assert figures(brief, Key.POSITION_DELTA, Key.WEIGHT_BEFORE, Key.WEIGHT_AFTER) == [25, 25, Decimal("31.25")]
    assert figures(brief, Key.CASH_BEFORE, Key.CASH_AFTER) == [45, Decimal("38.75")]


def test_code_makes_the_comparisons():
    markets = Markets(view("NVDA", 100, year_ago=80, high=102), view("SPY", 550, year_ago=500))
    bundle = traded(ChangeKind.INCREASED, "NVDA", BEFORE, AFTER, markets=markets, max_weight_pct=Decimal(30)).bundle
    labels = [bundle.value(key) for key in (Key.SIZE, Key.VS_COST, Key.RANGE, Key.VS_BENCHMARK, Key.VS_LIMIT)]
    assert labels == ["now_largest", "below_cost", "near_high", "ahead", "over_limit"]


def test_new_money_does_not_rewrite_the_earlier_weight():
    after = portfolio(stock("NVDA", 200, 100), VTI, cash=18_000)
    assert figures(traded(ChangeKind.INCREASED, "NVDA", BEFORE, after), Key.WEIGHT_BEFORE, Key.WEIGHT_AFTER) == [25, 40]


def test_what_is_unknown_is_absent_rather_than_zero():
    before, after = portfolio(stock("NVDA", 10, 100)), portfolio(stock("NVDA", 20, 100))
    brief = traded(ChangeKind.INCREASED, "NVDA", before, after, legs=[Leg("IRA", Decimal(10))])
    assert figures(brief, Key.GAIN, Key.FILL_PRICE, Key.MONTH_RETURN, Key.PE_RATIO) == [None] * 4


def test_a_sale_is_measured_at_its_fill_price():
    legs = [Leg("IRA", Decimal(-60), Decimal(140)), Leg("Joint", Decimal(-40), Decimal(165))]
    brief = traded(ChangeKind.CLOSED, "NVDA", BEFORE, portfolio(VTI, cash=33_000), legs=legs)
    assert figures(brief, Key.FILL_PRICE, Key.GAIN, Key.GAIN_AMOUNT, Key.WEIGHT_AFTER) == [150, 20, 2500, 0]
    assert brief.bundle.get(Key.LAST_PRICE) is None  # the broker no longer prices it


def test_a_short_gains_when_the_price_falls():
    brief = asked("TSLA", portfolio(stock("TSLA", -10, 150, cost=200), cash=11_500))
    assert figures(brief, Key.GAIN, Key.GAIN_AMOUNT, Key.WEIGHT_AFTER) == [25, 500, -15]
    assert brief.bundle.value(Key.SIDE) == "short"


def test_of_two_prices_the_fresher_wins():
    old_quote = asked("NVDA", BEFORE, markets=Markets(view("NVDA", 104, at=NOW - HOUR, month_ago=80)))
    new_quote = asked("NVDA", BEFORE, markets=Markets(view("NVDA", 104, at=NOW + HOUR, month_ago=80)))
    assert figures(old_quote, Key.LAST_PRICE, Key.MONTH_RETURN, Key.GAIN) == [100, 25, -20]
    assert figures(new_quote, Key.LAST_PRICE, Key.MONTH_RETURN, Key.GAIN) == [104, 30, Decimal("-16.8")]
    assert new_quote.bundle.get(Key.LAST_PRICE).source is Origin.YAHOO


def test_a_split_that_only_the_broker_shows_yet_is_not_a_crash():
    markets = Markets(view("NVDA", 1000, at=NOW - 5 * HOUR, month_ago=800, high=1000))
    assert figures(asked("NVDA", BEFORE, markets=markets), Key.MONTH_RETURN, Key.FROM_HIGH) == [25, 0]


def test_a_split_that_only_yahoo_shows_yet_is_not_a_loss():
    old_export = portfolio(stock("NVDA", 10, 1000, cost=500), at=NOW - timedelta(days=20))
    listed = Markets(view("NVDA", 110, splits=(Split(date(2026, 6, 1), Decimal(10)),)))
    assert figures(asked("NVDA", old_export, markets=listed), Key.GAIN, Key.QUANTITY_AFTER) == [120, 100]
    assert figures(asked("NVDA", old_export, markets=Markets(view("NVDA", 110))), Key.GAIN) == [100]


def test_a_listing_in_another_currency_lends_no_facts_to_a_dollar_holding():
    markets = Markets(view("NVDA", 3, at=NOW + HOUR, month_ago=2, currency="GBP"))
    assert figures(asked("NVDA", BEFORE, markets=markets), Key.LAST_PRICE, Key.MONTH_RETURN) == [100, None]


def test_a_sectors_weight_is_given_only_when_every_stocks_sector_is_known():
    held = portfolio(stock("NVDA", 10, 100), stock("AMD", 20, 100), stock("KO", 30, 100), cash=4000)
    own = view("NVDA", 100, fundamentals=Fundamentals(NOW, "Technology"))
    complete = Markets(own, sectors={"AMD": "Technology", "KO": "Consumer Defensive"})
    assert figures(asked("NVDA", held, markets=complete), Key.SECTOR_AFTER) == [30]
    assert figures(asked("NVDA", held, markets=Markets(own, sectors={"KO": None})), Key.SECTOR_AFTER) == [None]


def test_the_model_is_offered_no_amount_count_or_account():
    brief = traded(ChangeKind.INCREASED, "NVDA", BEFORE, AFTER, legs=[Leg("Roth IRA", Decimal(25), Decimal(100))])
    assert not {"125", "12500", "15500", "40000", "Roth IRA"} & {fact.value for fact in brief.bundle.shareable}
    assert {"125", "12500", "Roth IRA"} <= {fact.value for fact in brief.bundle.facts}


@pytest.mark.parametrize(
    ("held", "fill", "result"),
    [
        (stock("NVDA  270618C00150000", 2, 500, 300, AssetClass.OPTION), "1.00", [Decimal("-66.67"), -400]),
        (stock("91282CJL6", 10_000, "1.02", 1, AssetClass.BOND), "98.5", [Decimal("-1.5"), -150]),
        (stock("KO", 10, 60, 50, AssetClass.OTHER), "40", [-20, -100]),
        (stock("06051GHD4", 10_000, "1.02", 1, AssetClass.OTHER), "98.5", [None, None]),
    ],
)
def test_a_sale_is_measured_at_its_fill_however_that_is_quoted_or_not_at_all(held, fill, result):
    legs = [Leg("IRA", -held.quantity, Decimal(fill))]
    brief = traded(ChangeKind.CLOSED, held.symbol, portfolio(VTI, held), portfolio(VTI), legs=legs)
    assert figures(brief, Key.GAIN, Key.GAIN_AMOUNT) == result


def test_holdings_of_no_stated_class_count_in_their_sector():
    sizes = {"NVDA": 10, "MSFT": 40, "AAPL": 20, "VTI": 20, "06051GHD4": 10}
    held = portfolio(*(stock(symbol, size, 100, asset_class=AssetClass.OTHER) for symbol, size in sizes.items()))
    own = view("NVDA", 100, fundamentals=Fundamentals(NOW, "Technology"))
    markets = Markets(own, sectors={"MSFT": "Technology", "AAPL": "Technology", "VTI": None})
    assert figures(asked("NVDA", held, markets=markets), Key.SECTOR_AFTER) == [70]
