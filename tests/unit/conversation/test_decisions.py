from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.conversation.answers import might_answer
from shared.conversation.decide import decide
from shared.conversation.dialogue import Asked, Awaiting, FollowUp, Owed, Question, Scene, Setting
from shared.conversation.heard import Form, Heard, Reference
from shared.conversation.phrasings import Want
from shared.conversation.requests import Intent
from shared.portfolio.size import Side
from shared.thesis.context import Asking
from shared.thesis.writes import Write

NOW = datetime(2026, 3, 12, 15, tzinfo=UTC)
KNOWN = {"NVDA": "NVIDIA CORP", "AAPL": "APPLE INC", "KO": "COCA-COLA CO", "VTI": None, "VOO": None, "ON": None}


def spelled(move):
    if isinstance(move, Write):
        parts = [move.verb, *move.symbols, move.outcome]
    elif isinstance(move, Question):
        parts = ["ask", move.awaiting, *move.symbols]
    elif isinstance(move, FollowUp):
        parts = ["follow up", move.symbol]
    elif isinstance(move, Intent):
        parts = [move.want, *move.symbols, move.size]
    else:
        parts = [f"set {move.key}" if isinstance(move, Setting) else move]
    return " ".join(filter(None, parts))


def scene_of(owed=(), asked=(), minutes_ago=5):
    """`owed` is like "NVDA KO:outcome VTI:waiting"."""
    then = NOW - timedelta(minutes=minutes_ago)
    debts = {
        symbol: Owed(Asking.OUTCOME if kind == "outcome" else Asking.THESIS, None if kind == "waiting" else then)
        for symbol, _, kind in (item.partition(":") for item in (owed or "").split())
    }
    questions = [Asked(number, f"t{number}", then, question) for number, question in enumerate(asked)]
    return Scene(questions, lambda: KNOWN, lambda: debts, lambda _: "el núcleo", lambda symbol: symbol != "KO")


def turn_for(text, quotes=(), direct=False, form=Form.TEXT, to_another=False, **scene):
    return decide(Heard(text, NOW, "chat", direct, tuple(quotes), form, to_another), scene_of(**scene))


def meaning(text, **context):
    turn = turn_for(text, **context)
    return turn and ", ".join(map(spelled, turn.moves))


def cases(table):
    return pytest.mark.parametrize(("text", "expected"), [(text, meant) for meant in table for text in table[meant]])


@cases({
    "add NVDA": [
        "La demanda supera a la oferta. Vendo si baja de $150", "me gusta", "Mejor que Apple y que AMD",
        "¿Por qué? Porque la demanda no afloja", "Creo en la IA a largo plazo. ¿Qué te parece?",
        "como cobertura contra la inflación", "Revenue will come later", "no es mi compra mensual, es una apuesta",
        "que siga creciendo", "Apple es su mejor cliente", "good price", "tesis: la IA recién empieza",
        "no es una apuesta de corto plazo", "Motivo: la demanda",
        "Domina los chips, ¿qué opinás?", "Como es líder en streaming, va a seguir creciendo",
        "como esta barata entre", "Que es una empresa sólida y sin deuda", "cuanto más baja más me gusta",
        "Strong cash flow and regular buybacks", "La compré porque el plan mensual es barato",
    ],
    "add AAPL": ["AAPL: los servicios crecen"],
    "add NVDA, add AAPL": ["NVDA: la demanda\napple: los servicios"],
    "add NVDA VTI": ["NVDA y VTI son para la jubilación", "Para la jubilación. Lo mismo para VTI"],
    "plan NVDA": ["es mi compra mensual", "it's my monthly purchase", "DCA", "compra mensual", "just a monthly buy"],
    "skip NVDA": ["saltear", "Skip.", "paso", "salteá esta"],
    "skip NVDA VTI": ["saltear todas"],
    "later": [
        "después te cuento", "dsp te digo", "Ahora no, después te cuento", "mañana lo pienso", "I'll tell you later",
        "not now", "no sé", "ok", "gracias!", "jajaja", "👍", "🚀🚀", "pará que lo pienso", "sorry, in a meeting",
        "uh ahora estoy manejando, a la noche te contesto", "uf ni me acuerdo",
    ],
    "follow up NVDA": [
        "¿y no está cara?", "y no esta cara", "isn't it expensive?", "cuánto pesa en mi cartera?",
        "cómo viene el negocio este año", "como viene la accion",
    ],
    "what_a_thesis_is": ["¿qué es una tesis?", "no entiendo", "sí", "what do you mean"],
    "opinion AAPL": ["opiná sobre apple"],
    "undo NVDA": ["deshacer"],
})  # fmt: skip
def test_a_reply_to_the_thesis_question(text, expected):
    assert meaning(text, quotes=[Reference("t", "NVDA", "thesis")], owed="NVDA VTI:waiting") == expected


