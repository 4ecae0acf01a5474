"""What the model has cost, month by month."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from zoneinfo import ZoneInfo

from shared.judgment.record import Spend


@dataclass(frozen=True)
class Spending:
    opinions: int
    cost_usd: Decimal
    prompt_tokens: int
    completion_tokens: int
    fallback_rate_pct: Decimal | None
    fallbacks: dict[str, int]  # by reason, commonest first


def total(spends: list[Spend]) -> Spending:
    reasons = Counter(spend.fallback_reason for spend in spends if spend.fallback_reason)
    return Spending(
        opinions=len(spends),
        cost_usd=sum((spend.cost_usd for spend in spends), Decimal(0)),
        prompt_tokens=sum(spend.prompt_tokens or 0 for spend in spends),
        completion_tokens=sum(spend.completion_tokens or 0 for spend in spends),
        fallback_rate_pct=round(Decimal(100) * reasons.total() / len(spends), 1) if spends else None,
        fallbacks=dict(reasons.most_common()),
    )


def by_month(oldest_first: list[Spend], zone: ZoneInfo) -> dict[str, Spending]:
    months = groupby(oldest_first, key=lambda spend: f"{spend.created_at.astimezone(zone):%Y-%m}")
    return {month: total(list(spends)) for month, spends in months}
