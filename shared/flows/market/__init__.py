"""Market data, cached in the database for every process."""

from shared.flows.market.answers import probe, quote_message
from shared.flows.market.lookups import fundamentals, histories, quotes, remember, sectors, view

__all__ = ["fundamentals", "histories", "probe", "quote_message", "quotes", "remember", "sectors", "view"]
