"""How long market data may be used without asking again."""

from datetime import datetime, timedelta

from shared.market import hours
from shared.market.data import Quote
from shared.market.history import History

KEEP = timedelta(hours=6)
KEEP_SECTOR = timedelta(days=30)
ASKED_PRICE_AGE = timedelta(minutes=15)
# A fund or a delayed feed never has a price that young, and asking again at once would not bring one.
JUST_FETCHED = timedelta(minutes=1)


def is_recent(fetched_at: datetime, now: datetime, limit: timedelta = KEEP) -> bool:
    """A time in the future, left by a clock that was set back, does not count."""
    return -JUST_FETCHED < now - fetched_at < limit


def is_current_price(quote: Quote | History, fetched_at: datetime, now: datetime) -> bool:
    """Good enough for someone who asks what it costs now. Other exchanges' hours are not known."""
    if is_recent(fetched_at, now, JUST_FETCHED):
        return True
    if hours.is_open(now) or quote.currency != "USD":
        return is_recent(quote.at, now, ASKED_PRICE_AGE)
    return fetched_at >= hours.last_close(now)


def is_behind(price_time: datetime, now: datetime) -> bool:
    """Whether the market has traded on since, so that the price's age must be said."""
    return (now if hours.is_open(now) else hours.last_close(now)) - price_time > ASKED_PRICE_AGE