@cases({
    "close KO held": [
        "se cumplió", "La tesis sigue en pie, vendí porque necesitaba la plata", "it held", "no se rompió",
        "no, se cumplió",
    ],
    "close KO broke": [
        "Se rompió: perdió precio", "no se cumplió", "me equivoqué con el margen", "it didn't hold",
        "I held on, and it broke", "no, se rompió", "se cayó la tesis",
    ],
    "close KO unclear": ["no está claro", "no sé", "hard to say"],
    "close KO": [
        "Vendí por impaciente", "se cumplió al principio y después se rompió", "nunca se cumplió", "no tenía razón",
        "it never played out", "it hasn't held", "la tesis no falló", "no me equivoqué", "the thesis wasn't broken",
        "it never broke, I needed the cash", "se cayó el precio y me asusté", "nothing broke, I needed the cash",
        "I don't think it broke", "para nada se rompio", "not sure if it broke", "no se si se cumplio",
        "todavia no se cumplio pero necesitaba la plata", "I was broke and needed the money",
    ],
    "which_outcome": ["sí", "no"],
    "skip KO": ["saltear"],
    "later": ["después te cuento"],
})  # fmt: skip
def test_a_reply_to_the_outcome_question(text, expected):
    assert meaning(text, quotes=[Reference("t", "KO", "outcome")], owed="KO:outcome") == expected


@cases({
    "note NVDA": ["uf, qué mal viene esto", "además el margen crece"],
    "detail NVDA": ["si baja de 100", "a 3 años"],
    "add NVDA": ["tesis: ahora es por el software"],
})  # fmt: skip
def test_a_reply_to_a_thesis_question_already_answered_replaces_the_thesis_only_if_it_says_so(text, expected):
    assert meaning(text, quotes=[Reference("t", "NVDA", "thesis")]) == expected


@pytest.mark.parametrize(("symbol", "expected"), [("KO", "close KO held"), ("NVDA", "note NVDA")])
def test_a_late_outcome_corrects_a_sold_position_and_never_closes_one_bought_again(symbol, expected):
    assert meaning("aquella tesis se cumplió", quotes=[Reference("t", symbol, "outcome")]) == expected


@pytest.mark.parametrize(
    ("text", "minutes_ago", "context", "expected"),
    [
        ("sí", 2, {}, "set show_amounts"),
        ("dale", 2, {}, None),
        ("sí", 25, {}, None),
        ("dale", 25, {"direct": True}, "set show_amounts"),
        ("dale", 25, {"quotes": [Reference("t0", None, "approval")]}, "set show_amounts"),
    ],
)
def test_group_talk_approves_no_proposal(text, minutes_ago, context, expected):
    proposal = Question(Awaiting.APPROVAL, setting=Setting("show_amounts", "true"))
    assert meaning(text, asked=[proposal], minutes_ago=minutes_ago, **context) == expected


@cases({
    "confirm NVDA": ["sí", "Si", "dale", "ok", "yes please", "👍", "sí, vigilalo"],
    "decline NVDA": ["no", "no gracias"],
    "decline NVDA, detail NVDA": ["no, si baja de 140"],
    "confirm NVDA, detail NVDA": ["sí, y a 3 años"],
})  # fmt: skip
@pytest.mark.parametrize("quoting", [True, False])
def test_a_condition_is_confirmed_with_or_without_a_quote(text, expected, quoting):
    quotes = [Reference("t0", "NVDA", "confirmation")] * quoting
    asked = [Question(Awaiting.LEDGER, symbols=("NVDA",), topic=Asking.CONFIRMATION)]
    assert meaning(text, quotes=quotes, asked=asked) == expected


