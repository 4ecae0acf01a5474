"""Decides whether the model's words may reach the user."""

from shared.judgment.facts import Bundle
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.shape import PROSE_LIMITS, read_citations, read_fields
from shared.judgment.reply import Commentary, Completion


def check(completion: Completion, bundle: Bundle) -> Commentary:
    fields = read_fields(completion)
    for name in PROSE_LIMITS:
        if any(character.isnumeric() for character in fields[name]):
            raise Reason.NUMERAL.error(fields[name])
    prose = {name: fields[name] for name in PROSE_LIMITS}
    return Commentary(**prose, citations=read_citations(fields["citations"], bundle))
