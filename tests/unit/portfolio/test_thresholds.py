from decimal import Decimal

import pytest

from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity
from tests.support.statements import Watcher, account, held


def nvda(quantity, price=100, cost=None, **details):
    return account(held("NVDA", quantity, price, quantity * price if cost is None else cost), **details)


def test_the_first_reading_is_a_baseline_and_a_price_move_is_no_change():
    watcher = Watcher(nvda(100))
    assert watcher.result.baseline and not watcher.changes
    assert watcher.sync(nvda(100, 140, cost=10_000)) == []
    assert not watcher.result.baseline


def test_three_adds_of_two_percent_are_flagged_on_the_third_with_all_their_fills():
    watcher = Watcher(nvda(100))
    assert watcher.sync(nvda(102), rows=[watcher.row("NVDA", 2, 99)]) == ["NVDA increased 100 102"]
    assert watcher.sync(nvda(104), rows=[watcher.row("NVDA", 2, 100)]) == ["NVDA increased 102 104"]
    assert watcher.sync(nvda(106), rows=[watcher.row("NVDA", 2, 104)]) == ["NVDA increased 100 106 flagged"]
    assert [(leg.quantity, leg.fill_price) for leg in watcher.changes[0].legs] == [(6, 101)]
    assert watcher.sync(nvda(108)) == ["NVDA increased 106 108"]


@pytest.mark.parametrize(
    ("quantity", "expected"),
    [(105, "increased 100 105"), (94, "reduced 100 94 flagged"), (-20, "reversed 100 -20 flagged")],
)
def test_a_change_must_exceed_the_threshold(quantity, expected):
    assert Watcher(nvda(100)).sync(nvda(quantity)) == [f"NVDA {expected}"]


def test_a_small_share_of_a_large_position_is_flagged_by_its_worth():
    assert Watcher(nvda(1000, cash=0)).sync(nvda(1020, cash=0)) == ["NVDA increased 1000 1020 flagged"]


def test_a_small_add_far_above_cost_is_flagged_by_the_average_cost():
    assert Watcher(nvda(100, cost=1000)).sync(nvda(101, cost=1100)) == ["NVDA increased 100 101 flagged"]


def test_cost_that_moves_alone_accumulates_and_is_not_called_a_trade():
    watcher = Watcher(nvda(100))
    assert watcher.sync(nvda(100, cost=10_150)) == []
    assert watcher.sync(nvda(100, cost=10_300)) == ["NVDA cost_changed 100 100 flagged"]
    assert (round(watcher.changes[0].unit_cost_before, 6), watcher.changes[0].unit_cost_after) == (100, 103)


def test_a_cost_that_becomes_known_has_not_changed():
    assert Watcher(account(held("NVDA", 100, 100))).sync(nvda(100)) == []


def test_a_reinvestment_counts_toward_neither_quantity_nor_cost():
    watcher = Watcher(nvda(100, cost=1000))
    reinvested = watcher.row("NVDA", 4, 100, Activity.REINVESTMENT)
    assert watcher.sync(nvda(104, cost=1400), rows=[reinvested]) == ["NVDA reinvestment 100 104"]
    assert watcher.sync(nvda(102, cost=1373)) == ["NVDA reduced 104 102"]


def test_small_trades_keep_their_weight_across_a_split():
    watcher = Watcher(nvda(100))
    watcher.sync(nvda(104))
    assert watcher.sync(nvda(1040, 10)) == ["NVDA split 104 1040"]
    assert watcher.sync(nvda(1060, 10)) == ["NVDA increased 1000 1060 flagged"]


def test_covering_part_of_a_short_reduces_it():
    assert Watcher(nvda(-100)).sync(nvda(-50)) == ["NVDA reduced -100 -50 flagged"]


def test_money_funds_are_cash_and_bills_are_a_reserve():
    bill = held("912797SK4", 6000, "0.99", kind=AssetClass.BOND)
    watcher = Watcher(account(held("SWVXX", 9000, 1, kind=AssetClass.MUTUAL_FUND), cash=0))
    moved = account(held("SWVXX", 3060, 1, kind=AssetClass.MUTUAL_FUND), bill, cash=0)
    assert watcher.sync(moved) == ["912797SK4 reserve 0 6000"]
    assert (watcher.state.portfolio.cash, watcher.state.portfolio.total_value) == (Decimal(3060), Decimal(9000))