@cases({
    "follow up NVDA": ["¿y no está cara?", "no me convence", "and the dividend?"],
    "opinion AAPL": ["¿y AAPL?", "y apple"],
    "explain": ["de dónde sale ese número"],
    "note NVDA": ["achique porque pesaba mucho", "que se enfríe la demanda", "I think it got expensive"],
    "add NVDA": ["mi tesis es que la demanda sigue"],
    "": ["gracias", "ok", "jaja", "👍"],
})  # fmt: skip
def test_a_reply_to_an_opinion(text, expected):
    assert meaning(text, quotes=[Reference("t", "NVDA", None, 7)]) == expected


@cases({
    "add AAPL": ["Apple por los servicios", "la de AAPL es por el ecosistema"],
    "close KO broke": ["KO se rompió"],
    "add NVDA AAPL": ["NVDA y AAPL son líderes"],
    "ask position NVDA AAPL KO": ["porque crece"],
    "follow up VTI": ["¿VTI no pesa demasiado?"],
    "ask symbol": ["¿no es mucho?"],
    "later": ["después te cuento"],
})  # fmt: skip
def test_a_reply_to_a_rebalance_binds_by_ticker_or_asks(text, expected):
    topics = {"NVDA": "thesis", "AAPL": "thesis", "KO": "outcome", "VTI": None}
    quotes = [Reference("t", symbol, topic) for symbol, topic in topics.items()]
    assert meaning(text, quotes=quotes, owed="NVDA AAPL KO:outcome") == expected


def test_a_quote_that_we_cannot_place_is_read_as_if_it_were_not_there():
    assert meaning("La compré porque domina los chips", quotes=[Reference()], owed="NVDA") == "add NVDA"
    assert meaning("qué buena", quotes=[Reference()], owed="NVDA") == "not_understood"


def test_a_reminder_about_several_holdings_offers_the_ones_it_names():
    reminder = Reference("t", None, "thesis", text="Quedó sin anotar por qué entraste en NVDA y AAPL.")
    assert meaning("por la IA", quotes=[reminder], owed="NVDA AAPL VTI") == "ask position NVDA AAPL"


@cases({
    "add NVDA": [
        "NVDA: la demanda supera a la oferta", "nvda porque la IA recién empieza",
        "Compré Nvidia porque domina los chips",
        "mi tesis de NVDA es que no tiene rival", "tesis nvda: sin rival", "Para NVDA, la demanda sigue creciendo",
        "I bought NVDA because nobody can catch up", "NVDA - sin rival",
    ],
    "add VTI VOO": ["VTI y VOO: el núcleo"],
    "add VOO": ["lo mismo para VOO"],
    "plan VTI": ["VTI es mi compra mensual"],
    "close KO broke": ["KO se rompió", "la tesis de coca cola se rompió", "la tesis no se cumplió"],
    "skip AAPL": ["saltear AAPL"],
    "ask position NVDA AAPL": ["porque la demanda sigue creciendo", "La compré porque el negocio crece"],
    "ask position NVDA": ["creo que NVDA no tiene rival"],
    "ask position KO": ["no se rompio, solo necesitaba la plata"],
    None: [
        "compré pan", "la compré porque estaba de oferta", "creo que llego tarde", "porque sí", "sí", "dale", "NVDA",
        "se rompió el lavarropas", "viste que NVDA subió?", "NVDA subió hoy porque presentó ganancias",
        "che nvidia está volando", "mañana hago la compra mensual", "hay mucha demanda de entradas",
        "después te cuento",
        "cena: a las 9", "I think it's ON for tonight", "la tesis de Sofi es sobre aves", "paso a las 8",
        "skip breakfast",
        "VOO: qué aburrido", "apple pie for dinner", "mi tesis es que va a llover", "lo mismo para mí",
    ],
})  # fmt: skip
def test_unquoted_words_in_the_group_count_only_when_they_are_plainly_an_answer(text, expected):
    assert meaning(text, owed="NVDA AAPL KO:outcome VTI:waiting VOO:waiting") == expected


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("Creo que la demanda sigue", {}, "ask position NVDA"),
        ("Creo que la demanda sigue", {"direct": True}, "add NVDA"),
        ("Creo que la demanda sigue", {"minutes_ago": 9000}, None),
        ("Creo que la demanda sigue", {"to_another": True}, None),
        ("La compré porque la demanda sigue", {}, "add NVDA"),
        ("es mi compra mensual", {}, "plan NVDA"),
        ("saltear", {}, "skip NVDA"),
        ("recordame llamar al dentista", {"direct": True}, None),
        ("", {"form": Form.MEDIA}, None),
        ("", {"form": Form.MEDIA, "direct": True}, "type_it"),
    ],
)
def test_with_one_question_open_it_matters_where_and_when(text, context, expected):
    assert meaning(text, owed="NVDA", **context) == expected


