"""Sends whose outcome is unknown: nothing may be lost, and no duplicate may go unmarked."""

import subprocess
import sys

import pytest

from shared.flows.delivery import Courier
from shared.messages.escape import signed
from shared.messages.message import Kind
from shared.services.openclaw import gateway as http_route
from shared.store import outbox
from shared.store.database import writing
from tests.standins.gateway import GROUP, OWNER
from tests.support.outbox import ask, deliver, post, skip
from tests.support.servers import eventually

MARK = "Posible repetición"


def after_each_send(gateway, act):
    """`act` runs once WhatsApp has the message and before we hear of it."""
    once = gateway._once

    def answer(arguments):
        reply = once(arguments)
        act()
        return reply

    gateway._once = answer


def lose_answers(gateway, times):
    losses = iter(range(times))

    def lose():
        if next(losses, None) is not None:
            raise ConnectionResetError

    after_each_send(gateway, lose)


def marks(gateway, chat=GROUP):
    return [MARK in message.text for message in gateway.messages if message.chat == chat]


def test_a_lost_answer_is_asked_for_again_with_the_same_key(gateway):
    lose_answers(gateway, 1)
    post("hola")
    deliver()
    (message,) = gateway.messages
    assert ask(outbox.quoted, message.id)[0].text == "hola"


def test_a_trickling_answer_is_given_up_on_and_asked_for_again(gateway, monkeypatch):
    # Longer than the pause between two bytes, so that only the overall deadline can end the wait.
    monkeypatch.setattr(http_route, "SEND_SECONDS", 1.2)
    monkeypatch.setattr("shared.services.openclaw.link.PROBE_SECONDS", 1.2)
    after_each_send(gateway, lambda: setattr(gateway, "fault", "trickle"))
    post("hola")
    deliver()
    assert "no complete answer" in ask(outbox.held_because, "trace")
    monkeypatch.setattr("shared.services.openclaw.link.PROBE_SECONDS", 5)
    monkeypatch.setattr(http_route, "SEND_SECONDS", 25)
    del gateway._once
    gateway.fault = None
    deliver()
    assert marks(gateway) == [False] and not ask(outbox.is_due)


@pytest.mark.parametrize(("minutes", "restart", "expected"), [(3, False, []), (4.5, False, [True]), (0, True, [True])])
def test_a_retry_is_marked_once_the_gateway_may_have_forgotten_the_key(gateway, minutes, restart, expected):
    lose_answers(gateway, 2)
    post("hola", symbol="VTI")
    deliver()
    skip(minutes=minutes)
    if restart:
        gateway.restart()
    deliver()
    assert marks(gateway) == [False, *expected] and not ask(outbox.is_due)
    for message in gateway.messages:
        assert ask(outbox.quoted, message.id, chat=GROUP, body=message.raw)[0].symbol == "VTI"


def test_a_repeat_that_is_also_in_doubt_is_parked_reported_and_can_be_retried(gateway, either_database):
    lose_answers(gateway, 4)
    post("hola")
    for _ in range(4):
        deliver()
        skip(minutes=5)
    assert marks(gateway) == [False, True]
    assert ["pm-cli parked list" in message.text for message in gateway.messages if message.chat == OWNER] == [True]
    (parked,) = ask(outbox.parked)
    assert "parked" in ask(outbox.held_because, "trace")
    with writing() as db:
        outbox.retry(db, parked.id)
    deliver()
    assert marks(gateway) == [False, True, True] and ask(outbox.parked) == []


def test_a_queued_answer_is_never_resent_and_a_reply_still_finds_it(gateway):
    gateway._readiness = lambda: (200, {"ready": True, "failing": [], "uptimeMs": 10**9})  # as during a reconnection
    gateway.connected = False
    post("¿Por qué compraste VTI? " + "Contame. " * 20, symbol="VTI", topic="thesis")
    for _ in range(3):
        deliver()
        skip(minutes=10)
    gateway.connected = True
    deliver()
    (message,) = gateway.messages
    assert ask(outbox.quoted, message.id, chat=GROUP, body=message.raw[:120] + "…")[0].topic == "thesis"
    assert ask(outbox.quoted, message.id, chat=OWNER, body=message.raw) == []
    assert ask(outbox.quoted, "OTHER", chat=GROUP, body="¿Por qué compraste VTI?") == []


def test_a_reply_can_quote_a_message_before_its_id_is_recorded(gateway):
    found = []
    after_each_send(gateway, lambda: found.extend(ask(outbox.quoted, "NEW", body=gateway.messages[-1].raw)))
    post("- ¿por qué?", symbol="VTI")
    deliver()
    assert [message.symbol for message in found] == ["VTI"]


def run_a_worker_for(seconds):
    courier = Courier()
    for _ in range(0, seconds, 5):
        courier.deliver()
        skip(seconds=5)


def test_a_rejected_message_holds_only_its_own_symbol_and_only_until_it_is_parked(gateway):
    gateway.rejects = lambda text: "poison" in text
    post("poison", Kind.TRADE, symbol="VTI")
    post("VTI again", Kind.TRADE, symbol="VTI", trace="later")
    post("BND", Kind.TRADE, symbol="BND")
    deliver()
    assert [message.text for message in gateway.messages] == [signed("BND")]
    assert ask(outbox.is_settled, "later") and "earlier message" in ask(outbox.held_because, "later")
    run_a_worker_for(120)
    assert ["poison" in parked.text for parked in ask(outbox.parked)] == [True]
    assert sorted(message.chat for message in gateway.messages[1:]) == [OWNER, GROUP]
    assert not ask(outbox.is_due)


def test_one_rejected_message_does_not_take_its_group_down(gateway, either_database):
    gateway.rejects = lambda text: "poison" in text
    for name in ("one", "poison", "three"):
        post(name, Kind.TRADE, symbol=name, grouped=True)
    run_a_worker_for(150)
    assert [message.text.split("\n")[1] for message in gateway.messages if message.chat == GROUP] == ["one", "three"]
    assert len(ask(outbox.parked)) == 1


def test_a_notice_that_is_parked_in_its_turn_starts_no_chain(gateway):
    gateway.rejects = lambda text: True
    post("hola")
    run_a_worker_for(300)
    assert len(ask(outbox.parked)) == 2 and not ask(outbox.is_due)


@pytest.mark.parametrize("with_workers", [False, True])
def test_a_sender_killed_in_mid_send_is_taken_up_without_a_duplicate(gateway, configure, nowhere, with_workers):
    post("hola")
    sender = subprocess.Popen([sys.executable, "-c", "from workers import delivery; delivery.run()"])
    after_each_send(gateway, sender.kill)
    eventually(lambda: sender.poll() is not None)
    if with_workers:  # whose pids prove nothing, so the lease has to run out
        configure(redis_url=nowhere.replace("http", "redis"))
        deliver()
        assert not ask(outbox.is_settled, "trace")
        skip(seconds=16)
    deliver()
    assert marks(gateway) == [False] and ask(outbox.quoted, gateway.messages[0].id)
