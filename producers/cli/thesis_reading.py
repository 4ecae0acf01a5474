"""The verbs that read the ledger. They import little, to start quickly."""

from collections.abc import Callable
from textwrap import shorten
from typing import TYPE_CHECKING

from producers.cli import output
from producers.cli.options import MAX_TEXT_LENGTH, Deliver, Json, Symbol
from shared.errors import BadInput
from shared.flows.audience import TERMINAL, voice_for
from shared.messages.names import display_name
from shared.portfolio.symbols import parse_symbol
from shared.store import ledger
from shared.store.database import reading
from shared.thesis.conditions import State
from shared.thesis.documents import in_full, summary
from shared.thesis.episodes import Episode

if TYPE_CHECKING:
    from shared.messages.message import Message
    from shared.messages.voice import Voice

_THESIS_WIDTH = 60


def _deliver(word: Callable[["Voice"], "Message"], *, as_json: bool) -> None:
    from producers.dispatch import deliver_answer

    deliver_answer(word, as_json=as_json)


def show(symbol: Symbol, as_json: Json = False, deliver: Deliver = False) -> None:
    """Show a thesis, and how its conditions stand."""
    from shared.messages.thesis.pages import thesis_page

    symbol = parse_symbol(symbol)
    with reading() as db:
        episode, voice = ledger.latest(db, symbol), voice_for(db, TERMINAL)
    if episode is None:
        raise BadInput(f'Nothing is written about {symbol}. Start with `pm-cli thesis add {symbol} --text "..."`.')
    if deliver:
        _deliver(lambda voice: thesis_page(episode, voice), as_json=as_json)
    elif as_json:
        output.show_json(in_full(episode))
    else:
        output.show(thesis_page(episode, voice, limit=MAX_TEXT_LENGTH).text)


def _name(episode: Episode, voice: "Voice") -> str:
    """The symbol is what the other verbs take, but nobody knows a bond by it."""
    name = display_name(episode.instrument, voice)
    return name if name == episode.symbol else f"{episode.symbol} ({name})"


def _row(episode: Episode, voice: "Voice") -> list[str]:
    entry, states = episode.thesis or episode.standing[-1], [c.state for c in episode.conditions]
    met, not_met = states.count(State.MET), states.count(State.NOT_MET)
    return [
        _name(episode, voice),
        episode.status + (f" ({episode.verdict.outcome})" if episode.verdict else ""),
        f"{entry.at:%Y-%m-%d}",
        f"{met} of {met + not_met}" if met + not_met else "",
        shorten(entry.text[: 2 * _THESIS_WIDTH], _THESIS_WIDTH, placeholder="…") or f"({entry.kind})",
    ]


def list_theses(as_json: Json = False, deliver: Deliver = False) -> None:
    """List every thesis: open ones, drafts, then closed ones."""
    with reading() as db:
        episodes, voice = ledger.listed(db), voice_for(db, TERMINAL)
    if deliver:
        from shared.messages.thesis.pages import list_page

        _deliver(lambda voice: list_page(episodes, voice), as_json=as_json)
    elif as_json:
        output.show_json([summary(episode) for episode in episodes])
    elif episodes:
        rows = [_row(episode, voice) for episode in episodes]
        output.show(output.table(["Symbol", "Status", "Written", "Conditions met", "Thesis"], rows))
    else:
        output.show('No theses yet. Write one with `pm-cli thesis add SYMBOL --text "..."`.')


def pending(as_json: Json = False, deliver: Deliver = False) -> None:
    """List the theses and outcomes you still owe."""
    from shared.flows.ledger import pending as owed
    from shared.messages.thesis.pages import pending_page

    with reading() as db:
        owing, voice = owed(db), voice_for(db, TERMINAL)
    if deliver:
        _deliver(lambda voice: pending_page(owing, voice), as_json=as_json)
    elif as_json:
        output.show_json([{"symbol": e.symbol, "owed": e.owed, "asked_at": e.asked_at} for e in owing])
    elif owing:
        rows = [[_name(e, voice), str(e.owed), f"{e.asked_at:%Y-%m-%d}" if e.asked_at else "not yet"] for e in owing]
        output.show(output.table(["Symbol", "Owed", "Asked"], rows))
        output.show("\nAnswer with `pm-cli thesis add` or `close`, or let one go with `skip`.")
    else:
        output.show("Nothing is pending.")
