import json
import logging
import stat
import subprocess
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from schwab.auth import client_from_token_file

from shared import clock, logs
from shared.errors import BadInput, PmError, SchwabLoginExpired, SchwabUnavailable
from shared.services.schwab.login import finish_login, start_login
from shared.services.schwab.reader import read_accounts
from shared.services.schwab.redirect import looks_like_redirect
from shared.services.schwab.token import login_status
from shared.steps import Step
from shared.store import jobs
from shared.store.database import reading
from tests.standins.schwab import APP_KEY, APP_SECRET, EXPIRY_SPELLINGS
from tests.support.commands import PM_CLI


@pytest.fixture
def token_file(schwab, home):
    schwab.open_account()
    return home / "schwab-token.json"


def wait(**span):
    clock.travel_to(clock.now() + timedelta(**span))


def exchanges(schwab):
    return [request for request in schwab.requests if request.method == "POST"]


def test_a_login_writes_a_private_token_that_schwab_py_can_load(schwab, token_file, home):
    token_file.unlink()
    finish_login(schwab.consent(start_login()))
    read_accounts({})
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.iterdir()} == {0o600}
    assert client_from_token_file(str(token_file), APP_KEY, APP_SECRET).token_age() < 60
    assert (login_status().expires_at - clock.now()).days == 6


def test_the_command_logs_in_from_a_pasted_address_and_asks_for_a_sync(schwab, token_file, pm, monkeypatch):
    monkeypatch.setattr("producers.dispatch.hand_off", lambda: None)
    token_file.unlink()
    assert pm("auth", "status", "--json").json == {"linked": False, "expires_at": None, "expired": False}
    # The link comes from a process that has ended by the time the address is pasted.
    first = subprocess.run([PM_CLI, "auth", "login"], input="", capture_output=True, text=True)
    assert first.returncode == 2
    [link] = [line for line in first.stdout.splitlines() if line.startswith("https://api.schwabapi.com/")]
    assert pm("auth", "login", stdin=f"{schwab.consent(link)}\n").code == 0
    assert "6 d 23 h left" in pm("auth", "status").out
    with reading() as db:
        assert jobs.waiting_trace(db, Step.SYNC, "Schwab sync")
    wait(days=7)
    assert "login ended" in pm("auth", "status").out


@pytest.mark.parametrize(
    "paste",
    [
        lambda url: f"  listo: {url} \n",
        lambda url: url.removeprefix("https://"),
        lambda url: url.replace("%40", "@"),
        lambda url: f'"{url}"',
    ],
)
def test_an_address_is_understood_as_a_phone_pastes_it(schwab, token_file, paste):
    token_file.unlink()
    link = start_login()
    start_login()
    text = paste(schwab.consent(link))
    assert looks_like_redirect(text)
    finish_login(text)
    assert login_status().linked


@pytest.mark.parametrize("text", ["login", "mi server es 127.0.0.1", "https://shop.example/?code=SALE&state=TX"])
def test_ordinary_talk_is_not_a_redirect(text):
    assert not looks_like_redirect(text)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda url: "",
        lambda url: url.partition("&")[0],
        lambda url: f"{url}x",
        lambda url: url.replace("code=", "error=access_denied&x="),
    ],
)
def test_a_bad_paste_sends_nothing_and_keeps_the_login(schwab, token_file, spoil):
    before = token_file.read_bytes()
    with pytest.raises(BadInput):
        finish_login(spoil(schwab.consent(start_login())))
    assert (schwab.requests, token_file.read_bytes()) == ([], before)


def test_a_stale_code_is_refused_and_the_same_link_works_again(schwab, token_file):
    link = start_login()
    stale = schwab.consent(link)
    wait(seconds=31)
    with pytest.raises(BadInput, match="30 seconds"):
        finish_login(stale)
    finish_login(schwab.consent(link))
    assert read_accounts({}).accounts


def test_a_grant_with_no_refresh_token_is_not_a_login(schwab, token_file):
    before = token_file.read_bytes()
    schwab.overrides["/token"] = (200, {"access_token": "short-lived", "expires_in": 3600})
    with pytest.raises(SchwabUnavailable):
        finish_login(schwab.consent(start_login()))
    assert token_file.read_bytes() == before


