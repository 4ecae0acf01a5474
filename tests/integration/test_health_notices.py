from datetime import timedelta

import pytest

from shared import clock
from shared.flows import health
from tests.standins.gateway import GROUP, OWNER
from tests.standins.server import StandIn


@pytest.fixture(autouse=True)
def synced(pm, schwab, gateway):
    schwab.open_account()
    pm("prefs", "set", "language", "en")
    assert pm("portfolio", "sync").code == 0
    gateway.messages.clear()


def hourly(pm, syncs):
    for _ in range(syncs):
        clock.travel_to(clock.now() + timedelta(hours=1))
        result = pm("portfolio", "sync")
    return result


def told_owner(gateway):
    return [sent.text for sent in gateway.messages if sent.chat == OWNER]


def test_a_short_outage_passes_in_silence(pm, schwab, gateway):
    schwab.fault = "error"
    assert hourly(pm, 2).code == 1
    schwab.fault = None
    assert (hourly(pm, 1).code, gateway.messages) == (0, [])


def test_a_long_outage_gets_one_notice_and_one_on_recovery(pm, schwab, gateway):
    schwab.fault = "error"
    hourly(pm, 5)
    schwab.fault = None
    hourly(pm, 2)
    failing, recovered = told_owner(gateway)
    assert "cannot read" in failing and "expired" not in failing
    assert "again" in recovered


def test_the_owner_is_warned_once_then_told_once_and_a_new_login_catches_up(pm, schwab, gateway):
    clock.travel_to(clock.now() + timedelta(days=6))
    hourly(pm, 2)
    clock.travel_to(clock.now() + timedelta(days=1))
    schwab.trade("NVDA", 10, 100)
    assert "pm-cli auth login" in hourly(pm, 4).err
    schwab.link()
    hourly(pm, 1)
    warning, blind, recovered = told_owner(gateway)
    assert ("about to end" in warning, "blind" in blind, "again" in recovered) == (True, True, True)
    assert any(sent.chat == GROUP and "NVDA: you opened" in sent.text for sent in gateway.messages)


def test_syncs_that_stop_coming_get_one_notice(pm, gateway):
    for _ in range(3):
        health.notice_missing_syncs()
        clock.travel_to(clock.now() + timedelta(hours=4))
    hourly(pm, 1)
    notices = "\n".join(told_owner(gateway))
    assert (notices.count("No sync has been requested"), notices.count("account again")) == (1, 1)


def test_the_heartbeat_follows_good_syncs_only_and_cannot_fail_one(pm, schwab, configure):
    with StandIn() as monitor:
        monitor.fault = "error"
        configure(heartbeat_url=f"{monitor.url}/ping")
        assert hourly(pm, 1).code == 0
        schwab.fault = "error"
        hourly(pm, 1)
        assert [request.path for request in monitor.requests] == ["/ping"]
