"""Events that look like trades until their transactions come."""

import pytest

from tests.support.brokerage.books import Holding


@pytest.fixture
def holder(me):
    me.watches("KO", "price < 45")
    me.sync(days=2)
    return me


def kinds(me):
    return {each["symbol"]: each["kind"] for each in me.pm("portfolio", "changes", "--json").json}


def floor(me, symbol):
    return float(me.shown(symbol)["conditions"][0]["trigger_price"])


def restate_cost(schwab, symbol, cost):
    """The cost is what gives an event away."""
    for account in schwab.books.accounts.values():
        for security, holding in account.holdings.items():
            if security.symbol == symbol:
                account.holdings[security] = Holding(holding.quantity, holding.quantity * cost)


def test_a_thesis_survives_a_rename_that_was_taken_for_a_close_and_an_open(holder, schwab):
    rows = schwab.rename("KO", "COKE", listed=False)
    restate_cost(schwab, "COKE", 30)
    holder.sync()
    assert set(holder.owed()) == {("KO", "outcome"), ("COKE", "thesis")}
    schwab.list_transactions(rows)
    assert "Corrijo" in holder.sync()
    assert (holder.owed(), holder.shown("COKE")["status"], floor(holder, "COKE")) == ([], "open", 45)
    assert holder.shown("KO") == holder.shown("COKE")
    assert holder.sync(days=4) == ""


def test_the_two_sides_of_a_rename_may_be_listed_a_sync_apart(holder, schwab):
    rows = schwab.rename("KO", "COKE", listed=False)
    restate_cost(schwab, "COKE", 30)
    holder.sync()
    for row in rows:
        schwab.list_transactions([row])
        holder.sync()
    assert (holder.owed(), holder.shown("COKE")["status"], floor(holder, "COKE")) == ([], "open", 45)


def test_a_merger_known_late_asks_no_outcome_of_a_holding_without_a_thesis(newcomer, schwab):
    newcomer.sync()
    rows = schwab.merge("KO", "PEP", 2, listed=False)
    restate_cost(schwab, "PEP", 10)
    newcomer.sync()
    assert ("KO", "outcome") in newcomer.owed()
    schwab.list_transactions(rows)
    newcomer.sync()
    assert kinds(newcomer) == {"KO": "merger", "PEP": "merger"}
    assert ("KO", "outcome") not in newcomer.owed()
    assert "Quedó sin anotar" not in newcomer.sync(days=4)


def test_a_thesis_survives_a_transfer_that_arrives_a_sync_after_it_left(holder, schwab):
    roth = schwab.open_account("55555999", cash=0)
    holder.sync()
    rows = schwab.transfer("KO", 300, "12345678", roth, listed=False)
    schwab.hold("KO", 0, 50, account=roth)
    holder.sync()
    schwab.hold("KO", 300, 50, account=roth)
    holder.sync()
    assert holder.owed() == [("KO", "outcome"), ("KO", "thesis")]
    schwab.list_transactions(rows)
    holder.sync()
    assert (holder.owed(), holder.shown("KO")["status"], floor(holder, "KO")) == ([], "open", 45)


def test_a_split_taken_for_a_purchase_in_two_accounts_rescales_the_levels_once(holder, schwab):
    schwab.hold("KO", 100, 50, account="55555999")
    holder.sync(days=2)
    rows = schwab.split("KO", 3, 2, listed=False)
    restate_cost(schwab, "KO", 50)
    holder.sync()
    assert (kinds(holder), floor(holder, "KO")) == ({"KO": "increased"}, 45)
    schwab.list_transactions(rows)
    assert "split 3 por 2" in holder.sync()
    holder.sync()
    assert (kinds(holder), floor(holder, "KO")) == ({"KO": "split"}, 30)
