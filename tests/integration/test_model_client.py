import json

import pytest

from shared.errors import ModelUnavailable
from shared.judgment.cost import MAX_PROMPT_TOKENS, MAX_REPLY_TOKENS
from shared.services.model import client, complete, probe
from tests.standins.model import KEY, completion, refusal

MESSAGES = [{"role": "system", "content": "rules"}, {"role": "user", "content": "action: asked\nsector: none"}]


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    monkeypatch.setattr(client, "RETRY_PAUSES", (0.01, 0.01))


def failure():
    with pytest.raises(ModelUnavailable) as caught:
        complete(MESSAGES)
    return caught.value


def test_one_capped_call_asks_for_json_with_thinking_off(model):
    answer = complete(MESSAGES)
    [call] = model.calls
    assert call.json["messages"] == MESSAGES
    assert (call.json["model"], call.json["max_tokens"]) == ("glm-5.1", MAX_REPLY_TOKENS)
    assert (call.json["response_format"], call.json["thinking"]) == ({"type": "json_object"}, {"type": "disabled"})
    assert json.loads(answer.content)["citations"] == ["action", "sector"]
    assert (answer.finish_reason, answer.prompt_tokens, answer.completion_tokens) == ("stop", 800, 150)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (refusal(429, 1113), "no_credit"),
        (refusal(429, 1310), "no_credit"),
        (refusal(402, 402), "no_credit"),
        ((429, {"code": "1113", "message": "flat"}), "no_credit"),
        ((429, "slow down"), "rate_limited"),
        ((401, {"error": {"code": "401", "message": f"bad key {KEY}"}}), "bad_key"),
        (refusal(400, 1301), "refused"),
        (refusal(500, 1234), "server_error"),
        ((503, "<html>"), "server_error"),
        ((200, {"code": 500, "msg": "404 NOT_FOUND", "success": False}), "server_error"),
        ((200, {"error": {"code": 429, "message": "upstream"}}), "rate_limited"),
        ((200, "<html>"), "unreadable"),
        ((200, '{"choices": [{"mess'), "unreadable"),
        ((200, b"\x00\xff"), "unreadable"),
        ((200, {"choices": []}), "unreadable"),
        ((200, {"choices": [{"message": {"content": 3}}]}), "unreadable"),
    ],
)
def test_a_failure_has_its_reason_and_is_not_tried_again(model, answer, reason):
    model.script(answer)
    error = failure()
    assert (error.reason, len(model.calls)) == (reason, 1)
    assert KEY not in str(error)


def test_a_busy_server_is_tried_again_briefly(model):
    model.script(refusal(429, 1302), refusal(429, 1305))
    assert complete(MESSAGES).finish_reason == "stop"
    model.script(*[refusal(429, 1302)] * 4)
    assert (failure().reason, len(model.calls)) == ("rate_limited", 6)


@pytest.mark.parametrize(("fault", "reason"), [("hang", "timeout"), ("trickle", "timeout"), ("drop", "unreachable")])
def test_a_call_that_may_have_been_billed_is_never_repeated(model, configure, fault, reason):
    complete(MESSAGES)  # so that importing the library does not use up the deadline
    configure(llm_deadline_seconds=1.5)
    model.fault = fault
    assert (failure().reason, len(model.calls)) == (reason, 2)


def test_a_server_that_takes_no_connection_is_unreachable(configure):
    configure(llm_api_key=KEY)
    assert failure().reason == "unreachable"
    assert "PM_LLM_URL" in probe()


def test_without_a_key_nothing_is_sent(model, configure, monkeypatch):
    configure(llm_api_key=None)
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert (failure().reason, model.requests) == ("not_configured", [])


def test_nothing_from_openai_variables_reaches_the_server(model, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: secret\nAuthorization: Bearer secret")
    complete(MESSAGES)
    assert "secret" not in str(model.calls[0].headers)


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": 0, "completion_tokens": 0}, {"prompt_tokens": "many"}])
def test_uncounted_tokens_are_charged_at_the_caps(model, usage):
    model.script(completion("{}", usage=usage))
    answer = complete(MESSAGES)
    assert (answer.prompt_tokens, answer.completion_tokens) == (MAX_PROMPT_TOKENS, MAX_REPLY_TOKENS)


def test_a_reply_spent_on_thinking_is_returned_for_its_cost_without_the_trace(model):
    choice = {"finish_reason": "length", "message": {"content": "", "reasoning_content": "P/E is 28"}}
    usage = {"prompt_tokens": 500, "completion_tokens": 250, "prompt_tokens_details": None}
    model.script(completion("", choices=[choice], usage=usage))
    answer = complete(MESSAGES)
    assert (answer.content, answer.finish_reason, answer.completion_tokens) == ("", "length", 250)


def test_the_probe_finds_a_bad_key_without_a_paid_call(model, configure):
    assert probe() is None
    configure(llm_api_key="wrong")
    assert "PM_LLM_API_KEY" in probe()
    assert model.calls == []
