"""The guard against public labelled numbers, and against a small model's recorded replies."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.guard.bundles import bundle_of, rejection
from shared.judgment.facts import Bundle
from shared.judgment.guard.shape import PROSE_LIMITS
from shared.preferences import Language
from tests.standins.model import PROSE

ARTICLES = frozenset({"un", "una", "uno", "one"})
ARTICLE_POLICY = "an article or pronoun unless a unit of money or proportion follows"
QUANTITY_REASONS = frozenset({"numeral", "number_word", "date"})

_OUR_NAMES = {
    "affected_ticker": "ticker",
    "position_delta_pct": "position_delta",
    "portfolio_weight_before": "weight_before",
    "portfolio_weight_after": "weight_after",
    "return_1m_pct": "month_return",
    "thesis_summary": "thesis",
}
_VALID_CITATIONS = ["affected_ticker", "action"]


@dataclass(frozen=True)
class Span:
    text: str
    sentence: str
    language: Language

    def is_caught(self, prose: str) -> bool:
        """As a quantity: a rejection for anything else does not count."""
        reply = {**PROSE[self.language], "market_read": prose, "citations": _VALID_CITATIONS}
        error = rejection(reply, bundle_of(self.language, ticker="NVDA", action="asked"))
        return error is not None and error.reason in QUANTITY_REASONS


def labelled_spans(folder: Path) -> Iterator[Span]:
    for path in sorted((folder / "numbers").glob("*.json")):
        language: Language = "es" if path.name.startswith("Spanish") else "en"
        for case in json.loads(path.read_text("utf-8-sig")):
            yield from (Span(result["Text"], case["Input"], language) for result in case["Results"])


@dataclass(frozen=True)
class Recorded:
    raw: str
    bundle: Bundle

    @property
    def fields(self) -> list[str]:
        reply = json.loads(self.raw)
        return [reply[name] for name in PROSE_LIMITS if name in reply]

    def passes_alone(self, prose: str) -> bool:
        """In an otherwise valid reply, so that a missing field or a bad citation cannot do the guard's work."""
        return not rejection({**PROSE["en"], "market_read": prose, "citations": _VALID_CITATIONS}, self.bundle)


def recorded_replies(folder: Path) -> Iterator[Recorded]:
    for line in (folder / "model-replies.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        facts = {_OUR_NAMES.get(key, key): value for key, value in row["bundle"].items()}
        yield Recorded(row["raw"].replace("return_1m_pct", "month_return_pct"), bundle_of("en", **facts))


def has_figure(prose: str) -> bool:
    return any(character.isdigit() or character in "%${" for character in prose)