WHAT_IF = Intent(Want.WHAT_IF, ("NVDA",), Side.BUY)
PROPOSAL = Question(Awaiting.APPROVAL, setting=Setting("language", "en"))
WHICH = Question(Awaiting.POSITION, symbols=("NVDA", "AAPL"), words="porque crece")
ANSWERS = [
    (Question(Awaiting.SIZE, WHAT_IF), "unos 1.500 dólares", "what_if NVDA 1.500 dolares"),
    (
        Question(Awaiting.SIZE, Intent(Want.WHAT_IF, ("NVDA",), Side.BUY, "1500")),
        "dólares",
        "what_if NVDA 1500 dolares",
    ),
    (Question(Awaiting.SYMBOL, Intent(Want.OPINION)), "$snow", "opinion SNOW"),
    (Question(Awaiting.SYMBOL, Intent(Want.REVIEW, ("VTI", "VOO"))), "voo", "review VOO"),
    (WHICH, "apple", "add AAPL"),
    (WHICH, "es para NVDA", "add NVDA"),
    (WHICH, "las dos", "add NVDA AAPL"),
    (WHICH, "ninguna", "dropped"),
    (Question(Awaiting.POSITION, symbols=("NVDA",), words="porque crece"), "sí", "add NVDA"),
    (Question(Awaiting.LEDGER, symbols=("NVDA",), topic=Asking.BREAKS_IF), "si baja de 150", "detail NVDA"),
    (Question(Awaiting.LEDGER, symbols=("NVDA",), topic=Asking.HORIZON), "unos 3 años", "detail NVDA"),
    (Question(Awaiting.LEDGER, symbols=("NVDA",), topic=Asking.NUMBER), "1,50", "clarify NVDA"),
    (PROPOSAL, "sí", "set language"),
    (PROPOSAL, "no", "dropped"),
]


@pytest.mark.parametrize(("question", "text", "expected"), ANSWERS)
def test_the_answer_to_our_question_is_accepted_while_it_is_fresh(question, text, expected):
    assert meaning(text, asked=[question], owed="NVDA AAPL") == expected
    assert meaning(text, asked=[question], owed="NVDA AAPL", minutes_ago=45) in (None, "quote SNOW")


@pytest.mark.parametrize(("question", "text", "expected"), ANSWERS)
def test_every_answer_would_be_claimed_before_its_question_is_asked(question, text, expected):
    assert might_answer(Heard(text, NOW, "chat", direct=False), scene_of())


@pytest.mark.parametrize("question", [question for question, _, _ in ANSWERS])
@pytest.mark.parametrize("text", ["llego en 10", "si querés vamos al cine", "qué hay de cenar?", "juan"])
def test_an_open_question_does_not_swallow_ordinary_talk(question, text):
    assert meaning(text, asked=[question], owed="NVDA AAPL") is None


