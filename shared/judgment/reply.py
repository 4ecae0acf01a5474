"""The model's answer, as it arrived and as the guard lets it through."""

from dataclasses import dataclass

from shared.judgment.facts import Key


@dataclass(frozen=True)
class Completion:
    content: str | None
    finish_reason: str | None
    model: str
    prompt_tokens: int  # includes the cached ones
    cached_tokens: int
    completion_tokens: int


@dataclass(frozen=True)
class Commentary:
    """Prose with no figure in it, exactly as it was checked, and the facts for code to print beside it."""

    headline: str
    market_read: str
    portfolio_impact_read: str
    ask_to_giu: str
    citations: tuple[Key, ...]
