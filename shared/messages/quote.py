"""A quote in words. It holds public facts only, so it reads the same in a group."""

from datetime import timedelta
from decimal import Decimal

from shared.market import hours
from shared.market.data import MarketView, PastPrice, Quote
from shared.market.freshness import KEEP, is_behind
from shared.messages.voice import Voice


def change_pct(quote: Quote, past: PastPrice | None) -> Decimal | None:
    return (quote.price / past.close - 1) * 100 if past else None


def dividend_yield_pct(view: MarketView) -> Decimal | None:
    return view.year_dividends and view.year_dividends * 100 / view.quote.price


def age(elapsed: timedelta, voice: Voice) -> str:
    if elapsed.days >= 2:
        return voice.say(f"{elapsed.days} días", f"{elapsed.days} days")
    minutes = elapsed // timedelta(minutes=1)
    return f"{minutes // 60} h" if minutes >= 120 else f"{minutes} min"


def _changes(view: MarketView, voice: Voice) -> list[tuple[str, str]]:
    quote = view.quote
    is_today = hours.market_day(quote.at) == hours.market_day(voice.now)
    changes = {
        voice.say("Hoy", "Today") if is_today else voice.say("Última rueda", "Last session"): quote.day_change_pct,
        voice.say("En un mes", "One month"): change_pct(quote, view.month_ago),
        voice.say("En un año", "One year"): change_pct(quote, view.year_ago),
    }
    return [(label, voice.percent(value, signed=True)) for label, value in changes.items() if value is not None]


def _company(view: MarketView, voice: Voice) -> list[tuple[str, str]]:
    if (facts := view.fundamentals) is None:
        return []
    rows = []
    if facts.pe_ratio:
        dated = f" ({voice.day(facts.fetched_at)})" if voice.now - facts.fetched_at > KEEP else ""
        rows.append((voice.say("Precio/ganancias", "P/E"), voice.number(facts.pe_ratio, 1) + dated))
    if facts.next_earnings:
        guess = voice.say(" (estimado)", " (estimated)") if facts.earnings_is_estimate else ""
        rows.append((voice.say("Próximo balance", "Next earnings"), voice.day(facts.next_earnings) + guess))
    return rows


def quote_rows(view: MarketView, voice: Voice) -> list[tuple[str, str]]:
    """Each known fact as a label and a value."""
    quote, rows = view.quote, _changes(view, voice)
    if quote.year_low and quote.year_high:
        low, high = (voice.money(edge, quote.currency) for edge in (quote.year_low, quote.year_high))
        rows.append(
            (voice.say("Rango de 52 semanas", "52-week range"), voice.say(f"{low} a {high}", f"{low} to {high}"))
        )
    if paid := dividend_yield_pct(view):
        rows.append((voice.say("Dividendos del último año", "Dividend yield, past year"), voice.percent(paid)))
    return rows + _company(view, voice)


def source_line(quote: Quote, voice: Voice) -> str:
    line = f"Yahoo {voice.moment(quote.at)}"
    if not is_behind(quote.at, voice.now):
        return line
    old = age(voice.now - quote.at, voice)
    return voice.say(f"{line} · el precio es de hace {old}", f"{line} · this price is {old} old")


def title(quote: Quote) -> str:
    return f"{quote.symbol} ({quote.name})" if quote.name else quote.symbol


def quote_text(view: MarketView, voice: Voice) -> str:
    quote = view.quote
    facts = "\n".join(f"• {label}: {value}" for label, value in quote_rows(view, voice))
    parts = (f"{title(quote)}: {voice.money(quote.price, quote.currency)}", facts, source_line(quote, voice))
    return "\n\n".join(part for part in parts if part)


def unknown_text(symbol: str, voice: Voice) -> str:
    return voice.say(
        f"No encuentro un precio para {symbol}. Cotizo acciones, fondos e índices: ¿está bien escrito el símbolo?",
        f"I can't find a price for {symbol}. I quote stocks, funds and indexes: is the symbol spelled right?",
    )


def unavailable_text(symbol: str, voice: Voice) -> str:
    return voice.say(
        f"Yahoo no responde y no tengo un precio guardado de {symbol}. Probá de nuevo en un rato.",
        f"Yahoo isn't answering and I have no saved price for {symbol}. Try again in a while.",
    )
