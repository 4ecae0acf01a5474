from decimal import Decimal

import pytest

from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Activity, Source
from tests.support.statements import Watcher, account, held

CALL = "KO    260302C00050000"


def one(*details, **options):
    return account(held(*details), **options)


@pytest.mark.parametrize("source", list(Source))
@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ((100, 1200, 50_000), (1000, 123, 50_000), "split 100 1000"),
        ((100, 90), (150, 61), "split 100 150"),
        ((39, 10, 780), (7, 50, 700), "split 39 7"),
        ((100, 100, 8000), (200, 100, 18_000), "increased 100 200 flagged"),
        ((100, 100, 8000), (200, 50, 13_000), "increased 100 200 flagged"),
        ((100, 100), (200, 100), "increased 100 200 flagged"),
        ((100, 100), (130, 100), "increased 100 130 flagged"),
        ((100, 100, 8000), (130, 100, 8000), "increased 100 130 flagged"),
        ((100, 100, 8000), (50, 100, 4000), "reduced 100 50 flagged"),
        ((100, 100, 8000), (137, 73, 8000), "unexplained 100 137"),
    ],
)
def test_with_no_transaction_cost_and_value_tell_a_split_from_a_trade(source, before, after, expected):
    assert Watcher(one("X", *before), source=source).sync(one("X", *after)) == [f"X {expected}"]


def test_a_split_and_a_purchase_between_two_exports_are_told_apart():
    watcher = Watcher(one("X", 100, 1000, 50_000), source=Source.EXPORT)
    assert watcher.sync(one("X", 1200, 102, 70_300)) == ["X split 100 1000", "X increased 1000 1200 flagged"]


def test_a_reverse_split_whose_old_leg_is_a_cusip_has_its_true_ratio():
    watcher = Watcher(one("SQQQ", 39, 10, 780))
    rows = [watcher.row("74347G432", -39, activity=Activity.SPLIT), watcher.row("SQQQ", 7, activity=Activity.SPLIT)]
    assert watcher.sync(one("SQQQ", 7, 51, 780), rows=rows) == ["SQQQ split 39 7"]
    assert watcher.changes[0].split_ratio == Decimal("0.2")


def test_a_purchase_before_a_split_is_told_in_the_new_shares():
    watcher = Watcher(one("X", 100, 1000, 50_000))
    rows = [watcher.row("X", 20, 1000), watcher.row("X", 1080, activity=Activity.SPLIT)]
    assert watcher.sync(one("X", 1200, 100, 70_000), rows=rows) == ["X split 100 1000", "X increased 1000 1200 flagged"]
    assert watcher.changes[1].legs[0].fill_price == 100


def test_a_split_that_reaches_accounts_in_different_files_gives_its_ratio_once():
    watcher = Watcher(one("X", 10, 400), one("X", 5, 400, key="999"), source=Source.EXPORT)
    assert watcher.sync(one("X", 40, 100)) == ["X split 15 45"]
    assert (watcher.changes[0].split_ratio, watcher.changes[0].repeat) == (4, False)
    assert watcher.sync(one("X", 20, 100, key="999")) == ["X split 45 60"]
    assert (watcher.changes[0].split_ratio, watcher.changes[0].repeat) == (None, True)


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (("NEW", 100, 51, 3000), ["NEW renamed 100 100"]),
        (("NEW", 40, 126, 3000), ["NEW merger 0 40"]),
        (("NEW", 100, 50, 5000), ["NEW opened 0 100 flagged", "OLD closed 100 0 flagged"]),
    ],
)
def test_cost_carried_to_another_symbol_is_no_trade(after, expected):
    watcher = Watcher(one("OLD", 100, 50, 3000))
    assert watcher.sync(one(*after)) == expected
    assert watcher.changes[0].former_symbol == (None if len(expected) > 1 else "OLD")


def test_a_spin_off_names_its_parent_whose_cost_may_fall_days_later():
    watcher = Watcher(one("GE", 100, 50, 3000))
    together = account(held("GE", 100, 40, 2400), held("GEV", 25, 40, 600))
    assert watcher.sync(together) == ["GEV spin_off 0 25"]
    assert watcher.changes[0].former_symbol == "GE"

    watcher = Watcher(one("GE", 100, 50, 3000))
    rows = [watcher.row("GEV", 25, activity=Activity.SPIN_OFF)]
    assert watcher.sync(account(held("GE", 100, 40, 3000), held("GEV", 25, 40)), rows=rows) == ["GEV spin_off 0 25"]
    assert watcher.sync(together, hours=48) == []


def test_shares_that_move_between_accounts_with_their_cost_are_a_transfer():
    watcher = Watcher(one("KO", 100, 50, 3000), account(key="999"))
    assert watcher.sync(account(), one("KO", 100, 50, 3000, key="999")) == ["KO transfer 100 100"]


@pytest.mark.parametrize(("hours", "expected"), [(1, "closed -1 0 flagged"), (24, "expired -1 0")])
def test_an_option_that_is_gone_expired_only_if_its_time_has_come(hours, expected):
    stock = held("KO", 300, 49, 9000)
    assert Watcher(account(stock, held(CALL, -1, 5, -120))).sync(account(stock), hours=hours) == [f"{CALL} {expected}"]


@pytest.mark.parametrize("is_listed", [True, False])
def test_neither_leg_of_an_assignment_is_a_trade(is_listed):
    watcher = Watcher(account(held("KO", 300, 55, 9000), held(CALL, -1, 500, -120), cash=0))
    rows = [watcher.row(CALL, 1, activity=Activity.ASSIGNMENT), watcher.row("KO", -100, 50)] * is_listed
    after = one("KO", 200, 55, 6000, cash=5000)
    assert watcher.sync(after, rows=rows, hours=24) == ["KO assigned 300 200", f"{CALL} assigned -1 0"]


def test_a_bond_that_is_gone_on_its_date_matured():
    bond = held("037833AB1", 10_000, 1, 9900, AssetClass.BOND, "ACME CORP 4.5% DUE 03/03/26")
    assert Watcher(account(bond, cash=0)).sync(account(cash=10_000), hours=24) == ["037833AB1 matured 10000 0"]
