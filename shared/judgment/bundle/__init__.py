"""Freezes everything known about a case into the context bundle."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import chain

from shared.judgment.bundle.market import add_market, fresher, quoted_price
from shared.judgment.bundle.question import add_question, held_as_of
from shared.judgment.bundle.sheet import Sheet
from shared.judgment.bundle.trade import add_trade, broker_price, is_priced_per_share, move_of
from shared.judgment.bundle.weights import add_weights
from shared.judgment.case import Brief, Case
from shared.judgment.facts import Bundle, Input, Key, Origin, Unit
from shared.portfolio.impact import Move, other_holdings
from shared.portfolio.positions import AssetClass, Instrument, Portfolio
from shared.portfolio.what_if import Obstacle
from shared.preferences import Preferences
from shared.thesis.context import ThesisContext


def instrument_of(case: Case, portfolio: Portfolio | None) -> Instrument:
    if case.trade:
        return case.trade.change.instrument
    symbol = case.request.symbol
    # Money-market funds are among each account's positions only.
    held = chain(portfolio.positions, *(account.positions for account in portfolio.accounts)) if portfolio else ()
    return next((each.instrument for each in held if each.symbol == symbol), Instrument(symbol, AssetClass.OTHER))


def _brokers_price(case: Case, instrument: Instrument, portfolio: Portfolio | None) -> Input | None:
    if not is_priced_per_share(instrument):
        return None
    if trade := case.trade:
        still_held = trade.change.quantity_after != 0
        return broker_price("price", trade.change.unit_value if still_held else None, trade.after.at)
    assert portfolio is not None
    position = portfolio.position(instrument.symbol)
    return broker_price("price", position.unit_value if position else None, held_as_of(portfolio, instrument.symbol))


def _add_identity(sheet: Sheet, case: Case, instrument: Instrument, at: datetime) -> None:
    sheet.state(Key.TICKER, instrument.symbol, Unit.NAME, Origin.SCHWAB if case.trade else Origin.USER, at)
    quote = case.markets.own.quote if case.markets.own else None
    if quote and quote.name:
        sheet.state(Key.NAME, quote.name, Unit.NAME, Origin.YAHOO, quote.at)
    elif is_priced_per_share(instrument):  # a bond's or an option's description is mostly figures
        sheet.state(Key.NAME, instrument.name, Unit.NAME, Origin.SCHWAB, at)
    if instrument.asset_class is not AssetClass.OTHER:
        sheet.state(Key.ASSET_CLASS, instrument.asset_class, Unit.LABEL, Origin.SCHWAB, at)
    sheet.state(Key.UNDERLYING, instrument.underlying, Unit.NAME, Origin.SCHWAB, at)


def _side(move: Move, *, traded: bool) -> str:
    before, after = (move.before or move.after).quantity, move.after.quantity
    quantity = (after or before if traded else before) or Decimal(0)
    return "short" if quantity < 0 else "long" if quantity or traded else "not_held"


def _add_users_words(sheet: Sheet, thesis: ThesisContext, question: str | None, now: datetime) -> None:
    for key, words in ((Key.THESIS, thesis.thesis), (Key.LAST_LESSON, thesis.last_lesson)):
        if words:
            sheet.state(key, words.text, Unit.WORDS, Origin.USER, words.at)
    sheet.state(Key.MET_CONDITION, thesis.met_condition, Unit.WORDS, Origin.USER, now)
    sheet.state(Key.HORIZON_USED, thesis.horizon_used_pct, Unit.PERCENT, Origin.COMPUTED, now)
    sheet.state(Key.QUESTION, question, Unit.WORDS, Origin.USER, now)


def prepare(
    case: Case,
    portfolio: Portfolio | None,
    thesis: ThesisContext,
    prefs: Preferences,
    now: datetime,
    *,
    overheard: bool = False,
) -> Brief | Obstacle:
    sheet, request, trade, view = Sheet(), case.request, case.trade, case.markets.own
    instrument = instrument_of(case, portfolio)
    if not trade and instrument.asset_class is AssetClass.CASH:
        return Obstacle.COUNTS_AS_CASH
    at = trade.after.at if trade else held_as_of(portfolio, request.symbol) if portfolio else now
    _add_identity(sheet, case, instrument, at)
    latest = fresher(_brokers_price(case, instrument, portfolio), quoted_price(view))
    move: Move | Obstacle | None
    if trade:
        move = move_of(trade)
        accounts = portfolio.accounts if portfolio else ()
        add_trade(sheet, trade, move, name_account=len(accounts) > 1 or any(each.nickname for each in accounts))
    else:
        move = add_question(sheet, request.symbol, request.idea, portfolio, latest, view, now)
    if isinstance(move, Obstacle):
        return move
    if request.idea and overheard:
        sheet.state(Key.OVERHEARD, "yes", Unit.DETAIL, Origin.USER, now)
    sheet.adopt(Key.LAST_PRICE, latest)
    if latest and view:
        add_market(sheet, latest, view, case.markets.benchmark, now)
    if move and portfolio:
        sheet.state(Key.SIDE, _side(move, traded=trade is not None), Unit.LABEL, Origin.SCHWAB, at)
        add_weights(sheet, move, other_holdings(portfolio, request.symbol), case.markets, prefs.max_weight_pct, at)
    _add_users_words(sheet, thesis, request.question, now)
    bundle = Bundle(prefs.language, tuple(sheet.facts))
    brief = Brief(request.chat, instrument, bundle, thesis)
    return replace(brief, change_id=trade.change_id, grouped=trade.grouped) if trade else brief
