"""Reads what a decision needs, and only when it asks: most group talk costs one small query."""

from functools import cache, partial

from sqlalchemy import Connection

from shared.conversation.dialogue import Owed, Scene
from shared.store import chat as stored


def _known(db: Connection) -> dict[str, str | None]:
    from shared.market.data import MarketView, Quote
    from shared.store import ledger, market, portfolio

    held = portfolio.load(db)
    instruments = [episode.instrument for episode in ledger.listed(db) + ledger.owing(db)]
    instruments += [position.instrument for position in held.positions] if held else []
    names = {instrument.symbol: instrument.name for instrument in instruments}
    # Schwab's API gives a stock no name, so Yahoo's is used where it has been seen.
    if nameless := [symbol for symbol, name in names.items() if name is None]:
        quotes = [cached.value.quote for cached in market.load(db, MarketView, nameless).values() if cached.value]
        quotes += [cached.value for cached in market.load(db, Quote, nameless).values() if cached.value]
        names |= {quote.symbol: quote.name for quote in quotes if quote.name}
    return names


def _owed(db: Connection) -> dict[str, Owed]:
    from shared.store import ledger

    return {episode.symbol: Owed(episode.owed, episode.asked_at) for episode in ledger.owing(db) if episode.owed}


def _thesis_of(db: Connection, symbol: str | None) -> str | None:
    from shared.store import ledger

    episodes = ledger.of_symbol(db, symbol) if symbol else ledger.of_last_write(db)
    return episodes[-1].thesis.text if episodes and episodes[-1].thesis else None


def scene(db: Connection, chat: str | None) -> Scene:
    return Scene(stored.asked(db, chat), cache(partial(_known, db)), cache(partial(_owed, db)), partial(_thesis_of, db))
