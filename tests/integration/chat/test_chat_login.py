import re
from urllib.parse import parse_qs, urlsplit

import pytest
import redis

from shared.services.schwab.token import TOKEN_FILE, login_status
from tests.standins.gateway import GROUP, OWNER


@pytest.fixture
def redirect(phone, schwab, home, yahoo):
    """The address that the browser ends on, after following the link that "login" returns."""
    schwab.open_account(cash=1000)
    schwab.hold("KO", 10, 60)
    (home / TOKEN_FILE).unlink()
    answer = phone.ask("login", chat=OWNER)
    assert answer.chat == OWNER
    return schwab.consent(re.search(r"https://\S+", answer.text)[0])


def code_in(redirect):
    return parse_qs(urlsplit(redirect).query)["code"][0].rstrip("@").encode()


def everything_under(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize(("chat", "text"), [(OWNER, "{}"), (GROUP, "acá va: {} gracias")])
def test_a_pasted_redirect_logs_in_and_catches_up_and_its_code_is_kept_nowhere(
    phone, redirect, gateway, home, chat, text
):
    pasted = {"chat": chat, "quoting": gateway.messages[0], "message_id": "ONCE"}
    handled, answers = phone.send(text.format(redirect), **pasted)
    assert handled and login_status().linked
    assert (answers[0].chat, "está activa" in answers[0].text, "KO" in answers[1].text) == (chat, True, True)
    assert phone.send(text.format(redirect), **pasted) == (True, [])
    assert code_in(redirect) not in everything_under(home) + b"".join(request.body for request in gateway.requests)


def test_the_exchange_needs_no_worker_and_leaves_nothing_in_redis(phone, redirect, pm, request):
    server = request.getfixturevalue("redis_server")
    result = pm("chat", stdin=phone.payload(redirect, chat=OWNER))
    assert login_status().linked and result.code == 1
    with redis.Redis.from_url(server.url) as client:
        queued = b"".join(value for key in client.keys("*.msgs") for value in client.hvals(key))
    assert b"sync" in queued and code_in(redirect) not in queued + result.err.encode()


def test_a_redirect_is_claimed_from_anyone_and_exchanged_only_for_the_owner(phone, redirect, home):
    assert phone.send(redirect, sender="+15557654321") == (True, [])
    assert phone.send("¿y esto?", sender="+15557654321", reply_to_id="X", reply_to_body=redirect) == (True, [])
    assert not login_status().linked and code_in(redirect) not in everything_under(home)


def test_a_failed_login_says_what_to_do(phone, redirect, schwab, home):
    assert "no sirvió" in phone.ask(redirect.partition("&")[0], chat=OWNER).text
    schwab.fault = "error"
    assert "No pude completar" in phone.ask(redirect, chat=OWNER).text
    assert code_in(redirect) not in everything_under(home)


def test_a_link_asked_for_in_the_group_goes_to_the_owner(phone, schwab):
    _, answers = phone.send("login")
    assert {answer.chat: "https://" in answer.text for answer in answers} == {OWNER: True, GROUP: False}
