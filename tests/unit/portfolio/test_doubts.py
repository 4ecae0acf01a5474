import pytest

from shared.portfolio.reading import Activity, Source
from tests.support.statements import Watcher, account, held

A, B, C = (held(symbol, 100, 100, 8000) for symbol in "ABC")
WHOLE = account(A, B, C, cash=1000)


@pytest.mark.parametrize(
    ("reply", "suspicion"),
    [
        (account(cash=1000, total=31_000), "incomplete"),
        (account(cash=1000), "incomplete"),
        (account(A, cash=1000, total=31_000), "incomplete"),
        (account(A, B, cash=1000, total=31_000), "incomplete"),
        (account(A, B, cash=1000, total=31_040), "incomplete"),
        (account(cash=0), "zeroed"),
        (account(A, B, C, cash=0, total=0), "zeroed"),
        (account(key="999"), "missing"),
    ],
)
def test_a_glitch_changes_nothing_and_neither_does_its_end(reply, suspicion):
    watcher = Watcher(WHOLE, account(key="999"))
    assert watcher.sync(*{make(watcher.now).key: make for make in (account(key="999"), reply)}.values()) == []
    assert [doubt.suspicion for doubt in watcher.result.doubts] == [suspicion]
    assert [watcher.quantity(symbol) for symbol in "ABC"] == [100, 100, 100]
    assert watcher.sync(WHOLE, account(key="999")) == []
    assert watcher.result.doubts == []


def test_a_total_that_never_added_up_does_not_keep_a_closed_position_alive():
    watcher = Watcher(account(A, B, C, cash=1000, total=50_000))
    assert watcher.sync(account(A, B, cash=1000, total=50_000)) == ["C closed 100 0 flagged"]


def test_a_sale_of_everything_gets_through_on_its_cash():
    assert Watcher(WHOLE).sync(account(cash=31_000)) == [f"{symbol} closed 100 0 flagged" for symbol in "ABC"]


def test_an_account_drained_to_zero_gets_through_on_its_transactions():
    watcher = Watcher(WHOLE)
    rows = [watcher.row(symbol, -100, 100) for symbol in "ABC"]
    rows.append(watcher.row(None, 0, activity=Activity.CASH, amount=-31_000))
    assert watcher.sync(account(cash=0), rows=rows) == [f"{symbol} closed 100 0 flagged" for symbol in "ABC"]


def test_a_real_trade_in_a_partial_reply_still_gets_through():
    reply = account(held("A", 110, 100, 9000), cash=0, total=31_000)
    assert Watcher(WHOLE).sync(reply) == ["A increased 100 110 flagged"]


def test_a_doubt_is_told_after_hours_and_given_up_after_a_week():
    watcher, empty = Watcher(WHOLE), account(cash=1000)
    watcher.sync(empty)
    assert not watcher.result.doubts[0].lasting
    watcher.sync(empty, hours=6)
    assert watcher.result.doubts[0].lasting
    assert watcher.sync(empty, hours=7 * 24) == [f"{symbol} unexplained 100 0" for symbol in "ABC"]


@pytest.mark.parametrize(
    "first", [account(cash=1000, total=31_000), account(A, cash=1000, total=31_000), account(cash=0)]
)
def test_a_glitch_at_the_baseline_does_not_become_a_buying_spree(first):
    watcher = Watcher(first)
    assert watcher.sync(WHOLE) == []
    assert watcher.quantity("C") == 100


def test_a_newly_linked_account_is_a_baseline():
    watcher = Watcher(WHOLE)
    assert watcher.sync(WHOLE, account(A, held("D", 5, 10), key="999", nickname="Roth")) == []
    assert (watcher.result.new_accounts, watcher.quantity("A")) == (["Roth"], 200)


def test_an_export_is_believed_whatever_its_total_says():
    watcher = Watcher(WHOLE, source=Source.EXPORT)
    assert watcher.sync(account(A, cash=1000, total=31_000)) == ["B closed 100 0 flagged", "C closed 100 0 flagged"]
    assert watcher.state.portfolio.total_value == 11_000


def test_a_reading_overtaken_by_a_later_one_changes_nothing():
    watcher = Watcher(WHOLE)
    overtaken = watcher.reading(WHOLE)
    watcher.sync(account(A, B, cash=11_000))
    assert watcher.take(overtaken).changes == []
    assert watcher.quantity("C") == 0
