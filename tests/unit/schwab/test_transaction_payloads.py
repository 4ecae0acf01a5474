import itertools
import json
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from shared.portfolio.reading import Activity
from shared.services.schwab.payloads import Row, readable
from shared.services.schwab.transactions import transactions_of

IDS = itertools.count(1)
DELIVERY = "RECEIVE_AND_DELIVER"
FEE = {"instrument": {"assetType": "CURRENCY", "symbol": "CURRENCY_USD"}, "amount": 0.65, "cost": -0.65}
OPTION = "KO    270115P00060000"


def leg(symbol, amount, asset_type="EQUITY", name=None, **fields):
    return {"instrument": {"symbol": symbol, "assetType": asset_type, "description": name}, "amount": amount, **fields}


def row(kind, text, *items, net=0, time="2027-01-04T15:00:00+0000", **fields):
    known = {"activityId": next(IDS), "time": time, "type": kind, "status": "VALID", "description": text}
    return known | {"netAmount": net, "transferItems": items} | fields


def read(*rows):
    return transactions_of(readable(Row, rows), "678")


def activities(*rows):
    return [transaction.activity for transaction in read(*rows)]


def test_a_fill_is_its_security_leg_with_the_cash_after_fees():
    [fill] = read(
        row("TRADE", None, FEE, leg("KO", 10.0, price=60.5, cost=-605), net=-605.65, orderId=7, activityId=42)
    )
    assert (fill.key, fill.account, fill.at) == ("42", "678", datetime(2027, 1, 4, 15, tzinfo=UTC))
    assert (fill.activity, fill.instrument.symbol, fill.quantity) == (Activity.TRADE, "KO", 10)
    assert (fill.price, fill.amount) == (Decimal("60.5"), Decimal("-605.65"))


@pytest.mark.parametrize(
    ("kind", "text", "item", "net", "expected"),
    [
        ("TRADE", "Dividend Reinvest", leg("KO", 0.2), -12, Activity.REINVESTMENT),
        ("TRADE", "Sell Trade", leg("KO", -2), 120, Activity.TRADE),
        ("TRADE", "ENERGY TRANSFER LP", leg("ET", 2), -30, Activity.TRADE),
        ("TRADE", "Option Assignment", leg("KO", 100), -6000, Activity.TRADE),
        ("TRADE", "THE MERGER FUND", leg("MERFX", 5, "MUTUAL_FUND"), -80, Activity.TRADE),
        ("TRADE", "System transfer", leg("KO", 2, cost=-120, price=60), 0, Activity.TRANSFER),
        (DELIVERY, "Removed due to Expiration PUT", leg(OPTION, 1, "OPTION"), 0, Activity.EXPIRY),
        (DELIVERY, "Removed due to Assignment PUT", leg(OPTION, 1, "OPTION"), 0, Activity.ASSIGNMENT),
        (DELIVERY, "Removed due to Exercise PUT", leg(OPTION, -1, "OPTION"), 0, Activity.ASSIGNMENT),
        (DELIVERY, "KO FORWARD SPLIT WITH STOCK SPLIT SHARES", leg("KO", 90), 0, Activity.SPLIT),
        (DELIVERY, "NEWCO SPIN-OFF", leg("NEW", 9), 0, Activity.SPIN_OFF),
        (DELIVERY, "OLDCO XXXMANDATORY MERGER EFF", leg("OLD", -9), 900, Activity.MERGER),
        (DELIVERY, "Transfer of Security or Option In", leg("KO", 9), 0, Activity.TRANSFER),
        (DELIVERY, "ENERGY TRANSFER LP", leg("ET", 9, name="ENERGY TRANSFER LP"), 0, Activity.OTHER),
        (DELIVERY, "ACME **CALLED**", leg("037833AB1", -5, "FIXED_INCOME"), 5000, Activity.MATURITY),
        (DELIVERY, None, leg("912797AB1", -5, "FIXED_INCOME", "T BILL DUE 01/04/27"), 5000, Activity.MATURITY),
        ("TRADE", None, leg("912797AB1", -5, "FIXED_INCOME", "T BILL DUE 03/04/27"), 4950, Activity.TRADE),
        ("JOURNAL", None, leg("KO", -9), 0, Activity.TRANSFER),
        ("WIRE_IN", "Wire from A PERSON", FEE, 500, Activity.CASH),
    ],
)
def test_each_event_is_named_for_what_it_is(kind, text, item, net, expected):
    assert activities(row(kind, text, item, net=net)) == [expected]


