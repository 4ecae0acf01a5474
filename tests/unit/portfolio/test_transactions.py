from dataclasses import replace
from datetime import timedelta

from shared.portfolio.changes import ChangeKind
from shared.portfolio.reading import Activity
from tests.support.statements import START, Watcher, account, held, row


def ko(quantity, **details):
    return account(held("KO", quantity, 50, quantity * 50), **details)


def fills(watcher):
    return [(leg.account, leg.quantity, leg.fill_price) for change in watcher.changes for leg in change.legs]


def test_partial_fills_are_merged_at_their_average_price():
    watcher = Watcher(ko(100))
    watcher.sync(ko(140), rows=[watcher.row("KO", 10, 47), watcher.row("KO", 30, 51)])
    assert fills(watcher) == [("…678", 40, 50)]


def test_a_trade_with_no_transaction_is_reported_at_once_with_no_price_and_never_again():
    watcher = Watcher(ko(100))
    late = watcher.row("KO", 40, 49)
    assert watcher.sync(ko(140)) == ["KO increased 100 140 flagged"]
    assert fills(watcher) == [("…678", 40, None)]
    assert watcher.sync(ko(140), rows=[late]) == []
    assert watcher.sync(ko(180)) == ["KO increased 140 180 flagged"]
    assert fills(watcher) == [("…678", 40, None)]


def test_an_early_transaction_waits_for_its_position():
    watcher = Watcher(ko(100))
    assert watcher.sync(ko(100), rows=[watcher.row("KO", 40, 49)]) == []
    assert watcher.sync(ko(140)) == ["KO increased 100 140 flagged"]
    assert fills(watcher) == [("…678", 40, 49)]


def test_a_withdrawn_transaction_lends_its_price_to_nothing():
    watcher = Watcher(ko(100))
    watcher.sync(ko(100), rows=[watcher.row("KO", 40, 49)])
    watcher.listed.clear()
    watcher.sync(ko(140))
    assert fills(watcher) == [("…678", 40, None)]


def test_a_round_trip_is_one_change_even_if_its_rows_are_issued_again():
    watcher = Watcher(ko(100))
    trip = [watcher.row("TSLA", 10, 200), watcher.row("TSLA", -10, 210)]
    assert watcher.sync(ko(100), rows=trip) == ["TSLA round_trip 0 0 flagged"]
    assert fills(watcher) == [("…678", -10, 210), ("…678", 10, 200)]
    watcher.listed.clear()
    assert watcher.sync(ko(100), rows=[replace(each, key=f"new {each.key}") for each in trip]) == []


def test_selling_in_one_account_to_buy_in_another_shows_both_legs():
    watcher = Watcher(ko(100, nickname="Joint"), account(key="999", nickname="Roth"))
    rows = [watcher.row("KO", -100, 50), watcher.row("KO", 100, 51, account="999")]
    assert watcher.sync(account(), ko(100, key="999"), rows=rows) == ["KO round_trip 100 100 flagged"]
    assert fills(watcher) == [("Joint", -100, 50), ("Roth", 100, 51)]


def test_history_at_the_baseline_is_not_news():
    earlier = START - timedelta(days=3)
    watcher = Watcher(ko(100), rows=[row("KO", 40, 30, at=earlier), row("KO", -40, 31, at=earlier)])
    assert watcher.sync(ko(140)) == ["KO increased 100 140 flagged"]
    assert fills(watcher) == [("…678", 40, None)]


def test_a_late_reinvestment_is_corrected_and_stops_counting():
    watcher = Watcher(ko(100))
    late = watcher.row("KO", 4, 50, Activity.REINVESTMENT)
    watcher.sync(ko(104))
    assert watcher.sync(ko(104), rows=[late]) == []
    assert [correction.kind for correction in watcher.result.corrections] == [ChangeKind.REINVESTMENT]
    assert watcher.sync(ko(106)) == ["KO increased 104 106"]


def live(quantity, price, cash=5000):
    """An account whose other holding moves with the market."""
    return account(held("KO", quantity, 50, quantity * 30), held("VTI", 10, price, 1000), cash=cash)


def at_a_thorough_broker():
    watcher = Watcher(live(100, 200), rows=[row("KO", 100, 30, at=START - timedelta(days=90))])
    watcher.sync(live(100, 201))
    return watcher


def test_where_balances_are_current_a_sale_that_brought_cash_is_reported_at_once():
    assert at_a_thorough_broker().sync(live(60, 202, cash=7010)) == ["KO reduced 100 60 flagged"]


def test_where_balances_are_current_shares_that_left_for_nothing_wait_for_their_transaction():
    watcher = at_a_thorough_broker()
    late = watcher.row("KO", -40, activity=Activity.TRANSFER)
    assert watcher.sync(live(60, 202)) == []
    assert watcher.sync(live(60, 203), rows=[late]) == ["KO transfer 100 60"]


def test_what_stays_unexplained_is_said_to_be_and_becomes_a_trade_if_one_is_listed():
    watcher = at_a_thorough_broker()
    late = watcher.row("KO", -40, 50)
    watcher.sync(live(60, 202))
    assert watcher.sync(live(60, 203), hours=72) == ["KO unexplained 100 60"]
    assert watcher.sync(live(60, 204), rows=[late]) == ["KO reduced 100 60 flagged"]


def test_a_broker_that_moves_no_cash_for_a_listed_trade_is_not_waited_for():
    watcher = at_a_thorough_broker()
    watcher.sync(live(90, 202), rows=[watcher.row("KO", -10, 50)])
    assert watcher.sync(live(60, 203)) == ["KO reduced 90 60 flagged"]


def test_a_sale_found_after_weeks_offline_need_not_be_at_the_last_price():
    assert at_a_thorough_broker().sync(live(60, 230, cash=7300), hours=21 * 24) == ["KO reduced 100 60 flagged"]


def test_both_sides_of_a_transfer_are_recorded_together_so_the_position_never_seems_gone():
    watcher = at_a_thorough_broker()
    watcher.sync(live(100, 202), account(key="999"))
    rows = [
        watcher.row("KO", -100, activity=Activity.TRANSFER),
        watcher.row("KO", 100, activity=Activity.TRANSFER, account="999"),
    ]
    assert watcher.sync(live(0, 203), account(key="999"), rows=rows) == []
    assert watcher.sync(live(0, 204), account(held("KO", 100, 50, 3000), key="999")) == ["KO transfer 100 100"]
