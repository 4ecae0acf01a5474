"""Where each figure of a message came from."""

from shared import codec
from shared.judgment.facts import PRIVATE_UNITS, Bundle, Fact, Input, Key, Origin, Unit
from shared.judgment.record import Said
from shared.messages.opinion import discretion, figures, figures_shown
from shared.messages.voice import Voice

_SOURCES = {
    Origin.SCHWAB: ("Schwab", "Schwab"),
    Origin.YAHOO: ("Yahoo", "Yahoo"),
    Origin.USER: ("lo dijiste vos", "from you"),
    Origin.COMPUTED: ("calculado", "computed"),
}
_INPUTS = {
    "price": ("precio", "price"),
    "fill_price": ("precio de la operación", "fill price"),
    "fill_per_unit": ("precio de la operación, por unidad", "fill price, per unit held"),
    "last_seen_price": ("último precio visto", "last price seen"),
    "past_close": ("cierre de entonces", "close back then"),
    "year_high": ("máximo del último año", "high of the past year"),
    "dividends": ("dividendos del último año", "dividends of the past year"),
    "cost": ("costo promedio", "average cost"),
    "cost_before": ("costo promedio previo", "earlier average cost"),
    "quantity": ("cantidad", "quantity"),
    "quantity_before": ("cantidad previa", "quantity before"),
    "quantity_after": ("cantidad posterior", "quantity after"),
    "position_value": ("valor de la posición", "position value"),
    "sector_value": ("valor del sector", "sector value"),
    "top_value": ("valor de las mayores", "value of the largest"),
    "cash": ("efectivo", "cash"),
    "total_value": ("valor de la cartera", "portfolio value"),
    "size": ("tamaño", "size"),
}


def _origin(known: Fact | Input, voice: Voice) -> str:
    return f"{voice.say(*_SOURCES[known.source])}, {voice.moment(known.at)}"


def _input_line(known: Input, voice: Voice) -> str:
    hidden = known.unit in PRIVATE_UNITS and not voice.show_amounts
    value = voice.say("reservado", "private") if hidden else figures.spelled(known, voice)
    return f"   {voice.say(*_INPUTS[known.name])}: {value} ({_origin(known, voice)})"


def printed_facts(said: Said, bundle: Bundle, voice: Voice) -> list[Fact]:
    """The facts the message printed: the heading's legs or size, then each figure, before and after apart."""
    had_amounts = voice.show_amounts and said.text_without_amounts is not None
    facts = [fact for fact in bundle.facts if fact.key in (Key.LEG, Key.IDEA)]
    for fact in figures_shown(bundle, tuple(map(Key, said.citations)), with_amounts=had_amounts):
        earlier = bundle.get(figures.EARLIER[fact.key]) if fact.key in figures.EARLIER else None
        facts += [earlier, fact] if earlier else [fact]
    return facts


def _title(fact: Fact, bundle: Bundle, voice: Voice) -> str:
    if fact.key is Key.LEG:
        return f"{voice.say('Operación en', 'Trade in')} {fact.value}"
    if fact.key is Key.IDEA:
        return voice.say("Lo que consultaste", "What you asked about")
    later = next((bundle.get(after) for after, before in figures.EARLIER.items() if before is fact.key), None)
    before = voice.say(", antes", ", before") if later else ""
    return f"{figures.label(later or fact, bundle, voice)}{before}: {figures.spelled(fact, voice)}"


def explanation(said: Said, stored_bundle: object, voice: Voice) -> str:
    bundle = discretion.fit_for(codec.load(Bundle, stored_bundle), voice)
    lines = [
        voice.say(
            f"{said.symbol}, opinión {said.id} ({voice.moment(said.created_at)}): de dónde sale cada número",
            f"{said.symbol}, opinion {said.id} ({voice.moment(said.created_at)}): where each figure comes from",
        )
    ]
    for fact in printed_facts(said, bundle, voice):
        lines.append(f"• {_title(fact, bundle, voice)} ({_origin(fact, voice)})")
        lines += [_input_line(known, voice) for known in fact.inputs if known.unit is not Unit.LABEL]
    return "\n".join(lines)
