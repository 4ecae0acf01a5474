"""An opinion's first lines: what happened, or what was asked."""

from shared.judgment.facts import Action, Bundle, Fact, Input, Key
from shared.messages.opinion.figures import spelled
from shared.messages.voice import Voice
from shared.portfolio.size import Measure
from shared.portfolio.what_if import Obstacle, Shortfall

_DEEDS = {
    Action.OPENED: ("abriste una posición{short}", "you opened a {short}position"),
    Action.INCREASED: ("agrandaste la posición{short}", "you increased the {short}position"),
    Action.REDUCED: ("achicaste la posición{short}", "you reduced the {short}position"),
    Action.CLOSED: ("cerraste la posición{short}", "you closed the {short}position"),
    Action.REVERSED: ("diste vuelta la posición", "you reversed the position"),
    Action.ROUND_TRIP: ("compraste y vendiste", "you bought and sold"),
    Action.COST_CHANGED: (
        "cambió tu costo promedio, con la misma cantidad",
        "your average cost changed, at the same quantity",
    ),
    Action.ASKED: ("segunda opinión", "a second opinion"),
}
_MEASURES = {
    Measure.SHARES: ("{size} acciones", "{size} shares"),
    Measure.DOLLARS: ("{size}", "{size}"),
    Measure.PERCENT_OF_POSITION: ("un {size} de tu posición", "{size} of your position"),
    Measure.PERCENT_OF_PORTFOLIO: ("un {size} de tu cartera", "{size} of your portfolio"),
}
_SHORTFALLS = {
    Shortfall.NO_ACCOUNT_HAS_CASH: (
        "Ninguna cuenta tiene por sí sola el efectivo para eso.",
        "No single account has the cash for that.",
    ),
    Shortfall.NO_ACCOUNT_HAS_SHARES: (
        "Ninguna cuenta tiene por sí sola esa cantidad de acciones.",
        "No single account has that many shares.",
    ),
    Shortfall.MORE_THAN_HELD: (
        "Ninguna cuenta tiene tantas acciones, ni todas juntas: lo calculé como si vendieras todo.",
        "No single account has that many shares, nor all of them together: I worked it out as selling everything.",
    ),
}
_OBSTACLES = {
    Obstacle.NO_PORTFOLIO: (
        "Todavía no leí tu cartera, así que no puedo calcularlo. Corré «pm-cli portfolio sync».",
        "I have not read your portfolio yet, so I cannot work that out. Run “pm-cli portfolio sync”.",
    ),
    Obstacle.NOT_HELD: (
        "No tenés {symbol} en cartera. Puedo calcular una compra, en acciones o en dólares.",
        "You do not hold {symbol}. I can work out a purchase, in shares or in dollars.",
    ),
    Obstacle.COUNTS_AS_CASH: (
        "Tenés {symbol}, pero cuenta como efectivo: comprarlo o venderlo no cambia ningún peso de tu cartera.",
        "You hold {symbol}, but it counts as cash: buying or selling it changes no weight in your portfolio.",
    ),
    Obstacle.NO_PRICE: (
        "No tengo un precio en dólares para {symbol}, así que no puedo calcularlo. Probá con un monto en dólares.",
        "I have no dollar price for {symbol}, so I cannot work that out. Try an amount in dollars.",
    ),
    Obstacle.NO_CASH: (
        "No veo efectivo disponible. Decime un monto en dólares y lo calculo igual.",
        "I see no cash to spend. Give me an amount in dollars and I will work it out anyway.",
    ),
}


def obstacle_text(obstacle: Obstacle, symbol: str, voice: Voice) -> str:
    return voice.say(*_OBSTACLES[obstacle]).format(symbol=symbol)


def unknown_symbol_text(symbol: str, voice: Voice) -> str:
    return voice.say(
        f"No encuentro {symbol} en tu cartera ni en Yahoo. Revisá el símbolo.",
        f"I cannot find {symbol} in your portfolio or at Yahoo. Check the symbol.",
    )


def _considered(idea: Fact, bundle: Bundle, voice: Voice) -> str:
    buying = bundle.action is Action.CONSIDERING_BUY
    if size := idea.input("size"):
        how_much = voice.say(*_MEASURES[Measure(idea.value)]).format(size=spelled(size, voice))
        if idea.value == Measure.SHARES and size.number == 1:
            how_much = voice.say("1 acción", "1 share")
    elif idea.value != Measure.ALL:
        how_much = voice.say("la cantidad que indicaste", "the amount you asked about")
    elif buying and bundle.value(Key.SIDE) != "short":
        how_much = voice.say("con todo tu efectivo", "with all your cash")
    else:
        how_much = voice.say("toda la posición", "the whole position")
    verb = voice.say("si comprás", "if you buy") if buying else voice.say("si vendés", "if you sell")
    return f"{verb} {how_much}"


def _at_price(known: Fact | Input | None, voice: Voice) -> str:
    return f", {voice.say('a', 'at')} {spelled(known, voice)}" if known else ""


def _legs(bundle: Bundle) -> list[Fact]:
    return [fact for fact in bundle.facts if fact.key is Key.LEG]


def first_line(name: str, bundle: Bundle, voice: Voice) -> str:
    if idea := bundle.get(Key.IDEA):
        return f"{name}: {_considered(idea, bundle, voice)}"
    side = bundle.value(Key.SIDE)
    deed = voice.say(*_DEEDS[bundle.action]).format(short=voice.say(" corta", "short ") if side == "short" else "")
    if bundle.action in (Action.INCREASED, Action.REDUCED) and (delta := bundle.get(Key.POSITION_DELTA)):
        deed += f" {voice.say('un', 'by')} {voice.percent(abs(delta.number))}"
    if side == "not_held":
        deed += voice.say(" (no está en tu cartera)", " (not in your portfolio)")
    legs = _legs(bundle)
    account = f" ({legs[0].value})" if len(legs) == 1 else ""
    return f"{name}: {deed}{_at_price(bundle.get(Key.FILL_PRICE), voice)}{account}"


def _leg_line(leg: Fact, voice: Voice) -> str:
    quantity = leg.input("quantity")
    assert quantity is not None
    deed = voice.say("compraste", "you bought") if quantity.number > 0 else voice.say("vendiste", "you sold")
    how_many = f" {voice.quantity(abs(quantity.number))}" if voice.show_amounts else ""
    return f"{voice.say('En', 'In')} {leg.value} {deed}{how_many}{_at_price(leg.input('fill_price'), voice)}"


def further_lines(bundle: Bundle, voice: Voice) -> list[str]:
    if shortfall := bundle.value(Key.SHORTFALL):
        return [voice.say(*_SHORTFALLS[Shortfall(shortfall)])]
    legs = _legs(bundle)
    return [_leg_line(leg, voice) for leg in legs] if len(legs) > 1 else []
