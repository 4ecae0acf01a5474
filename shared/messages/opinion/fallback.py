"""The words of an opinion when the model's cannot be used: the comparisons that code made, and a question."""

from shared.judgment.facts import Action, Bundle, Key
from shared.judgment.verdicts import INTERRUPTED, NO_FACTS, NOT_CONFIGURED, OVER_BUDGET
from shared.messages.voice import Voice

MAX_OBSERVATIONS = 3
FIGURES = [Key.LAST_PRICE, Key.MONTH_RETURN, Key.FROM_HIGH, Key.GAIN, Key.CASH_AFTER]

# Most telling first.
_OBSERVATIONS = {
    (Key.VS_LIMIT, "over_limit"): ("El peso queda por encima de tu límite.", "The weight is above your own limit."),
    (Key.SIZE, "now_largest"): ("Pasa a ser tu mayor posición.", "It becomes your largest position."),
    (Key.SIZE, "no_longer_largest"): ("Deja de ser tu mayor posición.", "It stops being your largest position."),
    (Key.SIZE, "largest"): ("Es tu mayor posición.", "It is your largest position."),
    (Key.SIZE, "among_largest"): ("Está entre tus mayores posiciones.", "It is among your largest positions."),
    (Key.VS_COST, "below_cost"): ("El precio está por debajo de tu costo.", "The price is below your cost."),
    (Key.RANGE, "near_high"): ("Cotiza cerca de su máximo del último año.", "It is near its high of the past year."),
    (Key.RANGE, "near_low"): ("Cotiza cerca de su mínimo del último año.", "It is near its low of the past year."),
    (Key.RANGE, "far_from_high"): (
        "Cotiza lejos de su máximo del último año.",
        "It is well off its high of the past year.",
    ),
    (Key.VS_COST, "above_cost"): ("El precio está por encima de tu costo.", "The price is above your cost."),
}
_ADDING = (
    ("¿Cambió algo en tu tesis, o solo cambió el precio?", "Did something change in your thesis, or only the price?"),
    ("¿Qué sabés hoy que justifique tener más?", "What do you know today that justifies holding more?"),
)
_TRIMMING = (
    ("¿Se debilitó tu tesis, o es una cuestión de tamaño?", "Has your thesis weakened, or is this about size?"),
    (
        "¿Es por la inversión en sí, o por el lugar que ocupa?",
        "Is this about the investment, or about the room it takes?",
    ),
)
_STARTING = ("¿Qué te haría cambiar de idea?", "What would change your mind?")
_IN_AND_OUT = ("¿Qué cambió entre una operación y la otra?", "What changed between one trade and the other?")
# With a thesis on record, and without.
_QUESTIONS = {
    Action.INCREASED: _ADDING,
    Action.CONSIDERING_BUY: _ADDING,
    Action.REDUCED: _TRIMMING,
    Action.CLOSED: _TRIMMING,
    Action.CONSIDERING_SELL: _TRIMMING,
    Action.OPENED: (_STARTING, _STARTING),
    Action.ROUND_TRIP: (_IN_AND_OUT, _IN_AND_OUT),
    Action.REVERSED: (_IN_AND_OUT, _IN_AND_OUT),
    Action.COST_CHANGED: (("¿Reconocés este ajuste de Schwab?", "Do you recognise this adjustment by Schwab?"),) * 2,
    Action.ASKED: (
        ("¿Sigue en pie lo que escribiste?", "Does what you wrote still stand?"),
        ("Si hoy no la tuvieras, ¿por qué la elegirías?", "If you did not own it today, why would you choose it?"),
    ),
}
_NO_ANSWER = ("el modelo no respondió", "the model did not answer")
_CAUSES = {
    NOT_CONFIGURED: ("no hay un modelo configurado", "no model is configured"),
    OVER_BUDGET: (
        "se agotó el presupuesto mensual del modelo, y sigo solo con los datos hasta el mes que viene",
        "the model's monthly budget is spent, so it is facts only until next month",
    ),
    INTERRUPTED: ("la consulta al modelo se interrumpió", "the call to the model was interrupted"),
    NO_FACTS: ("Yahoo no responde y no tengo datos", "Yahoo is not answering and I have no facts"),
    "no_credit": ("el modelo se quedó sin crédito", "the model is out of credit"),
    "bad_key": ("el modelo rechazó la clave", "the model refused the API key"),
    "refused": ("el modelo rechazó el pedido", "the model refused the request"),
    "timeout": ("el modelo tardó demasiado", "the model took too long"),
    "unreachable": _NO_ANSWER,
    "rate_limited": _NO_ANSWER,
    "server_error": _NO_ANSWER,
    "unreadable": _NO_ANSWER,
}
_REJECTED = ("la respuesta del modelo no pasó los controles", "the model's reply did not pass the checks")


def observations(bundle: Bundle, voice: Voice) -> str:
    found = [voice.say(*words) for (key, value), words in _OBSERVATIONS.items() if bundle.value(key) == value]
    return " ".join(found[:MAX_OBSERVATIONS])


def question(bundle: Bundle, voice: Voice) -> str:
    if bundle.value(Key.SIDE) in ("not_held", None):
        return voice.say("¿Cuál sería tu razón para tenerla?", "What would be your reason to own it?")
    with_thesis, without = _QUESTIONS[bundle.action]
    return voice.say(*(with_thesis if bundle.get(Key.THESIS) else without))


def why_no_commentary(reason: str, voice: Voice, *, already_said: bool) -> str:
    if already_said:
        return voice.say("Sin comentario este mes.", "No commentary this month.")
    return f"{voice.say('Sin comentario', 'No commentary')}: {voice.say(*_CAUSES.get(reason, _REJECTED))}."
