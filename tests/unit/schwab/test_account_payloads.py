import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from shared.errors import SchwabUnavailable
from shared.portfolio.positions import AssetClass
from shared.services.schwab.accounts import account_of
from shared.services.schwab.payloads import AccountReply, readable

NOW = datetime(2027, 1, 4, tzinfo=UTC)


def accounts(replies):
    return [account_of(reply.securities_account, "678", NOW) for reply in readable(AccountReply, replies)]


def reply(*positions, **balances):
    return {"securitiesAccount": {"accountNumber": "12345678", "positions": positions, "currentBalances": balances}}


def row(symbol, asset_type="EQUITY", about=None, **fields):
    return {"instrument": {"symbol": symbol, "assetType": asset_type, **(about or {})}, **fields}


def position(*rows):
    [held] = accounts([reply(*rows)])[0].positions
    return held


def figures(held):
    return held.quantity, held.market_value, held.cost_basis


def test_fractional_shares_keep_their_digits():
    held = position(row("BRK/B", longQuantity=0.1, averagePrice=400.1, marketValue=47.3))
    assert (held.symbol, *map(str, figures(held))) == ("BRK/B", "0.1", "47.3", "40.01")


def test_a_short_is_negative_in_quantity_value_and_cost():
    short = row(
        "TSLA", longQuantity=0.0, shortQuantity=50.0, settledShortQuantity=-20, averagePrice=210, marketValue=-9000
    )
    assert figures(position(short)) == (-50, -9000, -10_500)


@pytest.mark.parametrize("quantity", [10, 10_000])
def test_a_bond_counts_face_dollars_whichever_unit_arrives(quantity):
    bond = row("037833AB1", "FIXED_INCOME", longQuantity=quantity, averagePrice=98.5, marketValue=9900)
    assert figures(position(bond)) == (10_000, 9900, 9850)


def test_a_bond_that_collapsed_keeps_its_face_value():
    bond = row("037833AB1", "FIXED_INCOME", longQuantity=10, averagePrice=90, marketValue=20, longOpenProfitLoss=-8980)
    assert figures(position(bond)) == (10_000, 20, 9000)


@pytest.mark.parametrize(
    "about",
    [{"description": "US TREASURY BILL27U S T BILL DUE 04/01/27"}, {"maturityDate": "2027-04-01T04:00:00+0000"}],
)
def test_a_treasury_bill_has_its_maturity(about):
    bill = position(row("912797AB1", "FIXED_INCOME", about, longQuantity=5, marketValue=4950)).instrument
    assert (bill.asset_class, bill.maturity) == (AssetClass.TREASURY_BILL, date(2027, 4, 1))


@pytest.mark.parametrize(
    ("symbol", "about", "profit", "cost"),
    [
        ("META  270129P00510000", {}, None, 400),
        ("META7 270129P00510000", {"optionMultiplier": 10}, None, 40),
        ("GME1  270129C00020000", {}, -10, 100),
        ("GME1  270129C00020000", {}, None, None),
        ("/ESH27_P5050:XCME", {}, -110, 200),
    ],
)
def test_an_options_cost_never_assumes_a_multiplier_that_may_be_wrong(symbol, about, profit, cost):
    held = position(
        row(symbol, "OPTION", about, longQuantity=2, averagePrice=2, marketValue=90, longOpenProfitLoss=profit)
    )
    assert (held.instrument.asset_class, *figures(held)) == (AssetClass.OPTION, 2, 90, cost)


@pytest.mark.parametrize(
    ("symbol", "asset_type", "expected"),
    [
        ("VTI", "COLLECTIVE_INVESTMENT", AssetClass.ETF),
        ("SWPPX", "MUTUAL_FUND", AssetClass.MUTUAL_FUND),
        ("SWVXX", "MUTUAL_FUND", AssetClass.CASH),
        ("MMDA1", "CASH_EQUIVALENT", AssetClass.CASH),
        ("BTC", "SOMETHING_NEW", AssetClass.OTHER),
    ],
)
def test_each_asset_type_has_its_class_and_its_value(symbol, asset_type, expected):
    held = position(row(symbol, asset_type, longQuantity=3, marketValue=30))
    assert (held.instrument.asset_class, held.market_value) == (expected, 30)


