from sqlalchemy import Connection

from shared.messages.message import Kind, Message
from shared.messages.thesis import pages
from shared.messages.voice import Voice
from shared.store import ledger, portfolio
from shared.thesis.episodes import Episode
from shared.thesis.holdings import holdings_of
from shared.thesis.schedule import in_turn


def pending(db: Connection) -> list[Episode]:
    owing = ledger.owing(db)
    return in_turn(owing, holdings_of(portfolio.load(db))) if len(owing) > 1 else owing


def pending_message(db: Connection, voice: Voice) -> Message:
    return pages.pending_page(pending(db), voice)


def list_message(db: Connection, voice: Voice) -> Message:
    return pages.list_page(ledger.listed(db), voice)


def thesis_message(db: Connection, symbol: str, voice: Voice) -> Message:
    if episode := ledger.latest(db, symbol):
        return pages.thesis_page(episode, voice)
    return Message(
        Kind.ANSWER, voice.say(f"No tengo nada anotado sobre {symbol}.", f"Nothing is written about {symbol}.")
    )
