from datetime import timedelta

import pytest

from shared import clock
from shared.errors import SchwabNotLinked, SchwabUnavailable
from shared.services.schwab import api
from shared.services.schwab.reader import read_accounts
from shared.services.schwab.token import login_status
from tests.standins.server import FAULTS


def ago(**span):
    return clock.now() - timedelta(**span)


def quantities(reading):
    return {account.key: [held.quantity for held in account.positions] for account in reading.accounts}


def test_the_first_read_has_every_account_and_four_years_of_purchases(schwab):
    for days in (1400, 800, 364, 363, 1):
        schwab.trade("KO", 1, 60, at=ago(days=days))
    schwab.trade("KO", 1, 60, at=ago(days=1500))
    schwab.hold("VTI", 2, 300, account="87654321")
    reading = read_accounts({})
    assert quantities(reading) == {"678": [6], "321": [2]}
    assert [(clock.now() - fill.at).days for fill in reading.transactions] == [1400, 800, 364, 363, 1]
    assert reading.transactions_since["678"] < ago(days=1450)


def test_a_quiet_hourly_sync_makes_two_requests_and_one_an_account(schwab):
    for number in ("11111111", "22222222", "33333333"):
        schwab.open_account(number)
    since = dict.fromkeys(read_accounts({}).transactions_since, clock.now())
    clock.travel_to(ago(hours=-1))
    schwab.requests.clear()
    assert len(read_accounts(since).transactions_since) == 3
    assert [request.method for request in schwab.requests] == ["POST", "GET", "GET", "GET", "GET"]


@pytest.mark.parametrize(("offline", "dated"), [(0, 10), (40, 39), (500, 499)])
def test_late_rows_and_long_absences_are_caught_up(schwab, offline, dated):
    schwab.trade("KO", 1, 60, at=ago(days=dated))
    assert len(read_accounts({"678": ago(days=offline)}).transactions) == 1


def test_rows_past_the_silent_cap_are_all_read(schwab):
    for minutes in range(3100):
        schwab.deposit(1, at=ago(minutes=3 * minutes))
    assert len(read_accounts({"678": clock.now()}).transactions) == 3100


def test_history_stops_where_schwab_will_go_no_further(schwab, monkeypatch):
    schwab.trade("KO", 1, 60)
    serve, limit = schwab.answer, f"{ago(days=800):%F}"
    monkeypatch.setattr(schwab, "answer", lambda r: (400, {}) if r.query.get("startDate", "9") < limit else serve(r))
    reading = read_accounts({})
    assert len(reading.transactions) == 1
    assert ago(days=800) < reading.transactions_since["678"] < ago(days=700)


@pytest.mark.parametrize("answer", [(500, {}), (400, {"message": "no"}), (200, {"errors": []}), (200, ["rubbish"])])
def test_one_accounts_unreadable_transactions_spare_the_rest(schwab, answer):
    schwab.trade("KO", 1, 60, account="12345678")
    schwab.trade("PEP", 2, 60, account="87654321")
    schwab.overrides[f"{schwab.hash_of('12345678')}/transactions"] = answer
    reading = read_accounts({})
    assert quantities(reading) == {"678": [1], "321": [2]}
    assert list(reading.transactions_since) == [fill.account for fill in reading.transactions] == ["321"]


def test_hashes_are_fetched_again_for_a_new_account_or_when_one_is_refused(schwab):
    schwab.open_account()
    read_accounts({})
    schwab.hash_salt = "another app"
    assert list(read_accounts({}).transactions_since) == ["678"]
    schwab.open_account("87654321")
    assert list(read_accounts({}).transactions_since) == ["678", "321"]


def test_accounts_that_end_alike_stay_apart_and_keep_their_keys(schwab, home):
    schwab.hold("KO", 1, 60, account="99999678")
    read_accounts({})
    schwab.hold("KO", 2, 60, account="11111678")
    both = quantities(read_accounts({"678": clock.now()}))
    assert both["678"] == [1]
    assert [key[-3:] for key in both] == ["678", "678"]
    since = dict.fromkeys(both, clock.now())
    schwab.glitches["99999678"] = "missing"
    assert "678" not in quantities(read_accounts(since))
    schwab.glitches.clear()
    (home / "schwab-accounts.json").unlink()  # as after restoring a backup on another machine
    assert quantities(read_accounts(since)) == both


def test_a_reply_with_no_positions_is_passed_on_with_its_total(schwab):
    schwab.hold("KO", 10, 60)
    schwab.glitches["12345678"] = "empty"
    [account] = read_accounts({}).accounts
    assert (account.positions, account.cash, account.total_value) == ((), 10_000, 10_600)


@pytest.mark.parametrize(
    "answer", [(404, "Not Found"), (429, {"errors": []}), (401, {}), (200, []), (200, {}), (302, "")]
)
def test_a_bad_answer_is_an_outage_and_not_an_expiry(schwab, answer):
    schwab.overrides["/accounts"] = answer
    with pytest.raises(SchwabUnavailable):
        read_accounts({})
    assert not login_status().expired


@pytest.mark.parametrize("fault", FAULTS)
def test_a_misbehaving_server_is_an_outage(schwab, monkeypatch, fault):
    monkeypatch.setattr(api, "READING_SECONDS", 0.4)
    schwab.open_account()
    schwab.fault = fault
    with pytest.raises(SchwabUnavailable):
        read_accounts({})


@pytest.mark.parametrize("content", [None, "", '{"creation_timestamp": 1, "token": {"errors": []}}'])
def test_without_a_usable_token_the_next_step_is_to_log_in(schwab, home, content):
    token = home / "schwab-token.json"
    token.unlink() if content is None else token.write_text(content)
    with pytest.raises(SchwabNotLinked, match="auth login"):
        read_accounts({})
    assert not login_status().linked
    assert schwab.requests == []
