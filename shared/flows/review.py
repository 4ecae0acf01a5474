"""Reviews and the yearly report. They open their own transactions, and work on whatever market data can be had."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from shared import clock
from shared.flows import market
from shared.messages.message import Attachment, Kind, Message
from shared.messages.review import text
from shared.messages.voice import Voice
from shared.portfolio.positions import Portfolio
from shared.settings import home
from shared.store import changes, ledger, portfolio, prefs, transactions
from shared.store.database import reading
from shared.thesis.episodes import Episode
from shared.thesis.holdings import holdings_of
from shared.thesis.review.episode import Review, history_needed_since, review
from shared.thesis.review.plot import plot_of
from shared.thesis.review.record import Record


@dataclass(frozen=True)
class Report:
    portfolio: Portfolio | None
    reviews: list[Review]


def _records(db: Connection, episodes: Sequence[Episode], held: Portfolio | None) -> dict[int, Record]:
    holdings = holdings_of(held)
    positions = {position.symbol: position for position in held.positions} if held else {}
    by_names: dict[tuple[str, ...], Record] = {}
    for names in {(episode.symbol, *episode.former_symbols) for episode in episodes}:
        oldest_name_first = dict.fromkeys((*names[1:], names[0]))
        by_names[names] = Record(
            held.as_of if held else clock.now(),
            positions.get(names[0]),
            holdings.get(names[0]),
            tuple(transactions.of_symbols(db, names)),
            tuple(change for name in oldest_name_first for change in changes.own(db, name)),
        )
    return {episode.id: by_names[episode.symbol, *episode.former_symbols] for episode in episodes}


def _reviews(episodes: Sequence[Episode], *, fresh_price: bool) -> Report:
    with reading() as db:
        held, benchmark = portfolio.load(db), prefs.load(db).benchmark
        records = _records(db, episodes, held)
    since: dict[str, date] = {}
    # Fetching stops at a deadline, so the benchmark and what the user wrote about go first.
    for episode in sorted(episodes, key=lambda episode: not episode.entries):
        start = history_needed_since(episode, records[episode.id])
        for symbol in (benchmark, episode.symbol):
            since[symbol] = min(start, since.get(symbol, start))
    found, now = market.histories(since, fresh_price=fresh_price), clock.now()
    reviews = [
        review(one, records[one.id], found.get(one.symbol), found.get(benchmark), benchmark_symbol=benchmark, now=now)
        for one in episodes
    ]
    return Report(held, reviews)


def review_of(symbol: str) -> Review | None:
    """Of the latest episode. None if the symbol was never held or written about."""
    with reading() as db:
        episode = ledger.latest(db, symbol)
    return _reviews([episode], fresh_price=True).reviews[0] if episode else None


def chart_of(found: Review, voice: Voice) -> Attachment | None:
    if (plot := plot_of(found)) is None:
        return None
    # Under systemd or in a container its usual folder may be read-only, and it would list the fonts at every start.
    os.environ.setdefault("MPLCONFIGDIR", str(home() / "matplotlib"))
    from shared.messages.review.chart import chart_png

    symbol = found.episode.symbol
    name = f"{re.sub('[^A-Z0-9]+', '-', symbol).strip('-')}-{found.today}.png"
    return Attachment(name, chart_png(plot, symbol, found.benchmark_symbol, voice))


def review_message(symbol: str, voice: Voice) -> Message:
    if (found := review_of(symbol)) is None:
        return Message(Kind.ANSWER, text.nothing_to_review(symbol, voice))
    return Message(
        Kind.ANSWER,
        text.review_text(found, voice, complete=False),
        symbol=found.episode.symbol,
        topic=text.topic(found),
        attachment=chart_of(found, voice),
    )


def report() -> Report:
    with reading() as db:
        episodes = [episode for episode in ledger.everything(db) if episode.opened_at or episode.standing]
    return _reviews(episodes, fresh_price=False)


def page_of(found: Report, voice: Voice) -> Attachment:
    from shared.messages.report.page import report_html

    html = report_html(found.portfolio, found.reviews, voice)
    return Attachment(f"{voice.say('informe', 'report')}-{voice.now.astimezone(voice.zone).date()}.html", html.encode())


def report_message(voice: Voice) -> Message:
    """For the owner's direct chat only: it holds everything that was written."""
    words = voice.say(
        "Acá va tu informe. Abrilo en el navegador; anda sin conexión.",
        "Here is your report. Open it in a browser; it works offline.",
    )
    return Message(Kind.ANSWER, words, attachment=page_of(report(), voice))
