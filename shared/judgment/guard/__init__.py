"""Decides whether the model's words may reach the user. Each kind of check has its module; `words` has the lists."""

from shared.judgment.facts import Bundle
from shared.judgment.guard import sentences
from shared.judgment.guard.advice import check_advice
from shared.judgment.guard.characters import check_characters, clean
from shared.judgment.guard.comparisons import check_comparisons
from shared.judgment.guard.context import Context
from shared.judgment.guard.forecasts import check_forecasts
from shared.judgment.guard.moves import check_moves
from shared.judgment.guard.quantities import check_quantities
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.shape import PROSE_LIMITS, read_citations, read_fields
from shared.judgment.guard.tickers import check_tickers
from shared.judgment.guard.topics import check_topics
from shared.judgment.guard.trades import check_trade
from shared.judgment.reply import Commentary, Completion

# In order of gravity, as the first to object names the reason.
_CHECKS = (
    check_quantities,
    check_advice,
    check_forecasts,
    check_topics,
    check_tickers,
    check_trade,
    check_moves,
    check_comparisons,
)


def check(completion: Completion, bundle: Bundle) -> Commentary:
    """The reply's text, cleaned, or JudgmentValidationError with the reason."""
    fields = read_fields(completion)
    citations = read_citations(fields["citations"], bundle)
    context = Context(bundle)
    prose = {field: context.names.without_index_numbers(clean(fields[field])) for field in PROSE_LIMITS}
    for field in ("market_read", "portfolio_impact_read"):
        # These two run on in one paragraph, where an unfinished end and the next start could join into a figure.
        prose[field] += "." if prose[field][-1:].isalnum() else ""
    written = []
    for field, text in prose.items():
        masked = context.names.masked(text)
        check_characters(masked)
        if not any(map(str.isalpha, masked)):
            raise Reason.EMPTY.error(field)
        written += sentences.split(field, context.names.with_short_names_masked(masked))
    for check_one in _CHECKS:
        for sentence in written:
            check_one(sentence, context)
    return Commentary(**prose, citations=citations)
