"""Prints a fact as label, sign, value and unit together. Every figure in an opinion comes through here."""

from datetime import date

from shared.judgment.facts import Action, Bundle, Fact, Input, Key, Unit
from shared.messages.voice import Voice

_LABELS = {
    Key.LAST_PRICE: ("Precio", "Price"),
    Key.FILL_PRICE: ("Precio de la operación", "Fill price"),
    Key.DAY_RETURN: ("Variación en la última rueda", "Change in the last session"),
    Key.MONTH_RETURN: ("Variación en un mes", "Change over a month"),
    Key.YEAR_RETURN: ("Variación en un año", "Change over a year"),
    Key.BENCHMARK_YEAR_RETURN: ("{benchmark} en un año", "{benchmark} over a year"),
    Key.FROM_HIGH: ("Desde el máximo del último año", "From its high of the past year"),
    Key.PE_RATIO: ("P/E", "P/E"),
    Key.DIVIDEND_YIELD: ("Rendimiento por dividendos", "Dividend yield"),
    Key.NEXT_EARNINGS: ("Próximos resultados", "Next earnings"),
    Key.SECTOR: ("Sector", "Sector"),
    Key.POSITION_DELTA: ("Cambio en la cantidad", "Change in quantity"),
    Key.WEIGHT_AFTER: ("Peso en cartera", "Portfolio weight"),
    Key.CASH_AFTER: ("Efectivo en cartera", "Cash in the portfolio"),
    Key.SECTOR_AFTER: ("Peso del sector {sector}, sin fondos", "{sector} sector weight, funds aside"),
    Key.TOP_WEIGHT: ("Tus cinco mayores posiciones", "Your five largest positions"),
    Key.WEIGHT_LIMIT: ("Tu límite por posición", "Your limit per position"),
    Key.GAIN: ("Resultado sobre tu costo promedio", "Result on your average cost"),
    Key.GAIN_AMOUNT: ("Resultado en dólares", "Result in dollars"),
    Key.COST_CHANGE: ("Cambio en el costo promedio", "Change in average cost"),
    Key.QUANTITY_AFTER: ("Cantidad", "Quantity"),
    Key.TRADE_VALUE: ("Monto", "Amount"),
    Key.POSITION_VALUE: ("Valor de la posición", "Position value"),
    Key.THESIS: ("Tu tesis ({day})", "Your thesis ({day})"),
    Key.LAST_LESSON: ("Lo que anotaste al cerrarla ({day})", "What you noted when you closed it ({day})"),
    Key.MET_CONDITION: ("Se cumple tu condición", "Your condition is met"),
    Key.HORIZON_USED: ("Parte de tu horizonte ya transcurrida", "Share of your horizon used"),
}
_OF_THE_UNDERLYING = {
    Key.LAST_PRICE,
    Key.DAY_RETURN,
    Key.MONTH_RETURN,
    Key.YEAR_RETURN,
    Key.FROM_HIGH,
    Key.PE_RATIO,
    Key.DIVIDEND_YIELD,
    Key.NEXT_EARNINGS,
}
_SPANISH_SECTORS = {
    "Basic Materials": "Materiales",
    "Communication Services": "Comunicaciones",
    "Consumer Cyclical": "Consumo cíclico",
    "Consumer Defensive": "Consumo básico",
    "Energy": "Energía",
    "Financial Services": "Finanzas",
    "Healthcare": "Salud",
    "Industrials": "Industria",
    "Real Estate": "Inmobiliario",
    "Technology": "Tecnología",
    "Utilities": "Servicios públicos",
}

EARLIER = {
    Key.WEIGHT_AFTER: Key.WEIGHT_BEFORE,
    Key.CASH_AFTER: Key.CASH_BEFORE,
    Key.SECTOR_AFTER: Key.SECTOR_BEFORE,
    Key.QUANTITY_AFTER: Key.QUANTITY_BEFORE,
}
# A cited comparison prints the figures it was made from.
_PRINTED_AS = {before: (after,) for after, before in EARLIER.items()} | {
    Key.RANGE: (Key.FROM_HIGH,),
    Key.VS_BENCHMARK: (Key.YEAR_RETURN, Key.BENCHMARK_YEAR_RETURN),
    Key.BENCHMARK: (Key.YEAR_RETURN, Key.BENCHMARK_YEAR_RETURN),
    Key.VS_COST: (Key.GAIN,),
    Key.SIZE: (Key.WEIGHT_AFTER,),
    Key.VS_LIMIT: (Key.WEIGHT_LIMIT,),
}


def printable(keys: list[Key], bundle: Bundle) -> list[Fact]:
    """The facts behind `keys`, once each, in one fixed order so that every message reads alike."""
    wanted = {shown for key in keys for shown in _PRINTED_AS.get(key, (key,))}
    return [fact for key in _LABELS if key in wanted and (fact := bundle.get(key))]


def spelled(known: Fact | Input, voice: Voice) -> str:
    match known.unit:
        case Unit.PERCENT | Unit.CHANGE:
            return voice.percent(known.number, signed=known.unit is Unit.CHANGE)
        case Unit.PRICE | Unit.AMOUNT:
            return voice.money(known.number, known.currency or "USD")
        case Unit.RATIO:
            return voice.number(known.number, 1)
        case Unit.QUANTITY:
            return voice.quantity(known.number)
        case Unit.WORDS:
            return voice.quote(known.value)
        case Unit.DATE:
            return voice.day(date.fromisoformat(known.value))
    return voice.say(_SPANISH_SECTORS.get(known.value, known.value), known.value)


def label(fact: Fact, bundle: Bundle, voice: Voice) -> str:
    sector = bundle.get(Key.SECTOR)
    text = voice.say(*_LABELS[fact.key]).format(
        benchmark=bundle.value(Key.BENCHMARK), sector=sector and spelled(sector, voice), day=voice.day(fact.at)
    )
    if fact.key in _OF_THE_UNDERLYING and (underlying := bundle.value(Key.UNDERLYING)):
        return f"{text} ({underlying})"
    return text


def _remark(fact: Fact, bundle: Bundle, voice: Voice) -> str | None:
    if fact.key is Key.WEIGHT_LIMIT and bundle.value(Key.VS_LIMIT) == "over_limit":
        return voice.say("superado", "exceeded")
    if fact.input("estimate"):
        return voice.say("fecha estimada", "estimated")
    if fact.key in (Key.GAIN, Key.GAIN_AMOUNT) and bundle.action in (Action.REDUCED, Action.CLOSED):
        if fact.input("fill_price") or fact.input("fill_per_unit"):
            return voice.say("en esta operación", "on this trade")
        return voice.say("estimado al último precio visto", "estimated at the last price seen")
    return None


def line(fact: Fact, bundle: Bundle, voice: Voice) -> str:
    earlier = bundle.get(EARLIER[fact.key]) if fact.key in EARLIER else None
    value = f"{spelled(earlier, voice)} → {spelled(fact, voice)}" if earlier else spelled(fact, voice)
    remark = _remark(fact, bundle, voice)
    return f"{label(fact, bundle, voice)}: {value}" + (f" ({remark})" if remark else "")