@pytest.mark.parametrize("average", [0, None])
def test_an_unknown_cost_is_not_zero(average):
    assert (
        position(row("KO", longQuantity=3, averagePrice=average, marketValue=30, longOpenProfitLoss=30)).cost_basis
        is None
    )


def test_a_futures_exposure_is_not_counted_as_wealth():
    assert figures(position(row("/ESH27", "FUTURE", longQuantity=1, marketValue=300_000))) == (1, None, None)


def test_rows_of_one_symbol_are_summed_and_empty_ones_dropped():
    lots = [row("KO", longQuantity=quantity, averagePrice=5, marketValue=quantity * 10) for quantity in (3, 0, 4)]
    assert figures(position(*lots, row("PEP", longQuantity=0, marketValue=0))) == (7, 70, 35)


@pytest.mark.parametrize(
    ("balances", "cash"),
    [
        ({"cashBalance": 0, "marginBalance": -400, "liquidationValue": 600}, -400),
        ({"cashBalance": -400, "marginBalance": -400, "liquidationValue": 600}, -400),
        ({"cashBalance": 0, "marginBalance": -400}, -400),
        ({"cashBalance": 50, "shortBalance": 200, "liquidationValue": 1250}, 250),
        ({"cashBalance": 50, "moneyMarketFund": 300, "liquidationValue": 1350}, 350),
        ({"cashBalance": 50, "liquidationValue": 9000}, 50),
        ({"equity": 1000, "marginBalance": 0}, None),
    ],
)
def test_cash_includes_a_loan_once(balances, cash):
    [account] = accounts([reply(row("KO", longQuantity=10, marketValue=1000), **balances)])
    assert (account.cash, account.total_value) == (cash, balances.get("liquidationValue"))


def test_a_reply_that_lost_its_positions_keeps_its_stated_total_and_cash():
    [account] = accounts([reply(cashBalance=50, moneyMarketFund=950, liquidationValue=1000)])
    assert (account.positions, account.cash, account.total_value) == ((), 50, 1000)


@pytest.mark.parametrize("bad", [row("KO"), row("", longQuantity=1), row("KO", longQuantity=float("nan")), "KO"])
def test_an_unreadable_position_hides_its_account_and_does_not_look_like_a_sale(bad):
    assert len(accounts([reply(row("PEP", longQuantity=1), bad), reply()])) == 1
    with pytest.raises(SchwabUnavailable):
        accounts([reply(bad)])


def test_the_real_margin_account_adds_up_to_the_cent(samples):
    document = json.loads((samples / "schwab/api/account_margin_10_options_2025.json").read_text())
    [account] = accounts([document])
    assert len(account.positions) == 10
    assert account.cash + sum(held.market_value for held in account.positions) == Decimal("50946.39")
    for held, given in zip(account.positions, document["securitiesAccount"]["positions"], strict=True):
        profit = given.get("longOpenProfitLoss", given.get("shortOpenProfitLoss"))
        assert float(held.market_value - held.cost_basis) == pytest.approx(profit, abs=0.01)


def test_the_other_real_account_replies_are_read(samples):
    [account] = accounts([json.loads((samples / "schwab/api/account_cash_etf_2026.json").read_text())])
    assert [figures(held) for held in account.positions] == [(100, 17_550, 15_025), (-50, -10_525, -10_500)]
    bare = accounts(json.loads((samples / "schwab/api/accounts_balances_2024.json").read_text()))
    assert [(one.cash, one.total_value) for one in bare] == [(Decimal("12.34"), Decimal("12.34")), (None, None)]
