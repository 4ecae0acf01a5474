"""What the market flow says to a person: a quote, and Yahoo's health."""

from shared import clock
from shared.errors import MarketUnavailable, UnknownSymbol
from shared.flows.market import pauses
from shared.flows.market.lookups import view
from shared.market.data import MarketView
from shared.messages import quote
from shared.messages.message import Kind, Message
from shared.messages.voice import Voice
from shared.store.database import reading

PROBE_SYMBOL = "SPY"


def quote_message(symbol: str, voice: Voice) -> Message:
    """Never raises for want of data: the message says what is missing, in the user's language."""
    try:
        return Message(Kind.ANSWER, quote.quote_text(view(symbol, fresh_price=True), voice), symbol=symbol)
    except UnknownSymbol:
        return Message(Kind.ANSWER, quote.unknown_text(symbol, voice))
    except MarketUnavailable:
        return Message(Kind.ANSWER, quote.unavailable_text(symbol, voice), symbol=symbol)


def probe() -> str | None:
    """The problem with Yahoo, or None. It goes past the cache, but keeps a pause."""
    from shared.services.yahoo import client

    try:
        with reading() as db:
            pauses.check(db, MarketView)
        found = client.history(PROBE_SYMBOL, clock.now().date())
    except MarketUnavailable as failure:
        return f"{failure}."
    return None if found else f"Yahoo has no price for {PROBE_SYMBOL}, so its answers cannot be trusted."
