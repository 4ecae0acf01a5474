"""One call per opinion, under an overall deadline."""

import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from shared.deadline import within
from shared.errors import DeadlineExceeded, ModelUnavailable
from shared.judgment.cost import MAX_REPLY_TOKENS
from shared.judgment.reply import Completion
from shared.judgment.verdicts import NOT_CONFIGURED
from shared.services.model.answers import NotStarted, read_answer, read_completion
from shared.settings import settings

if TYPE_CHECKING:
    import httpx2
    import openai

TEMPERATURE = 0.4  # enough for the wording to vary, while the model keeps to the rules
RETRY_PAUSES = (0.25, 0.75)
CONNECT_SECONDS = 5
PROBE_SECONDS = 10

_SENT_HEADERS = {"accept", "accept-encoding", "authorization", "content-length", "content-type", "host", "user-agent"}
_FIXES = {
    NOT_CONFIGURED: "No model is set up, so opinions carry no commentary. Set PM_LLM_API_KEY.",
    "bad_key": "The model's server rejected the key ({}). Check PM_LLM_API_KEY.",
    "no_credit": "The model's account has no credit ({}). Top it up with the provider.",
    "rate_limited": "The model's server is limiting requests ({}). Try again in a minute.",
}
_GENERAL_FIX = "The model's server gave no usable answer ({}). Check PM_LLM_URL and the network."


def complete(messages: list[dict[str, str]]) -> Completion:
    config = settings()
    body = {
        "model": config.llm_model,
        "messages": messages,
        "response_format": {"type": "json_object"},
        "max_tokens": MAX_REPLY_TOKENS,
        "temperature": TEMPERATURE,
        **config.llm_extra_body,
    }
    deadline = time.monotonic() + config.llm_deadline_seconds
    pauses = iter(RETRY_PAUSES)
    while True:
        try:
            # Not `chat.completions.create`, which hands back unvalidated objects, or a bare string, for odd answers.
            response = _send(
                lambda client, raw: client.post("/chat/completions", body=body, cast_to=raw),
                seconds=deadline - time.monotonic(),
            )
            return read_completion(response.status_code, response.content, asked_model=config.llm_model)
        except NotStarted:
            pause = next(pauses, None)
            if pause is None or time.monotonic() + pause >= deadline:
                raise
            time.sleep(pause)


def probe() -> str | None:
    """The problem, if any, that a request for the list of models shows. It is not billed."""
    try:
        response = _send(lambda client, raw: client.get("/models", cast_to=raw), seconds=PROBE_SECONDS)
        read_answer(response.status_code, response.content)
    except ModelUnavailable as problem:
        return _FIXES.get(problem.reason, _GENERAL_FIX).format(problem.detail)
    return None


def prepare() -> None:
    """Load the library and build the client ahead of the first call. Nothing is sent."""
    with suppress(ModelUnavailable):
        _configured_client()


def _configured_client() -> "openai.OpenAI":
    config = settings()
    if config.llm_api_key is None:
        raise ModelUnavailable(NOT_CONFIGURED)
    key = config.llm_api_key.get_secret_value().strip()
    if not (key and key.isascii() and key.isprintable()):
        raise ModelUnavailable("bad_key", "it holds characters that no key has")
    return _client(config.llm_url, key, config.llm_deadline_seconds)


def _send(
    request: Callable[["openai.OpenAI", type["httpx2.Response"]], "httpx2.Response"], *, seconds: float
) -> "httpx2.Response":
    client = _configured_client()

    import httpx2
    import openai

    try:
        return within(seconds, lambda: request(client, httpx2.Response))
    except openai.APIStatusError as refusal:
        return refusal.response
    except (openai.APIConnectionError, DeadlineExceeded) as failure:
        if isinstance(failure.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
            raise NotStarted("unreachable", "no connection") from None
        if isinstance(failure, openai.APITimeoutError | DeadlineExceeded):
            raise ModelUnavailable("timeout", "no complete answer in time") from None
        raise ModelUnavailable("unreachable", "the connection was lost") from None


@lru_cache(maxsize=1)
def _client(url: str, key: str, read_seconds: float) -> "openai.OpenAI":
    import httpx2
    import openai

    connections = openai.DefaultHttpxClient(follow_redirects=False, event_hooks={"request": [_drop_other_headers]})
    client = openai.OpenAI(
        base_url=url,
        api_key=key,
        default_headers={"Authorization": f"Bearer {key}"},  # or one in OPENAI_CUSTOM_HEADERS would win
        max_retries=0,
        timeout=httpx2.Timeout(read_seconds, connect=CONNECT_SECONDS),
        http_client=connections,
    )
    weakref.finalize(client, connections.close)  # the library closes only the pools that it made
    return client


def _drop_other_headers(request: "httpx2.Request") -> None:
    """The library sends what it finds in OPENAI_* variables to any server."""
    for name in set(request.headers) - _SENT_HEADERS:
        del request.headers[name]
