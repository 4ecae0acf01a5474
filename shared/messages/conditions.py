"""How a condition is said back to the user."""

from decimal import Decimal

from shared.messages.voice import Voice
from shared.thesis.checks import Figures, figure_for
from shared.thesis.conditions import Condition, Form, Rule, State

_STATES = {
    State.MET: ("se cumple", "met"),
    State.NOT_MET: ("no se cumple", "not met"),
    State.NOT_CHECKABLE: ("no la puedo verificar", "not checkable"),
}
_QUOTED_LENGTH = 140


def _spelled(form: Form, value: Decimal, voice: Voice) -> str:
    if form is Form.WEIGHT:
        return voice.percent(value)
    return voice.quantity(value, 1) if form is Form.PE else voice.money(value)


def _bound(rule: Rule, limit: str, voice: Voice) -> str:
    if rule.inclusive:
        more = voice.say(f"en {limit} o más", f"at {limit} or more")
        return more if rule.above else voice.say(f"en {limit} o menos", f"at {limit} or less")
    over = voice.say(f"por encima de {limit}", f"above {limit}")
    return over if rule.above else voice.say(f"por debajo de {limit}", f"below {limit}")


def _move(condition: Condition, rule: Rule, voice: Voice) -> str:
    size = voice.percent(rule.value)
    move = voice.say(f"{'suba' if rule.above else 'caída'} de {size}", f"a {size} {'rise' if rule.above else 'fall'}")
    if condition.reference is None or condition.level is None:
        if rule.from_today:
            return move + voice.say(" desde el próximo precio que vea", " from the next price I see")
        return move + voice.say(" desde tu precio de entrada", " from your entry price")
    origin = "" if rule.from_today else voice.say("tu entrada de ", "your entry at ")
    reference, trigger = voice.money(condition.reference), _bound(rule, voice.money(condition.level), voice)
    return voice.say(
        f"{move} desde {origin}{reference}, o sea precio {trigger}", f"{move} from {origin}{reference}: price {trigger}"
    )


def _lag(condition: Condition, rule: Rule, voice: Voice) -> str:
    since = voice.say(
        "tu compra o, si ya la tenés, el próximo precio", "your purchase or, if you hold it, the next price"
    )
    if condition.reference and condition.reference_at:
        since = voice.say("el ", "") + f"{voice.day(condition.reference_at)} ({voice.money(condition.reference)})"
    points = voice.quantity(rule.value, 1)
    return voice.say(
        f"{points} puntos o más detrás de {rule.benchmark} desde {since}",
        f"{points} points or more behind {rule.benchmark} since {since}",
    )


def meaning(condition: Condition, rule: Rule, voice: Voice) -> str:
    if rule.day is not None:
        return voice.say(f"a partir del {voice.day(rule.day)}", f"from {voice.day(rule.day)} on")
    if rule.form is Form.MOVE:
        return _move(condition, rule, voice)
    if rule.form is Form.LAG:
        return _lag(condition, rule, voice)
    names = {Form.PRICE: ("precio", "price"), Form.WEIGHT: ("peso en cartera", "portfolio weight")}
    limit = condition.level or rule.value
    bound = _bound(rule, _spelled(rule.form, limit, voice), voice)
    adjusted = voice.say(" (nivel ajustado por split)", " (level adjusted for a split)") if limit != rule.value else ""
    return f"{voice.say(*names.get(rule.form, ('P/E', 'P/E')))} {bound}{adjusted}"


def standing_now(condition: Condition, figures: Figures, voice: Voice) -> str | None:
    """Where the figure that a condition is about stands."""
    rule = condition.rule
    if rule is None or rule.day or (figure := figure_for(condition, rule, figures)) is None:
        return None
    if rule.form is Form.LAG:
        if (points := voice.quantity(abs(figure), 1)) == "0":
            return voice.say("Van parejos", "They are level")
        side = voice.say("atrás", "behind") if figure > 0 else voice.say("adelante", "ahead")
        return voice.say(f"Va {points} puntos {side}", f"It is {points} points {side}")
    at = figures.weight_at if rule.form is Form.WEIGHT else None if rule.form is Form.PE else figures.price_at
    spelled = _spelled(rule.form, figure, voice)
    if at is not None and voice.day(at) != voice.day(voice.now):
        return voice.say(f"El {voice.day(at)} estaba en {spelled}", f"On {voice.day(at)} it was {spelled}")
    return voice.say(f"Ahora está en {spelled}", f"It is now {spelled}")


def understood(condition: Condition, voice: Voice) -> str:
    words = voice.quote(condition.text, _QUOTED_LENGTH)
    return f"{words}: {meaning(condition, condition.rule, voice)}" if condition.rule else words


def condition_line(condition: Condition, voice: Voice) -> str:
    if condition.rule and not condition.confirmed:
        return understood(condition, voice) + voice.say(" (sin confirmar: no la vigilo)", " (unconfirmed: not watched)")
    if condition.rule and condition.met is None:
        return understood(condition, voice) + voice.say(" (me falta el dato)", " (no figure to check it by yet)")
    return f"{understood(condition, voice)} ({voice.say(*_STATES[condition.state])})"


def echo_line(condition: Condition, figures: Figures, voice: Voice) -> str:
    if condition.unclear_number:
        return understood(condition, voice) + voice.say(": todavía no la vigilo.", ": not watched yet.")
    if condition.rule is None or condition.confirmed is False:
        return voice.quote(condition.text, _QUOTED_LENGTH) + voice.say(
            ": no la puedo verificar, así que te la recuerdo cada seis meses.",
            ": I cannot check it, so I will bring it up every six months.",
        )
    already = voice.say("Ya se cumple", "It is already met") if condition.met else None
    return (
        ". ".join(filter(None, (understood(condition, voice), standing_now(condition, figures, voice), already))) + "."
    )
