"""Tries one sentence on the guard, inside a reply that is otherwise fine."""

from bench.guard.bundles import bundle_of, rejection
from tests.standins.model import PROSE

# An add to the largest position, after a month down in a year up.
FACTS = {
    "ticker": "NVDA",
    "name": "NVIDIA Corporation",
    "action": "increased",
    "side": "long",
    "last_price": "134.43",
    "day_return": "0.8",
    "month_return": "-6.8",
    "year_return": "38.5",
    "from_high": "-21.4",
    "range": "far_from_high",
    "benchmark": "SPY",
    "vs_benchmark": "ahead",
    "weight_before": "16.9",
    "weight_after": "20.3",
    "cash_before": "9",
    "cash_after": "5.6",
    "top_weight": "58",
    "size": "largest",
    "vs_cost": "above_cost",
    "gain": "31",
    "thesis": "Demand outruns supply",
}


def bundle(language="en", **changes):
    return bundle_of(language, **FACTS | changes)


def reply(**changes):
    return {**PROSE["en"], "citations": ["affected_ticker", "action"], **changes}


def verdict(sentence, field="market_read", language="en", **changes):
    """The reason it is rejected, or None."""
    error = rejection(reply(**{field: sentence}), bundle(language, **changes))
    return error and error.reason


def lines(text):
    """Examples, one a line or separated by bars."""
    return [example.strip() for line in text.strip().splitlines() for example in line.split(" | ")]
