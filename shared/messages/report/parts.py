"""The pieces of the report that take more than a template should do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import groupby

from shared.messages.names import display_name
from shared.messages.review.figures import trade_text
from shared.messages.thesis.pages import entry_heading, horizon_line
from shared.messages.voice import Voice
from shared.portfolio.positions import Portfolio, Position
from shared.thesis.review.episode import Review
from shared.thesis.review.plot import Plot, Point
from shared.thesis.review.report import REACTION_WINDOW, Reaction, Trip

_LARGEST_SHOWN = 20
_LONGEST_RUN = 8
_CANVAS = 1000  # the side of a chart's viewBox
_REACTIONS = {
    Reaction.CLOSED: ("Cerraste la posición", "You closed the position"),
    Reaction.REDUCED: ("Achicaste la posición", "You trimmed the position"),
    Reaction.ADDED: ("Agrandaste la posición", "You added to the position"),
    Reaction.REWROTE: ("Reescribiste la tesis", "You rewrote the thesis"),
    Reaction.WROTE: ("Anotaste algo, sin operar", "You wrote something, and did not trade"),
    Reaction.NOTHING: ("Nada en los {} días siguientes", "Nothing in the next {} days"),
    Reaction.NOT_YET: ("Nada, por ahora", "Nothing so far"),
}


@dataclass(frozen=True)
class Slice:
    name: str
    value: Decimal | None
    weight_pct: Decimal | None
    is_cash: bool


@dataclass(frozen=True)
class Event:
    at: datetime
    kind: str  # a class in the style sheet
    title: str
    words: str = ""  # the user's own
    details: tuple[str, ...] = ()


def _total(positions: Sequence[Position]) -> Decimal | None:
    known = [position.market_value for position in positions if position.market_value is not None]
    return sum(known, Decimal(0)) if len(known) == len(positions) else None


def allocation(portfolio: Portfolio, voice: Voice) -> list[Slice]:
    largest, rest = portfolio.holdings[:_LARGEST_SHOWN], portfolio.holdings[_LARGEST_SHOWN:]
    rows = [(display_name(held.instrument, voice), held.market_value, False) for held in largest]
    if rest:
        rows.append((voice.say(f"{len(rest)} más", f"{len(rest)} more"), _total(rest), False))
    if portfolio.bills:
        rows.append((voice.say("Letras del Tesoro", "Treasury bills"), _total(portfolio.bills), True))
    rows.append((voice.say("Efectivo", "Cash"), portfolio.cash, True))
    return [Slice(name, value, portfolio.weight_pct(value), is_cash) for name, value, is_cash in rows]


def full_date(moment: datetime, voice: Voice) -> str:
    """With its year, which `Voice.day` leaves out when it is this one."""
    return f"{voice.day(moment)}{voice.say('', ',')} {moment.astimezone(voice.zone).year}"


def unbroken(text: str) -> str:
    """So that a line never ends between a figure and its unit."""
    return text.replace("US$ ", "US$\N{NO-BREAK SPACE}").replace(" %", "\N{NO-BREAK SPACE}%")


def span(days: int, voice: Voice) -> str:
    if days < 60:
        return voice.say("1 día", "1 day") if days == 1 else voice.say(f"{days} días", f"{days} days")
    if (months := round(days / 30.44)) < 24:
        return voice.say(f"{months} meses", f"{months} months")
    return voice.quantity(days / Decimal("365.25"), 1) + voice.say(" años", " years")


def reaction(trip: Trip, voice: Voice) -> str:
    done = voice.say(*_REACTIONS[trip.reaction]).format(REACTION_WINDOW.days)
    if trip.reacted_after_days is None:
        return done
    if trip.reacted_after_days == 0:
        return done + voice.say(" ese mismo día", " that same day")
    return f"{done} {span(trip.reacted_after_days, voice)} {voice.say('después', 'later')}"


def _long_runs_folded(events: list[Event], voice: Voice) -> list[Event]:
    """Years of monthly purchases would bury the words between them."""
    kept = []
    for are_trades, group in groupby(events, lambda event: event.kind in ("buy", "sell")):
        run = list(group)
        if are_trades and len(run) > _LONGEST_RUN:
            count, until = len(run) - 4, voice.day(run[-3].at)
            title = voice.say(f"{count} operaciones más, hasta el {until}", f"{count} more trades, until {until}")
            run[2:-2] = [Event(run[2].at, "more", title)]
        kept += run
    return kept


def timeline(review: Review, voice: Voice) -> list[Event]:
    episode, events = review.episode, []
    for trade in review.trades:
        said = trade_text(trade, review, voice)
        events.append(Event(trade.move.at, "buy" if trade.move.quantity > 0 else "sell", said))
    for entry in episode.standing:
        own = (condition.text for condition in episode.all_conditions if condition.entry_id == entry.id)
        details = [voice.say("Se rompe si: ", "It breaks if: ") + voice.quote(text, len(text)) for text in own]
        details += [horizon_line(entry.horizon, voice)] if entry.horizon else []
        title = entry_heading(entry, episode, voice).removeprefix(f"{voice.day(entry.at)}, ")
        events.append(Event(entry.at, "entry", title, entry.text, tuple(details)))
    for condition in episode.all_conditions:
        title = voice.say("saltó ", "tripped: ") + voice.quote(condition.text)
        events += [Event(at, "level", title) for at in condition.trips]
    return _long_runs_folded(sorted(events, key=lambda event: event.at), voice)


def polyline(plot: Plot, points: Sequence[Point]) -> str:
    return " ".join(
        f"{plot.across(day) * _CANVAS:.0f},{(1 - plot.height(price)) * _CANVAS:.0f}" for day, price in points
    )
