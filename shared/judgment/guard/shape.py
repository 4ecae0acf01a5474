"""The reply is finished, is one JSON object of the five fields, and cites facts that the model was shown."""

import json
import re
from typing import Any

from shared.judgment.facts import Bundle, Key
from shared.judgment.guard.reasons import Reason
from shared.judgment.reply import Completion

# In characters, at about twice what the prompt asks for. They also bound the time that every other check takes.
PROSE_LIMITS = {"headline": 160, "market_read": 400, "portfolio_impact_read": 400, "ask_to_giu": 320}
PROSE_HINTS = {
    "headline": "the point, in a short sentence",
    "market_read": "a sentence on the price",
    "portfolio_impact_read": "a sentence on the portfolio",
    "ask_to_giu": "one pointed question about their reasoning or what would change their mind",
}
MAX_REPLY_CHARACTERS = 4000
MIN_CITATIONS = 2

_FENCE = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


def read_fields(completion: Completion) -> dict[str, Any]:
    if completion.finish_reason != "stop":
        raise Reason.UNFINISHED.error(str(completion.finish_reason))
    content = (completion.content or "").strip()
    if not content:
        raise Reason.EMPTY.error()
    if len(content) > MAX_REPLY_CHARACTERS:
        raise Reason.TOO_LONG.error()
    fenced = _FENCE.fullmatch(content)
    try:
        fields = json.loads(fenced[1] if fenced else content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise Reason.MALFORMED.error(content) from None
    if not isinstance(fields, dict):
        raise Reason.MALFORMED.error(content)
    if odd := fields.keys() ^ {*PROSE_LIMITS, "citations"}:
        raise Reason.WRONG_FIELDS.error(", ".join(sorted(odd)))
    for name, limit in PROSE_LIMITS.items():
        if not isinstance(fields[name], str):
            raise Reason.WRONG_FIELDS.error(name)
        if len(fields[name]) > limit:
            raise Reason.TOO_LONG.error(name)
        if fields[name].lower().strip(" .?") == PROSE_HINTS[name]:  # a small model copies the prompt's example
            raise Reason.PLACEHOLDER.error(name)
    return fields


def read_citations(cited: object, bundle: Bundle) -> tuple[Key, ...]:
    if not isinstance(cited, list) or not all(isinstance(key, str) for key in cited):
        raise Reason.WRONG_FIELDS.error("citations")
    shown = {fact.key for fact in bundle.shareable}
    if unknown := [key for key in cited if key not in shown]:
        raise Reason.UNKNOWN_CITATION.error(", ".join(unknown))
    distinct = tuple(map(Key, dict.fromkeys(cited)))
    if len(distinct) < MIN_CITATIONS:
        raise Reason.TOO_FEW_CITATIONS.error(", ".join(cited))
    return distinct


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise Reason.WRONG_FIELDS.error("a field appears twice")
    return fields
