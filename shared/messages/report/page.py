"""Fills the templates, which escape every value."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from shared.messages import conditions
from shared.messages.names import display_name
from shared.messages.report import parts
from shared.messages.review import figures, labels
from shared.messages.thesis import pages
from shared.messages.voice import Voice
from shared.portfolio.positions import Portfolio
from shared.thesis.review import report
from shared.thesis.review.episode import Review
from shared.thesis.review.plot import plot_of


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("shared.messages.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["unbroken"] = parts.unbroken
    templates.globals.update(
        conditions=conditions,
        display_name=display_name,
        figures=figures,
        labels=labels,
        pages=pages,
        parts=parts,
        plot_of=plot_of,
        enough_cases=report.ENOUGH_CASES,
        reaction_days=report.REACTION_WINDOW.days,
    )
    return templates


def report_html(portfolio: Portfolio | None, reviews: Sequence[Review], voice: Voice) -> str:
    # Holdings first, then the latest to end.
    ordered = sorted(reviews, key=lambda one: (one.ended is None, one.ended, bool(one.episode.standing)), reverse=True)
    page = _templates().get_template("report.html")
    return page.render(
        voice=voice,
        t=voice.say,
        portfolio=portfolio,
        reviews=ordered,
        outcomes=report.outcome_table(ordered),
        holding_times=report.holding_times(ordered),
        trips=report.trips(ordered),
    )
