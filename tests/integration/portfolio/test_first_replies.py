"""The sync right after the baseline, with no price moved: all that a new install has over a weekend."""

import pytest

from tests.support.brokerage import shapes

HELD = {"NVDA": 100, "KO": 40, "VTI": 10}
ACCOUNTS = "/v1/accounts"


@pytest.fixture(autouse=True)
def baseline(pm, schwab):
    schwab.open_account("12345678", cash=2000)
    schwab.open_account("55555999", cash=500)
    for symbol, quantity in HELD.items():
        schwab.hold(symbol, quantity, 100)
    assert pm("portfolio", "sync", "--json").json["baseline"]


def changes(pm):
    return {(each["symbol"], each["kind"], each["flagged"]) for each in pm("portfolio", "changes", "--json").json}


def figures(pm):
    shown = pm("portfolio", "show", "--json").json
    return shown["total_value"], shown["cash"], {each["symbol"]: each["quantity"] for each in shown["positions"]}


def zeroed(account):
    return account | {"currentBalances": dict.fromkeys(account["currentBalances"], 0)}


def with_no_shares_of_the_last(account):
    *others, last = account["positions"]
    return account | {"positions": [*others, last | {"longQuantity": 0}]}


SPOILED = {
    "one position missing": lambda one, other: [one | {"positions": one["positions"][:-1]}, other],
    "positions absent": lambda one, other: [{name: one[name] for name in one.keys() - {"positions"}}, other],
    "positions empty": lambda one, other: [one | {"positions": []}, other],
    "balances zero": lambda one, other: [zeroed(one), zeroed(other)],
    "balances zero and no positions": lambda one, other: [zeroed(one) | {"positions": []}, zeroed(other)],
    "an account missing": lambda one, other: [other],
    "no accounts": lambda one, other: [],
    "a quantity zero while its value stands": lambda one, other: [with_no_shares_of_the_last(one), other],
}


@pytest.mark.parametrize("fault", SPOILED)
def test_a_faulty_reply_changes_nothing_and_neither_does_the_recovery(pm, schwab, fault):
    before = figures(pm)
    sound = (shapes.account(schwab.books, number)["securitiesAccount"] for number in schwab.books.accounts)
    schwab.overrides[ACCOUNTS] = (200, [{"securitiesAccount": each} for each in SPOILED[fault](*sound)])
    assert (pm("portfolio", "sync").code == 0) == (fault != "no accounts")
    assert (changes(pm), figures(pm)) == (set(), before)
    del schwab.overrides[ACCOUNTS]
    recovery = pm("portfolio", "sync", "--json")
    assert (recovery.json["changes"], recovery.err.strip(), figures(pm)) == (0, "", before)


@pytest.mark.parametrize("sold", [["KO"], list(HELD)])
def test_a_sale_that_only_the_cash_shows_is_reported_at_once(pm, schwab, sold):
    for symbol in sold:
        schwab.trade(symbol, -HELD[symbol], 100, listed=False)
    pm("portfolio", "sync")
    assert changes(pm) == {(symbol, "closed", True) for symbol in sold}


def test_a_close_where_only_the_total_dropped_is_reported(pm, schwab):
    schwab.hold("KO", 0, 100)
    pm("portfolio", "sync")
    assert changes(pm) == {("KO", "closed", True)}
