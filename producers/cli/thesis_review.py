"""`thesis review` and `thesis report`. What they need is imported on use, to keep the other thesis verbs quick."""

from pathlib import Path
from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Deliver, Json, Symbol, delivery_chat
from shared.errors import BadInput
from shared.flows.audience import TERMINAL, voice_for
from shared.messages.message import Attachment
from shared.messages.voice import Voice
from shared.portfolio.symbols import parse_symbol
from shared.settings import home, settings
from shared.store.database import reading

Output = Annotated[
    Path | None, typer.Option("--output", dir_okay=False, help="Where to save the page, if not in the home folder.")
]


def _terminal_voice() -> Voice:
    with reading() as db:
        return voice_for(db, TERMINAL)


def _saved(attachment: Attachment, path: Path | None = None) -> str:
    if path is None:
        path = home() / "reviews" / attachment.name
        path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(attachment.content)
    return str(path.absolute())


def review(symbol: Symbol, as_json: Json = False, deliver: Deliver = False) -> None:
    """Set what you wrote beside what happened, with a chart."""
    from producers.cli.review_documents import review_document
    from shared.flows import review as reviews
    from shared.messages.review.text import review_text

    symbol = parse_symbol(symbol)
    if deliver:
        from producers.dispatch import deliver_answer

        deliver_answer(lambda voice: reviews.review_message(symbol, voice), as_json=as_json)
        return
    with output.progress(f"Reviewing {symbol}"):
        if (found := reviews.review_of(symbol)) is None:
            raise BadInput(f"{symbol} has never been held or written about. See `pm-cli thesis list`.")
        voice = _terminal_voice()
        chart = reviews.chart_of(found, voice)
    path = _saved(chart) if chart else None
    if as_json:
        output.show_json(review_document(found, voice) | {"chart": path})
    else:
        output.show(review_text(found, voice, complete=True))
        if path:
            output.show(f"\nChart: {path}")


def report(path: Output = None, as_json: Json = False, deliver: Deliver = False) -> None:
    """Write the yearly look back, as one HTML page."""
    from producers.cli.review_documents import review_document
    from shared.flows import review as reviews

    if deliver:
        from producers.dispatch import deliver_answer

        delivery_chat()
        if path is not None:
            raise BadInput("--deliver sends the page and saves none. Leave out --output or --deliver.")
        if (owner := settings().owner) is None:
            raise BadInput("The report goes only to the owner's direct chat. Set PM_OWNER, or leave out --deliver.")
        deliver_answer(reviews.report_message, as_json=as_json, chat=owner)
        return
    with output.progress("Writing the report"):
        found, voice = reviews.report(), _terminal_voice()
        saved = _saved(reviews.page_of(found, voice), path)
    if as_json:
        output.show_json({"path": saved, "episodes": [review_document(one, voice) for one in found.reviews]})
    else:
        output.show(f"Report: {saved}")
