from dataclasses import asdict, replace

import typer

from producers.cli import output
from producers.cli.options import Deliver, Json, Symbol
from shared.flows import market
from shared.flows.audience import TERMINAL, voice_for
from shared.market.data import MarketView
from shared.market.freshness import is_behind
from shared.messages import quote as wording
from shared.messages.voice import Voice
from shared.portfolio.symbols import parse_symbol
from shared.store.database import reading

app = typer.Typer()


def _document(view: MarketView, voice: Voice) -> dict[str, object]:
    facts = view.fundamentals
    percentages = {
        "day_change_pct": view.quote.day_change_pct,
        "month_change_pct": wording.change_pct(view.quote, view.month_ago),
        "year_change_pct": wording.change_pct(view.quote, view.year_ago),
        "dividend_yield_pct": wording.dividend_yield_pct(view),
    }
    return {
        **asdict(view.quote),
        **{name: None if value is None else round(value, 2) for name, value in percentages.items()},
        "stale": is_behind(view.quote.at, voice.now),
        "sector": facts and facts.sector,
        "pe_ratio": facts and facts.pe_ratio,
        "next_earnings": facts and facts.next_earnings,
        "earnings_is_estimate": facts.earnings_is_estimate if facts and facts.next_earnings else None,
        "fundamentals_at": facts and facts.fetched_at,
    }


def _table(view: MarketView, voice: Voice) -> str:
    rows = [("Price", voice.money(view.quote.price, view.quote.currency)), *wording.quote_rows(view, voice)]
    if view.fundamentals and view.fundamentals.sector:
        rows.append(("Sector", view.fundamentals.sector))
    rows.append(("Source", wording.source_line(view.quote, voice)))
    return output.table([view.quote.symbol, view.quote.name or ""], rows)


@app.command()
def quote(symbol: Symbol, as_json: Json = False, deliver: Deliver = False) -> None:
    """Show a price, at most 15 minutes old while the market is open, and a few facts beside it."""
    symbol = parse_symbol(symbol)
    if deliver:
        from producers.dispatch import deliver_answer

        deliver_answer(lambda voice: market.quote_message(symbol, voice), as_json=as_json)
        return
    with output.progress(f"Looking up {symbol}"):
        view = market.view(symbol, fresh_price=True)
    with reading() as db:
        voice = replace(voice_for(db, TERMINAL), language="en")
    if as_json:
        output.show_json(_document(view, voice))
    else:
        output.show(_table(view, voice))