def test_a_dividend_names_its_payer_and_moves_no_shares():
    [dividend] = read(row("DIVIDEND_OR_INTEREST", "Ordinary Dividend~BND", FEE, net=12.5))
    assert (dividend.instrument.symbol, dividend.quantity, dividend.amount) == ("BND", 0, Decimal("12.5"))


@pytest.mark.parametrize("units", [5, 5000])
def test_a_bond_trade_counts_face_dollars(units):
    [fill] = read(row("TRADE", None, leg("037833AB1", units, "FIXED_INCOME", price=99, cost=-4950), net=-4950))
    assert (fill.quantity, fill.price) == (5000, 99)


@pytest.mark.parametrize(
    ("text", "arriving", "expected"),
    [
        ("XXXREVERSE SPLIT EFF", leg("OLD", 7), Activity.SPLIT),
        ("XXXMANDATORY MERGER EFF", leg("NEW", 7), Activity.MERGER),
        ("XXXNAME CHANGE", leg("NEW", 39), Activity.RENAME),
        ("", leg("NEW", 39), Activity.RENAME),
        ("", leg("OLD", 39), Activity.TRANSFER),
        ("", leg("NEW", 7), Activity.OTHER),
    ],
)
def test_the_new_leg_takes_its_name_from_the_old_one(text, arriving, expected):
    assert (
        activities(row(DELIVERY, "NEWCO", arriving), row(DELIVERY, f"OLDCO {text}", leg("OLD", -39))) == [expected] * 2
    )


def test_a_delivery_at_another_time_is_not_part_of_a_merger():
    later = row(DELIVERY, "NEWCO", leg("NEW", 7), time="2027-01-04T16:00:00+0000")
    assert activities(later, row(DELIVERY, "XXXMANDATORY MERGER", leg("OLD", -39))) == [Activity.MERGER, Activity.OTHER]


def test_two_legs_of_one_row_have_keys_of_their_own():
    legs = read(row(DELIVERY, "XXXMANDATORY MERGER", leg("OLD", -39), leg("NEW", 7), activityId=5))
    assert [(one.key, one.activity) for one in legs] == [("5", Activity.MERGER), ("5:1", Activity.MERGER)]


def test_rows_that_are_repeated_not_valid_unreadable_or_only_bookkeeping_are_left_out():
    good = row("TRADE", None, leg("KO", 1), net=-60)
    others = [row("TRADE", None, leg("KO", 1), status=status) for status in ("PENDING", "INVALID", "UNKNOWN")]
    assert len(read(good, good, *others, {"time": "soon"}, row("SMA_ADJUSTMENT", None, FEE, net=900))) == 1


def test_the_real_transaction_lists_are_read(samples):
    drip = json.loads((samples / "schwab/api/transactions_122_drip_2024.json").read_text())
    # Their owner scrubbed every id to the same one.
    counts = Counter(activities(*(given | {"activityId": index} for index, given in enumerate(drip))))
    trades = sum(given["type"] == "TRADE" for given in drip)
    assert counts == {Activity.REINVESTMENT: 14, Activity.TRADE: trades - 14, Activity.CASH: 122 - trades}
    options = json.loads((samples / "schwab/api/transactions_options_futures_2025.json").read_text())
    fills = read(*options)
    assert [fill.activity for fill in fills] == [Activity.TRADE] * len(options)
    assert "/ESH25_P5050:XCME" in {fill.instrument.symbol for fill in fills}