@cases({
    "detail KO": ["si pierde contra Apple", "que se encarezca el azúcar"],
    "detail NVDA": ["NVDA: si baja de 150"],
    "add AAPL": ["compré AAPL porque me gustan sus servicios", "AAPL: los servicios"],
    "dropped": ["saltear"],
})  # fmt: skip
def test_a_ticker_outranks_the_question_asked_last(text, expected):
    asked = [Question(Awaiting.LEDGER, symbols=(symbol,), topic=Asking.BREAKS_IF) for symbol in ("KO", "NVDA")]
    assert meaning(text, asked=asked, owed="AAPL", direct=True) == expected


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("si vuelve el cepo", {}, "ask position NVDA"),
        ("que vuelvan a congelar las tarifas", {}, "ask position NVDA"),
        ("si vuelve el cepo", {"minutes_ago": 20}, None),
        ("si vuelve el cepo", {"minutes_ago": 20, "direct": True}, "detail NVDA"),
        ("recordame comprar leche", {"direct": True}, "ask position NVDA"),
        ("recordame comprar leche", {"minutes_ago": 20, "direct": True}, None),
    ],
)
@pytest.mark.parametrize("topic", [Asking.BREAKS_IF, Asking.HORIZON])
def test_unquoted_words_that_only_might_answer_a_follow_up_are_checked_first(text, context, expected, topic):
    assert meaning(text, asked=[Question(Awaiting.LEDGER, symbols=("NVDA",), topic=topic)], **context) == expected
    checking = Question(Awaiting.POSITION, symbols=("NVDA",), topic=topic, words=text)
    assert meaning("sí", asked=[checking]) == "detail NVDA"


@cases({"close KO held": ["no se rompio, solo necesitaba la plata"], None: ["se rompió el lavarropas"]})
def test_an_unquoted_outcome_has_to_open_with_the_verdict(text, expected):
    assert meaning(text, asked=[Question(Awaiting.LEDGER, symbols=("KO",), topic=Asking.OUTCOME)]) == expected


@cases({
    "opinion MSFT": ["que opinas de microsoft"],
    "what_if NVDA 10 nvda a 150": ["que pasa si compro 10 nvda a 150"],
    "what_if TSLA 5 lucas de tsla": ["que pasa si compro 5 lucas de tsla"],
    "review NVDA": ["cuanto gane con nvda", "how much did I make on nvidia"],
    "portfolio": ["cuanto tengo"],
    "undo": ["desacer"],
    None: ["que pasa si compro 2 kilos de pan", "cuanto gane con el bingo"],
})  # fmt: skip
def test_loosely_worded_requests(text, expected):
    assert meaning(text) == expected


def test_the_words_that_waited_for_a_ticker_are_the_ones_stored():
    assert turn_for("AAPL", asked=[WHICH], owed="NVDA AAPL").moves[0].text == "porque crece"


def test_undo_drops_words_that_are_not_stored_yet_and_leaves_the_ledger_alone():
    assert meaning("deshacer", asked=[WHICH]) == "dropped"


def test_a_bare_yes_approves_nothing_when_it_could_mean_two_things():
    confirmation = Question(Awaiting.LEDGER, symbols=("NVDA",), topic=Asking.CONFIRMATION)
    assert meaning("sí", asked=[PROPOSAL, confirmation]) == "quote_it"
    assert meaning("sí", asked=[PROPOSAL, confirmation], quotes=[Reference("t0", None, "approval")]) == "set language"


def test_a_yes_from_before_the_proposal_or_to_somebody_else_approves_nothing():
    assert meaning("sí", asked=[PROPOSAL], minutes_ago=-1) is None
    assert meaning("sí", asked=[PROPOSAL], to_another=True) is None


@given(st.text(max_size=40), st.sampled_from([None, *Asking]), st.booleans())
def test_a_reply_that_quotes_us_is_always_claimed_and_stored_only_verbatim(text, topic, direct):
    turn = turn_for(text, quotes=[Reference("t", "NVDA", topic)], owed="NVDA", direct=direct)
    assert all(move.text in ("", text) for move in turn.moves if isinstance(move, Write))
