"""Reads what the server answered: a completion, or the reason there is none."""

from typing import Any

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError, ValidatorFunctionWrapHandler, field_validator

from shared.errors import ModelUnavailable
from shared.judgment.cost import MAX_PROMPT_TOKENS, MAX_REPLY_TOKENS
from shared.judgment.reply import Completion

_BUSY_CODES = {"1302", "1305"}  # Z.ai's only transient refusals; its other 429s need a person
_NO_CREDIT_CODES = {"1113", "402", "insufficient_quota", *map(str, range(1308, 1322))}
_MAX_KEPT_CHARACTERS = 20_000  # far past what the guard accepts; the rest would only swell the log
_MAX_LABEL_CHARACTERS = 80
_MAX_BELIEVABLE_TOKENS = 1_000_000


class NotStarted(ModelUnavailable):
    """The model never began, so nothing was billed, and a moment later it may."""


class _Details(BaseModel):
    cached_tokens: NonNegativeInt | None = None


class _Usage(BaseModel):
    prompt_tokens: int = Field(gt=0, le=_MAX_BELIEVABLE_TOKENS)
    completion_tokens: int = Field(ge=0, le=_MAX_BELIEVABLE_TOKENS)
    prompt_tokens_details: _Details | None = None


class _Message(BaseModel):
    content: str | None = None  # the reasoning trace beside it is never read


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class _Error(BaseModel):
    code: str | int | None = None


class _Answer(_Error):
    """An error's code is nested or flat, and either may come with HTTP 200."""

    error: _Error | str | None = None
    choices: list[_Choice] | None = None
    model: str | None = None
    usage: _Usage | None = None

    @field_validator("usage", mode="wrap")
    @classmethod
    def _usage_is_optional(cls, value: Any, read: ValidatorFunctionWrapHandler) -> Any:
        try:
            return read(value)
        except ValidationError:
            return None


def read_completion(status: int, body: bytes, *, asked_model: str) -> Completion:
    answer = read_answer(status, body)
    if not answer.choices:
        raise ModelUnavailable("unreadable", "the answer holds no completion")
    choice = answer.choices[0]
    # Where the server does not count, the budget is charged the most that the call could have cost.
    usage = answer.usage or _Usage(prompt_tokens=MAX_PROMPT_TOKENS, completion_tokens=MAX_REPLY_TOKENS)
    cached = (usage.prompt_tokens_details or _Details()).cached_tokens or 0
    return Completion(
        content=choice.message.content and _storable(choice.message.content, _MAX_KEPT_CHARACTERS),
        finish_reason=choice.finish_reason and _storable(choice.finish_reason, _MAX_LABEL_CHARACTERS),
        model=_storable(answer.model or asked_model, _MAX_LABEL_CHARACTERS),
        prompt_tokens=usage.prompt_tokens,
        cached_tokens=min(cached, usage.prompt_tokens),
        completion_tokens=usage.completion_tokens,
    )


def read_answer(status: int, body: bytes) -> _Answer:
    try:
        answer = _Answer.model_validate_json(body)
    except ValidationError:
        if status == 200:
            raise ModelUnavailable("unreadable", "the answer is not the JSON of a completion") from None
        answer = _Answer()
    code = answer.error.code if isinstance(answer.error, _Error) else answer.code
    if status != 200 or (not answer.choices and (code or answer.error)):
        raise _refusal(status, str(code or ""))
    return answer


def _refusal(status: int, code: str) -> ModelUnavailable:
    # The server's own sentence is left out, as some repeat the key in it.
    detail = f"HTTP {status}" + (f", code {code}" if code.isidentifier() or code.isdigit() else "")[:30]
    if code in _BUSY_CODES and status == 429:
        return NotStarted("rate_limited", detail)
    if code in _NO_CREDIT_CODES or status == 402:
        return ModelUnavailable("no_credit", detail)
    if status == 200 and len(code) == 3 and code.isdigit():  # OpenRouter's way to report a late failure
        status = int(code)
    if status == 401:
        return ModelUnavailable("bad_key", detail)
    if status == 429:
        return ModelUnavailable("rate_limited", detail)
    return ModelUnavailable("refused" if 300 <= status < 500 else "server_error", detail)


def _storable(text: str, limit: int) -> str:
    """PostgreSQL refuses NUL in text."""
    return text[:limit].replace("\0", "\N{REPLACEMENT CHARACTER}")
