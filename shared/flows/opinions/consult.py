"""The one model call of an opinion, and the guard's verdict on it."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from sqlalchemy import Connection

from shared import clock
from shared.errors import ModelUnavailable, NoCommentary
from shared.judgment.case import Attempt
from shared.judgment.cost import MAX_PROMPT_TOKENS, MAX_REPLY_TOKENS, cost_usd
from shared.judgment.facts import Bundle, Key
from shared.judgment.guard import check
from shared.judgment.prompt import build_prompt
from shared.judgment.reply import Commentary, Completion
from shared.judgment.verdicts import INTERRUPTED, NO_FACTS, NOT_CONFIGURED, OVER_BUDGET
from shared.services import model
from shared.settings import settings
from shared.store import opinions, prefs
from shared.store.database import reading

# A call that reports no usage is charged the most it could cost, or a slow server would get round the budget.
_MAY_BE_BILLED = ("timeout", "unreadable")
_DEAREST = Completion(None, None, "", MAX_PROMPT_TOKENS, 0, MAX_REPLY_TOKENS)


def _is_over_budget(db: Connection) -> bool:
    chosen = prefs.load(db)
    today = clock.now().astimezone(chosen.zone)
    month_start = datetime(today.year, today.month, 1, tzinfo=chosen.zone)
    return opinions.cost_since(db, month_start) >= chosen.monthly_budget_usd


def _require_a_reason_to_pay(bundle: Bundle) -> None:
    if settings().llm_api_key is None:
        raise ModelUnavailable(NOT_CONFIGURED)
    if not (bundle.get(Key.LAST_PRICE) or bundle.value(Key.SIDE) in ("long", "short")):
        raise ModelUnavailable(NO_FACTS)
    with reading() as db:
        if _is_over_budget(db):
            raise ModelUnavailable(OVER_BUDGET)


def _cost(completion: Completion) -> Decimal:
    configured = settings()
    return cost_usd(
        completion,
        input_price=configured.llm_input_price,
        cached_input_price=configured.llm_cached_input_price,
        output_price=configured.llm_output_price,
    )


def interrupted(bundle: Bundle, cause: str | None) -> Attempt:
    """The record of a judgment whose worker was lost, perhaps in mid-call."""
    if settings().llm_api_key is None:
        return Attempt(fallback_reason=NOT_CONFIGURED)
    return Attempt(build_prompt(bundle), None, _cost(_DEAREST), INTERRUPTED, cause)


def consult(bundle: Bundle) -> tuple[Attempt, Commentary | NoCommentary]:
    """A refusal is returned rather than raised, as the attempt must be logged either way."""
    attempt = Attempt()
    try:
        _require_a_reason_to_pay(bundle)
        prompt = build_prompt(bundle)
        attempt = Attempt(prompt)
        completion = model.complete(prompt)
        attempt = Attempt(prompt, completion, _cost(completion))
        return attempt, check(completion, bundle)
    except NoCommentary as refusal:
        cost = _cost(_DEAREST) if refusal.reason in _MAY_BE_BILLED else attempt.cost_usd
        return replace(attempt, cost_usd=cost, fallback_reason=refusal.reason, detail=refusal.detail or None), refusal
