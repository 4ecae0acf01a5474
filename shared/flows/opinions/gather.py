"""Adds what Yahoo knows to a case. Market data is optional: without it the broker's facts carry the opinion."""

import logging

from shared.errors import MarketUnavailable, UnknownSymbol
from shared.flows import market
from shared.judgment.bundle import instrument_of
from shared.judgment.case import Case, Markets
from shared.market.data import MarketView
from shared.portfolio.impact import other_holdings, stocks_of
from shared.portfolio.positions import AssetClass
from shared.store import portfolio as stored_portfolio
from shared.store import prefs
from shared.store.database import reading

_NOT_AT_YAHOO = (AssetClass.BOND, AssetClass.TREASURY_BILL, AssetClass.CASH)

log = logging.getLogger(__name__)


def _view(symbol: str, *, fresh_price: bool, must_exist: bool = False) -> MarketView | None:
    try:
        return market.view(symbol, fresh_price=fresh_price)
    except (MarketUnavailable, UnknownSymbol) as error:
        if must_exist and isinstance(error, UnknownSymbol):
            raise
        log.warning("Going ahead without market data: %s", error)
        return None


def gather(case: Case) -> Markets:
    """Raises UnknownSymbol for a question about something that neither the broker nor Yahoo knows."""
    with reading() as db:
        portfolio, benchmark = stored_portfolio.load(db), prefs.load(db).benchmark
    symbol, asked = case.request.symbol, case.trade is None
    instrument = instrument_of(case, portfolio)
    if instrument.asset_class in _NOT_AT_YAHOO:
        return Markets()
    held = portfolio is not None and portfolio.position(symbol) is not None
    own = _view(instrument.underlying or symbol, fresh_price=asked, must_exist=asked and not held)
    if own is None:
        return Markets()
    sectors = {}
    if portfolio and own.fundamentals and own.fundamentals.sector:
        peers = [stock.symbol for stock in stocks_of(other_holdings(portfolio, symbol))]
        # Only a what-if is worth waiting for them; other opinions use what is already known.
        sectors = market.sectors(peers, fetch=case.request.idea is not None)
    return Markets(own, _view(benchmark, fresh_price=False) if own.year_ago else None, sectors)
