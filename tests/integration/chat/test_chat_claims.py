import subprocess
import sys

import pytest

from tests.standins.gateway import GROUP, OWNER
from tests.support.commands import run_pm
from tests.support.servers import eventually

FRIEND = "+15557654321"


def test_other_chats_get_nothing(phone):
    assert phone.send("ayuda", chat="120363009999999999@g.us") == (False, [])
    assert phone.send("ayuda", chat=FRIEND, sender=FRIEND) == (False, [])


def test_with_no_chat_named_the_answer_goes_to_the_configured_one(phone):
    assert phone.ask("ayuda", chat=None, sender="15551234567@s.whatsapp.net").chat == GROUP


def test_what_somebody_else_says_to_us_is_claimed_and_dropped(phone, account, gateway, entries, model):
    question = gateway.messages[0]
    assert phone.send("La compró porque le dije yo", quoting=question, sender=FRIEND) == (True, [])
    assert phone.send("opiná sobre nvda", sender=FRIEND) == (True, [])
    assert phone.send("NVDA: la demanda sigue", sender=FRIEND) == (False, [])
    assert entries("NVDA") == [] and not model.calls


@pytest.mark.parametrize("sender", [OWNER, None])
def test_with_no_owner_nothing_is_carried_out(phone, configure, sender):
    configure(owner=None)
    assert phone.send("ayuda", sender=sender)[1] == []


def test_a_quote_whose_id_we_never_learned_is_known_by_its_signature(phone):
    assert phone.send("mirá vos", sender=FRIEND, reply_to_id="X", reply_to_body="Hola\n— pm-cli") == (True, [])
    assert phone.send("mirá vos", sender=FRIEND, reply_to_id="X", reply_to_body="Hola") == (False, [])


def test_our_own_message_echoed_back_starts_nothing(phone):
    help_page = phone.ask("ayuda")
    assert phone.send(help_page.raw) == (True, [])
    assert phone.send(help_page.raw, quoting=help_page) == (True, [])


def test_a_message_handed_over_twice_acts_once(phone, account, gateway, entries):
    reply = {"quoting": gateway.messages[0], "message_id": "SAME"}
    phone.ask("Domina los chips", **reply)
    assert phone.send("Domina los chips", **reply) == (True, [])
    assert len(entries("NVDA")) == 1


def test_a_long_text_is_refused_and_not_kept(phone, account, gateway, entries):
    assert "8.000" in phone.ask("x" * 8001, quoting=gateway.messages[0]).text
    assert entries("NVDA") == []
    phone.ask("x" * 8000, quoting=gateway.messages[0])
    assert entries("NVDA") == [("thesis", "x" * 8000)]


@pytest.mark.parametrize("stdin", ["", "hola", "[]", "{}", '{"text": 5}', '{"text": "a", "chat": []}'])
def test_input_that_is_not_a_message_is_bad_input(pm, stdin):
    result = pm("chat", stdin=stdin)
    assert (result.code, result.out) == (2, "") and "JSON object" in result.err


def test_messages_that_arrive_before_their_answers_are_claimed_and_keep_their_order(
    phone, account, gateway, pm, configure, redis_server, entries
):
    """No worker runs, so each is stored and waits."""
    burst = [
        phone.payload("Domina los chips", quoting=gateway.messages[0]),
        phone.payload("deshacer"),
        phone.payload("qué pasa si compro AMD"),
        phone.payload("10 acciones"),
    ]
    for message in burst:
        result = pm("chat", stdin=message)
        assert result.code == 1 and "No worker is running" in result.err
    assert pm("chat", stdin=phone.payload("llego en diez")).json == {"handled": False}
    redis_server.stop()
    assert "Redis is not answering" in pm("chat", stdin=burst[-1]).err

    configure(redis_url=None)
    assert pm("chat", "--wait", stdin=burst[-1]).json == {"handled": True}
    assert [kind for kind, _ in entries("NVDA")] == ["thesis", "withdrawal"]
    assert "10 acciones" in gateway.messages[-1].text.splitlines()[0]


def test_without_redis_a_detached_process_answers(phone, gateway):
    assert run_pm("chat", stdin=phone.payload("ayuda")).json == {"handled": True}
    assert "Podés pedirme" in eventually(lambda: gateway.messages)[0].text


def test_deciding_loads_no_heavy_library(phone, account):
    script = "import sys; from producers.cli.main import run; run(['chat']); print(*sys.modules)"
    message = phone.payload("qué opinás de juan: porque sí")
    done = subprocess.run([sys.executable, "-c", script], input=message, text=True, capture_output=True, check=True)
    heavy = {"yfinance", "pandas", "openai", "schwab", "httpx2", "matplotlib", "alembic", "dramatiq", "redis"}
    assert done.stdout.startswith('{"handled": false}') and heavy.isdisjoint(done.stdout.split())
