"""The pieces of the report that take more than a template should do."""

from bisect import bisect_left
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
from shared.portfolio.totals import known_sum
from shared.thesis.review.episode import Review, Trade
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
    return known_sum(position.market_value for position in positions)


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


def _trade_events(run: list[Trade], review: Review, voice: Voice) -> list[Event]:
    """Years of monthly purchases would bury the words between them, so the middle of a long run is folded."""
    if len(run) <= _LONGEST_RUN:
        return [Event(t.move.at, "buy" if t.move.quantity > 0 else "sell", trade_text(t, review, voice)) for t in run]
    first, folded, last = run[:2], run[2:-2], run[-2:]
    count, until = len(folded), voice.day(folded[-1].move.at)
    title = voice.say(f"{count} operaciones más, hasta el {until}", f"{count} more trades, until {until}")
    middle = Event(folded[0].move.at, "more", title)
    return [*_trade_events(first, review, voice), middle, *_trade_events(last, review, voice)]


def timeline(review: Review, voice: Voice) -> list[Event]:
    episode, events = review.episode, []
    for entry in episode.standing:
        own = (condition.text for condition in episode.all_conditions if condition.entry_id == entry.id)
        details = [voice.say("Se rompe si: ", "It breaks if: ") + voice.quote(text, len(text)) for text in own]
        details += [horizon_line(entry.horizon, voice)] if entry.horizon else []
        title = entry_heading(entry, episode, voice).removeprefix(f"{voice.day(entry.at)}, ")
        events.append(Event(entry.at, "entry", title, entry.text, tuple(details)))
    for condition in episode.all_conditions:
        title = voice.say("saltó ", "tripped: ") + voice.quote(condition.text)
        events += [Event(at, "level", title) for at in condition.trips]
    between = sorted(event.at for event in events)
    runs = groupby(review.trades, lambda trade: bisect_left(between, trade.move.at))
    trades = [event for _, run in runs for event in _trade_events(list(run), review, voice)]
    return sorted(trades + events, key=lambda event: event.at)


def _places(plot: Plot, points: Sequence[Point]) -> list[str]:
    return [f"{plot.across(day) * _CANVAS:.0f},{(1 - plot.height(price)) * _CANVAS:.0f}" for day, price in points]


def polyline(plot: Plot, points: Sequence[Point]) -> str:
    return " ".join(_places(plot, points))


def dots(plot: Plot, points: Sequence[Point]) -> str:
    """A path of strokes with no length, which their round caps turn into dots."""
    return "".join(f"M{place}h0" for place in _places(plot, points))
