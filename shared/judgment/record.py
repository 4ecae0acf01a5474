"""An opinion as it is logged."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal


@dataclass(frozen=True)
class Said:
    """What was said, without the heavy parts of the log."""

    id: int
    symbol: str
    created_at: datetime
    fallback_reason: str | None
    text: str
    text_without_amounts: str | None  # where `text` has some, for a replay in the group
    citations: list[str]

    @property
    def source(self) -> str:
        return "fallback" if self.fallback_reason else "llm"


@dataclass(frozen=True)
class Spend:
    created_at: datetime
    fallback_reason: str | None
    prompt_tokens: int | None
    completion_tokens: int | None
    cost_usd: Decimal
