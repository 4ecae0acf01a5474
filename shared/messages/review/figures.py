"""The sentences of a review that hold figures. The report uses the same ones."""

from decimal import Decimal

from shared.messages.voice import Voice
from shared.portfolio.positions import AssetClass
from shared.thesis.review.episode import Gap, Review, Trade
from shared.thesis.review.moves import Cause
from shared.thesis.review.returns import Basis, Performance

_SHARES = ("acción|acciones", "share|shares")
_UNITS = {
    AssetClass.OPTION: ("contrato|contratos", "contract|contracts"),
    AssetClass.BOND: ("nominal|nominales", "face value|face value"),
}
_GAPS = {
    Gap.UNLISTED: (
        "No hay historial público de este instrumento, así que va sin gráfico.",
        "This instrument has no public price history, so there is no chart.",
    ),
    Gap.NO_HISTORY: (
        "Yahoo no me dio el historial de precios, así que va sin gráfico.",
        "Yahoo gave me no price history, so there is no chart.",
    ),
    Gap.MISMATCH: (
        "Los precios de Yahoo no coinciden con tus operaciones, así que los dejé afuera.",
        "Yahoo's prices do not match your trades, so I left them out.",
    ),
    Gap.NO_BENCHMARK: ("Me faltan los precios de {} para comparar.", "I lack the prices of {} to compare with."),
}


def _deed(trade: Trade, review: Review, voice: Voice) -> str:
    change, bought = trade.change_pct, trade.move.quantity > 0
    if change is None:
        return voice.say("compraste", "bought") if bought else voice.say("vendiste en corto", "sold short")
    if change <= -100 or (change < 0 and trade.move.day == review.ended):
        return voice.say("cerraste la posición", "closed the position")
    size = voice.percent(abs(change))
    return (
        voice.say(f"agregaste un {size}", f"added {size}")
        if change > 0
        else voice.say(f"achicaste un {size}", f"trimmed {size}")
    )


def _size(quantity: Decimal, asset_class: AssetClass, voice: Voice) -> str:
    one, several = voice.say(*_UNITS.get(asset_class, _SHARES)).split("|")
    return f"{voice.quantity(quantity)} {one if quantity == 1 else several}"


def trade_text(trade: Trade, review: Review, voice: Voice) -> str:
    move, text = trade.move, _deed(trade, review, voice)
    if voice.show_amounts:
        text += f" ({_size(abs(move.quantity / move.split_since), review.episode.instrument.asset_class, voice)})"
    if move.fill_price is None:
        return text
    text += voice.say(" a ", " at ") + voice.money(move.fill_price)
    if move.split_since != 1:
        adjusted = voice.money(move.fill_price / move.split_since)
        text += voice.say(f", o {adjusted} tras el split", f", or {adjusted} after the split")
    return text


def reinvestments_text(review: Review, voice: Voice) -> str | None:
    count = sum(move.cause is Cause.REINVESTMENT for move in review.moves)
    return voice.say(f"Dividendos reinvertidos: {count}", f"Dividends reinvested: {count}") if count else None


def period(result: Performance, voice: Voice) -> str:
    since, until = voice.day(result.since), voice.day(result.until, with_year=result.until.year != result.since.year)
    paid = voice.say("con dividendos", "with dividends")
    if not result.with_dividends:
        paid = voice.say("sin dividendos ni intereses cobrados", "without dividends or interest paid out")
    return voice.say(f"Rendimiento del {since} al {until}, {paid}", f"Return from {since} to {until}, {paid}")


def benchmark_label(review: Review, voice: Voice) -> str:
    symbol = review.benchmark_symbol
    if review.performance and review.performance.short:
        return voice.say(f"{symbol}, en corto en las mismas fechas", f"{symbol}, shorted on the same dates")
    return voice.say(f"{symbol}, con la misma plata en las mismas fechas", f"{symbol}, same money on the same dates")


def on_cost_text(review: Review, voice: Voice) -> str | None:
    if review.on_cost_pct is None:
        return None
    label = voice.say("Sobre tu costo, según Schwab", "On your cost, by Schwab")
    return f"{label}: {voice.percent(review.on_cost_pct, signed=True)}"


def afterwards_text(review: Review, voice: Voice) -> str | None:
    if (after := review.afterwards) is None:
        return None
    text = voice.say("El precio desde el cierre: ", "The price since it ended: ")
    text += voice.percent(after.change_pct, signed=True)
    if after.benchmark_change_pct is not None:
        text += f" ({review.benchmark_symbol}: {voice.percent(after.benchmark_change_pct, signed=True)})"
    return text


def horizon_used_text(review: Review, voice: Voice) -> str | None:
    if (used := review.horizon_used_pct) is None:
        return None
    share = voice.percent(round(used, 0))
    return voice.say(f"Plazo usado: {share}.", f"Horizon used: {share}.")


def _start_caveat(review: Review, voice: Voice) -> str | None:
    if review.episode.opened_at is None:
        return None
    if review.performance is None:
        return voice.say("Me faltan precios para calcular el rendimiento.", "I lack the prices to work out a return.")
    if review.basis is Basis.WATCHING:
        return voice.say(
            "No tengo las fechas de compra de toda la posición: el rendimiento corre desde que empecé a seguirla.",
            "I do not have purchase dates for the whole position: the return runs from when I began watching it.",
        )
    if review.basis is Basis.ARRIVAL:
        return voice.say(
            "Llegó a la cuenta sin una compra: el rendimiento corre desde ese día.",
            "It reached the account without a purchase: the return runs from that day.",
        )
    return None


def caveats(review: Review, voice: Voice) -> list[str]:
    notes = [_start_caveat(review, voice)]
    if review.performance and review.performance.estimated:
        notes.append(
            voice.say(
                "Donde no vi el precio de una operación, usé el del día en que la noté.",
                "Where I saw no fill price, I used the price on the day I noticed the trade.",
            )
        )
    notes += [voice.say(*_GAPS[gap]).format(review.benchmark_symbol) for gap in review.gaps]
    return [note for note in notes if note]