def test_refreshing_does_not_extend_the_seven_days(schwab, token_file):
    ends = login_status().expires_at
    wait(days=6)
    read_accounts({})
    assert (len(exchanges(schwab)), login_status().expires_at, login_status().expired) == (1, ends, False)
    wait(days=1)
    with pytest.raises(SchwabLoginExpired):
        read_accounts({})
    assert (login_status().expires_at, login_status().expired) == (ends, True)


@pytest.mark.parametrize("spelling", EXPIRY_SPELLINGS)
def test_a_login_that_schwab_ends_early_is_reported_until_the_next(schwab, token_file, spelling):
    schwab.expiry_reply = spelling
    schwab.end_login()
    ends = set()
    for _ in range(2):
        with pytest.raises(SchwabLoginExpired, match="auth login"):
            read_accounts({})
        assert login_status().expired
        ends.add(login_status().expires_at)
        wait(hours=1)
    assert len(ends) == 1
    finish_login(schwab.consent(start_login()))
    assert not login_status().expired


def test_a_refusal_that_schwab_takes_back_heals_by_itself(schwab, token_file):
    wait(hours=1)
    schwab.overrides["/token"] = EXPIRY_SPELLINGS[1]
    with pytest.raises(SchwabLoginExpired):
        read_accounts({})
    schwab.overrides.clear()
    assert read_accounts({}).accounts
    assert not login_status().expired


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"errors": [{"status": 429}]}),
        (403, "<html>Access Denied</html>"),
        (400, {"error": "unsupported_token_type"}),
        (401, {"error": "invalid_client", "error_description": "Unauthorized"}),
        (200, {"errors": []}),
        (200, {"access_token": ""}),
        (200, {"access_token": "x", "expires_in": None}),
        (200, "[1]"),
    ],
)
def test_a_bad_refresh_neither_poisons_the_token_nor_counts_as_an_expiry(schwab, token_file, answer):
    before = token_file.read_bytes()
    wait(hours=1)
    schwab.overrides["/token"] = answer
    with pytest.raises(SchwabUnavailable):
        read_accounts({})
    assert token_file.read_bytes() == before
    schwab.overrides.clear()
    assert read_accounts({}).accounts


def test_readers_that_start_together_refresh_once(schwab, token_file):
    wait(hours=1)
    with ThreadPoolExecutor(6) as pool:
        assert all(found.accounts for found in pool.map(read_accounts, [{"678": clock.now()}] * 6))
    assert len(exchanges(schwab)) == 1


def test_a_slow_refresh_does_not_overwrite_a_newer_login(schwab, token_file, monkeypatch):
    wait(hours=1)
    redirect, serve = schwab.consent(start_login()), schwab.answer
    refreshing, logged_in = threading.Event(), threading.Event()

    def answer_refreshes_slowly(request):
        reply = serve(request)
        if b"grant_type=refresh_token" in request.body:
            refreshing.set()
            logged_in.wait(0.5)
        return reply

    monkeypatch.setattr(schwab, "answer", answer_refreshes_slowly)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(read_accounts, {})
        refreshing.wait(10)
        finish_login(redirect)
        logged_in.set()
    wait(hours=1)
    assert read_accounts({}).accounts


def test_no_secret_hash_or_account_number_is_logged_raised_or_read(schwab, token_file, tmp_path, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    handler = logging.FileHandler(tmp_path / "log")
    logs.log_to(handler)
    schwab.trade("KO", 1, 60)
    finish_login(schwab.consent(start_login()))
    shown = [repr(read_accounts({}))]
    private = [*schwab.secrets, "12345678", schwab.hash_of("12345678")]
    echo = {"error": " ".join(private), "accountNumber": private}
    for ending in ("/token", "/accounts", "/transactions"):
        for answer in ((400, echo), (500, echo), (200, echo), (200, [echo]), (200, json.dumps(echo)[:-9])):
            schwab.overrides = {ending: answer}
            wait(hours=1)
            for attempt in (lambda: read_accounts({}), lambda: finish_login(schwab.consent(start_login()))):
                try:
                    shown.append(repr(attempt()))
                except PmError as error:
                    shown += traceback.format_exception(error)
    handler.close()
    text = "\n".join([*shown, (tmp_path / "log").read_text()])
    assert "HTTP 500" in text
    assert "transactions could not be read" in text
    assert [secret for secret in [*private, *schwab.secrets] if secret in text] == []
