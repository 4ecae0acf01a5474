import threading

import pytest

from shared import clock
from shared.flows.delivery import Courier
from shared.messages.escape import escaped_size, signed
from shared.messages.message import Attachment, Kind
from shared.steps import Step
from shared.store import jobs, outbox
from shared.store.database import writing
from tests.standins.gateway import GROUP, OWNER
from tests.support.outbox import ask, deliver, post, skip


def texts(gateway):
    return [message.text for message in gateway.messages]


def test_a_message_goes_out_once_escaped_and_signed(gateway, either_database):
    post("- 3% and price<SMA200 and RSI>70", opinion_id=4)
    assert ask(outbox.is_due) and not ask(outbox.is_settled, "trace")
    assert ask(outbox.delivered_text, 4) is None
    deliver()
    deliver()
    assert texts(gateway) == [signed("- 3% and price<SMA200 and RSI>70")] == [ask(outbox.delivered_text, 4)]
    assert ask(outbox.is_settled, "trace") and not ask(outbox.is_due)
    assert ask(outbox.summary) == outbox.Summary(0, None, None)


def test_a_proxy_in_the_environment_never_sees_the_token(gateway, nowhere, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, nowhere)
    monkeypatch.setenv("no_proxy", "")
    post("hola")
    deliver()
    assert len(gateway.messages) == 1


def test_two_homes_never_share_a_key(gateway, configure, tmp_path):
    for name in ("one", "two"):
        configure(home=tmp_path / name)
        post("hola")
        deliver()
    assert len(gateway.messages) == 2


def test_a_long_answer_goes_in_order_with_its_chart_first_and_each_part_can_be_quoted(gateway, either_database):
    chart, lines = Attachment("chart.png", b"\x89PNG"), [f"{number}. **row**" for number in range(300)]
    post("\n".join(lines), attachment=chart, symbol="VTI")
    deliver()
    assert [message.attachment for message in gateway.messages] == [chart, None, None]
    assert [line for text in texts(gateway) for line in text.split("\n")[:-1]] == lines
    assert all(escaped_size(text) < 4000 for text in texts(gateway))
    assert [ask(outbox.quoted, message.id)[0].symbol for message in gateway.messages] == ["VTI"] * 3


def test_an_outage_holds_messages_and_they_return_dated_and_grouped(gateway, either_database):
    gateway.connected = False
    post("first", Kind.TRADE, symbol="VTI")
    post("private", Kind.NOTICE, chat=OWNER)
    post("second", Kind.TRADE, symbol="VTI")
    deliver()
    assert ask(outbox.is_settled, "trace") and "channels login" in ask(outbox.held_because, "trace")
    assert ask(outbox.summary).waiting == 3
    assert [request.path for request in gateway.requests] == ["/readyz"]
    skip(days=40)
    gateway.connected = True
    deliver()
    group, private = gateway.messages
    assert (group.chat, private.chat) == (GROUP, OWNER)
    assert group.text.count("Demorado") == 2 and group.text.index("first") < group.text.index("second")
    assert [message.text for message in ask(outbox.quoted, group.id)] == ["first", "second"]
    assert ask(outbox.held_because, "trace") is None


@pytest.mark.parametrize("fault", ["error", "rubbish", "drop"])
def test_a_gateway_that_makes_no_sense_is_an_outage(gateway, fault):
    gateway.fault = fault
    post("hola")
    deliver()
    assert "does not answer" in ask(outbox.held_because, "trace")
    gateway.fault = None
    deliver()
    assert texts(gateway) == [signed("hola")]


def test_a_worker_backs_off_but_never_for_long_and_tries_at_once_for_a_new_message(gateway):
    gateway.connected, courier = False, Courier()
    post("hola")
    for _ in range(8):
        courier.deliver()
        courier.deliver()
        skip(seconds=15)
    assert len(gateway.requests) == 8
    courier.deliver()
    gateway.connected = True
    post("new")
    courier.deliver()
    assert len(gateway.messages) == 2


def test_the_next_command_delivers_what_was_held(gateway, pm):
    gateway.connected = False
    assert "held in the outbox" in pm("prefs", "get", "language", "--deliver").err
    gateway.connected = True
    assert pm("prefs", "get", "benchmark", "--deliver").err == ""
    assert texts(gateway) == [signed("language: es"), signed("benchmark: SPY")]


def test_a_bad_token_is_held_through_however_long_it_lasts(gateway, configure):
    configure(openclaw_token="wrong")
    post("hola")
    for _ in range(10):
        deliver()
        skip(hours=1)
    assert "PM_OPENCLAW_TOKEN" in ask(outbox.summary).last_error
    configure(openclaw_token=gateway.environment["PM_OPENCLAW_TOKEN"])
    deliver()
    (text,) = texts(gateway)
    assert "Demorado" in text and "repetición" not in text


def test_another_channel_failing_holds_nothing(gateway):
    gateway._readiness = lambda: (503, {"ready": False, "failing": ["telegram"], "uptimeMs": 1})
    post("hola")
    deliver()
    assert len(gateway.messages) == 1


def test_quiet_hours_hold_only_reminders(gateway, pm):
    skip(hours=24 - clock.now().hour)
    pm("prefs", "set", "timezone", "UTC")
    pm("prefs", "set", "quiet_hours", "23:00-08:00")
    for kind in Kind:
        post(kind.value, kind)
    deliver()
    assert sorted(texts(gateway)) == [signed("answer"), signed("notice"), signed("trade")]
    assert ask(outbox.is_settled, "trace") and not ask(outbox.is_due)
    skip(hours=9)
    deliver()
    assert texts(gateway)[3:] == [signed("reminder")]


def start_an_opinion():
    with writing() as db:
        return jobs.claim(db, jobs.add(db, Step.MARKET, {}, trace="trace", subject="slow"), Step.MARKET)


def post_a_rebalance():
    for number in range(6):
        post(f"T{number}: sold", Kind.TRADE, symbol=f"T{number}", grouped=True, opinion_id=number)


def test_a_rebalance_waits_for_its_last_opinion_and_a_question_does_not_wait_for_it(gateway):
    job = start_an_opinion()
    post_a_rebalance()
    post("T0: bought back", Kind.TRADE, symbol="T0", trace="later")
    post("an answer", trace="question")
    deliver()
    assert texts(gateway) == [signed("an answer")]
    with writing() as db:
        jobs.finish(db, job)
    deliver()
    _, group, later = gateway.messages
    assert [message.opinion_id for message in ask(outbox.quoted, group.id)] == list(range(6))
    assert later.text == signed("T0: bought back")


def test_a_rebalance_waits_no_more_than_a_minute(gateway):
    start_an_opinion()
    post_a_rebalance()
    skip(seconds=50)
    deliver()
    assert gateway.messages == []
    skip(seconds=11)
    deliver()
    assert len(gateway.messages) == 1


def test_couriers_that_overlap_send_each_message_once_and_in_order(gateway, either_database):
    gateway.delay = 0.005
    for number in range(10):
        post(str(number), Kind.TRADE, symbol="VTI")
    threads = [threading.Thread(target=deliver) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert texts(gateway) == [signed(str(number)) for number in range(10)]
    assert sum(request.method == "POST" for request in gateway.requests) == 10
