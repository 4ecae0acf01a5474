"""What we rely on in openclaw's gateway. tests/openclaw runs this same class against the real one."""

import uuid
from contextlib import closing

import pytest

from shared import clock
from shared.messages.escape import escape, signed
from shared.messages.message import Attachment
from shared.services.openclaw.gateway import GatewayRoute
from shared.services.openclaw.link import Link
from shared.services.openclaw.route import Fate, Parcel
from tests.standins.gateway import GROUP, OWNER, TOKEN
from tests.support.hazards import HARMLESS, HAZARDS
from tests.support.servers import eventually

REWRITES = [
    ("**b** *i* ~~s~~", "*b* _i_ ~s~"),
    ("# Head", "*Head*"),
    ("title\n---", "*title*"),
    ("- 3% week", "• 3% week"),
    ("7. seven\n3. three", "7. seven\n8. three"),
    ("price<SMA200 and RSI>70", "price70"),
    ("2*3*4", "2_3_4"),
    ("&#49;0 &amp;", "10 &"),
    ("a <think>x</think>b", "a b"),
    ("`x` [t](https://example.com)", "```x``` t (https://example.com)"),
    ("C:\\new", "C:\new"),
    ("a \\* b", "a \\* b"),
    ("[[reply_to_current]] hi", "hi"),
    ("a ||b||  c", "a b c"),
    ("tool_call: x\nkept", "kept"),
]


def send(gateway, text, *, key=None, chat=GROUP, attachment=None, token=TOKEN):
    """The receipt, and what reached WhatsApp meanwhile."""
    before = len(gateway.messages)
    with closing(GatewayRoute(gateway.url, token)) as route:
        receipt = route.send(Parcel(chat, key or uuid.uuid4().hex, text, attachment))
    return receipt, gateway.messages[before:]


def readiness(gateway):
    with closing(GatewayRoute(gateway.url, TOKEN)) as route:
        return route.readiness()


class TestGatewayContract:
    @pytest.mark.parametrize("chat", [GROUP, OWNER])
    def test_a_send_returns_the_id_that_a_reply_will_quote(self, gateway, chat):
        receipt, (message,) = send(gateway, "hola", chat=chat)
        assert (receipt.fate, receipt.message_id, message.chat, message.raw) == (Fate.SENT, message.id, chat, "hola")

    def test_unescaped_text_is_rewritten(self, gateway):
        assert [(text, send(gateway, text)[1][0].raw) for text, _ in REWRITES] == REWRITES

    def test_every_hazard_is_one(self, gateway):
        assert [text for text in HAZARDS if "@" not in text and [m.raw for m in send(gateway, text)[1]] == [text]] == []

    def test_escaped_text_comes_out_as_it_was_written(self, gateway):
        texts = [signed(text) for text in HAZARDS + HARMLESS]
        assert [message.text for text in texts for message in send(gateway, escape(text))[1]] == texts

    def test_a_long_text_is_split_and_only_the_last_id_is_told(self, gateway):
        receipt, messages = send(gateway, "palabra " * 1100 + "fin")
        assert [len(message.raw) <= 4000 for message in messages] == [True] * 3
        assert receipt.message_id == messages[-1].id
        assert len(send(gateway, "x" * 4000)[1]) == 1

    def test_a_buffer_arrives_as_an_attachment(self, gateway):
        page = Attachment("report.html", b"<!doctype html><title>Report</title>")
        _, (message,) = send(gateway, "caption", attachment=page)
        assert (message.raw, message.attachment) == ("caption", page)

    def test_a_reused_key_sends_nothing_even_with_new_text(self, gateway):
        first, _ = send(gateway, "one", key=(key := uuid.uuid4().hex))
        assert send(gateway, "two", key=key) == (first, [])

    def test_a_failure_gives_no_reason_and_is_remembered_under_its_key(self, gateway):
        failed, sent = send(gateway, "Media: 150.20", key=(key := uuid.uuid4().hex))
        assert (failed.fate, sent) == (Fate.REFUSED, [])
        assert send(gateway, "harmless", key=key) == (failed, [])

    def test_the_key_counts_only_inside_the_arguments(self, gateway):
        before = len(gateway.messages)
        arguments = {"action": "send", "channel": "whatsapp", "target": GROUP, "message": "twice"}
        with closing(Link(gateway.url, {"Authorization": f"Bearer {TOKEN}"})) as link:
            for _ in range(2):
                link.ask("/tools/invoke", {"tool": "message", "args": arguments, "idempotencyKey": "k"}, seconds=30)
        assert len(gateway.messages) == before + 2

    def test_a_bad_token_is_found_without_sending_anything(self, gateway):
        receipt, sent = send(gateway, "hola", token="wrong")
        assert (receipt.fate, sent) == (Fate.NOT_SENT, [])
        with closing(GatewayRoute(gateway.url, "wrong")) as bad, closing(GatewayRoute(gateway.url, TOKEN)) as good:
            assert "PM_OPENCLAW_TOKEN" in bad.diagnose()
            assert good.diagnose() is None

    def test_a_send_while_disconnected_is_queued_and_delivered_once(self, gateway):
        key, before = uuid.uuid4().hex, len(gateway.messages)
        gateway.connected = False
        try:
            assert "not connected to WhatsApp" in readiness(gateway).problem
            assert [send(gateway, "later", key=key)[0].fate for _ in range(2)] == [Fate.QUEUED] * 2
        finally:
            gateway.connected = True
        eventually(lambda: gateway.messages[before:], 180)
        assert send(gateway, "later", key=key)[0].fate is Fate.QUEUED
        assert [message.raw for message in gateway.messages[before:]] == ["later"]

    def test_a_restart_forgets_keys_and_shows_in_the_uptime(self, gateway):
        send(gateway, "again", key=(key := uuid.uuid4().hex))
        sent_at = clock.now()
        assert readiness(gateway).remembers_since < sent_at
        gateway.restart()
        assert readiness(gateway).remembers_since > sent_at
        assert len(send(gateway, "again", key=key)[1]) == 1
