import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.conversation.requests import recognise

HELD = {
    "NVDA": "NVIDIA CORP",
    "AAPL": None,
    "KO": "THE COCA-COLA CO",
    "MELI": "MERCADOLIBRE INC",
    "BRK/B": "BERKSHIRE HATHAWAY INC CLASS B",
    "VTI": "VANGUARD TOTAL STOCK MARKET ETF",
    "VOO": "VANGUARD S&P 500 ETF",
    "MMM": "3M CO",
    "V": "VISA INC CLASS A",
    "IT": "GARTNER INC",
    "ON": "ON SEMICONDUCTOR CORP",
    "ALL": "ALLSTATE CORP",
    "912828YK0": "US TREASURY NOTE",
}


def understood(text, **context):
    if (intent := recognise(text, lambda: HELD, **context)) is None:
        return None
    return " ".join(filter(None, [intent.want, intent.side, *intent.symbols, intent.size, intent.period]))


REQUESTS = {
    "opinion NVDA": [
        "opiná sobre NVDA", "opina sobre nvda", "OPINA SOBRE NVDA", "Opiná sobre $nvda!", "opina nvda",
        "opiná de Nvidia",
        "¿Qué opinás de NVDA?", "q opinas de nvda", "che, que opinas de nvidia?? 🤔", "que te parece nvda",
        "cómo ves NVDA",
        "como ves a nvidia hoy", "dame tu opinión sobre nvda por favor", "hola! podés opinar sobre nvda?",
        "@15550000000 opiná sobre NVDA", "que pensas de mis acciones de nvidia", "*opiná* sobre\nnvda",
        "what do you think of NVDA", "What do you think about nvidia?", "thoughts on $NVDA", "opine on nvda",
        "what’s your take on nvidia stock", "give me a second opinion on NVDA please", "analyze nvda",
        "y de nvda que opinas?", "necesito una segunda opinión sobre nvidia",
    ],
    "opinion AAPL": ["qué opinás de apple", "opinion on aapl"],
    "opinion KO": ["que opinas de coca cola", "opiná sobre la coca-cola", "que opinas de cocacola", "que opinas de ko"],
    "opinion MELI": ["qué opinás de mercado libre"],
    "opinion BRK/B": ["opiná sobre brk.b", "que opinas de BRK-B?", "what do you think of berkshire"],
    "opinion MMM": ["que opinas de 3m"],
    "opinion VOO": ["qué opinás del S&P 500", "que opinas del voo"],
    "opinion TSLA": ["que opinas de tsla", "opiná sobre tesla", "what do you think of TSLA"],
    "opinion ROKU": [
        "opina sobre roku", "qué opinás de ROKU", "que opinas de $roku", "que opinas de las acciones de roku",
    ],
    "opinion ON": ["opiná sobre on", "what do you think of ON", "que opinas de on semiconductor"],
    "opinion IT": ["what do you think of IT", "thoughts on $it"],
    "opinion LA": ["opiná sobre $la"],
    "opinion 912828YK0": ["opiná sobre 912828yk0"],
    "opinion VTI VOO": ["opiná sobre vanguard", "que opinas de vti y voo"],
    "opinion": ["opiná", "opiná sobre snowflake"],
    "what_if buy NVDA": [
        "qué pasa si compro NVDA", "que pasa si compro mas nvidia?", "what if I buy nvda", "should I buy NVDA",
    ],
    "what_if buy NVDA 10": ["que pasa si compro 10 nvda", "y si compro 10 de NVDA?", "what if i bought 10 NVDA"],
    "what_if buy NVDA 10 acciones": [
        "qué pasaría si compro 10 acciones de nvidia", "que pasa si compro nvda 10 acciones",
    ],
    "what_if buy NVDA 1.500 dolares": [
        "qué pasa si compro 1.500 dólares de NVDA", "que pasa si compro nvda por 1.500 dolares",
        "que pasa si pongo 1.500 dolares en $nvda", "qué pasa si compro NVDA, 1.500 dólares",
    ],
    "what_if buy AAPL $1,500": [
        "what if I buy $1,500 of apple", "what happens if i put $1,500 into AAPL", "what if I buy $1,500 worth of aapl",
    ],
    "what_if buy ROKU 5 shares": ["what if i buy 5 shares of roku"],
    "what_if buy ROKU 500 usd": ["que pasa si compro 500 usd de roku"],
    "what_if buy KO 500 dolares": ["que pasa si compro mas ko, unos 500 dolares", "y si le agrego 500 dolares a ko"],
    "what_if buy MMM": ["que pasa si compro 3m"],
    "what_if buy VOO": ["que pasa si compro s&p 500"],
    "what_if buy 10 acciones": ["qué pasa si compro 10 acciones"],
    "what_if sell NVDA la mitad": ["qué pasa si vendo la mitad de NVDA", "y si vendo la mitad de mis nvidia"],
    "what_if sell NVDA todo": ["que pasa si vendo todo nvda"],
    "what_if sell AAPL all": ["what if I sell all my apple shares", "what if i sell all of AAPL"],
    "what_if sell KO 25%": ["what if I sell 25% of KO"],
    "what_if sell ALL half": ["what if I sell half of $ALL"],
    "history NVDA la semana pasada": [
        "qué dijiste de NVDA la semana pasada", "que me dijiste la semana pasada sobre nvidia?",
        "q dijiste sobre $nvda la semana pasada",
    ],
    "history NVDA": ["qué dijiste de nvda", "what did you say about NVDA", "historial de nvda"],
    "history AAPL last week": ["what did you say about apple last week"],
    "history KO ayer": ["que opinaste de ko ayer"],
    "history KO en marzo": ["qué habías dicho de KO en marzo"],
    "history": ["historial", "historial de opiniones"],
    "portfolio": [
        "cartera", "mi cartera", "¿Cómo está mi cartera?", "como viene la cartera hoy", "mostrame el portafolio",
        "qué tengo en la cartera", "mis posiciones", "portfolio", "show me my portfolio", "how's my portfolio doing?",
        "what do I own", "cuánto vale mi cartera", "how much is my portfolio worth",
    ],
    "quote NVDA": [
        "precio de NVDA", "cotización nvda", "a cuánto está nvidia?", "cuanto vale nvda hoy", "cómo está NVDA", "$nvda",
        "price of nvda", "quote NVDA", "NVDA price", "how much is nvidia", "what's nvda trading at?",
        "what is the price of NVDA", "precio actual de nvda",
    ],
    "quote SPY": ["a cuanto esta el spy"],
    "thesis NVDA": [
        "tesis de NVDA", "mi tesis de nvidia", "cuál era mi tesis sobre nvda?", "por qué compré nvidia", "tesis nvda",
        "show my thesis on NVDA", "what's my nvda thesis", "why did I buy nvidia?",
    ],
    "theses": ["mis tesis", "list my theses"],
    "review NVDA": [
        "revisá mi tesis de NVDA", "revisa nvda", "revisión de nvidia", "cómo va mi tesis de nvda", "grafico de nvda",
        "revisión de la tesis de NVDA", "review NVDA", "review my thesis on nvidia", "review my NVDA thesis",
        "chart nvda", "how is my nvda thesis doing",
    ],
    "review": ["revisá mi tesis"],
    "pending": [
        "pendientes", "qué tengo pendiente?", "que hay pendiente", "qué está pendiente", "what's pending",
        "what is pending?",
    ],
    "report": ["informe anual", "mandame el reporte anual", "informe", "yearly report", "send me the annual report"],
    "explain": [
        "¿de dónde sale ese número?", "de donde salen esos datos", "de dónde sale ese 20,3 %?",
        "where does that number come from?", "where did you get those figures",
    ],
    "help": ["ayuda", "Help", "qué podés hacer?", "what can you do"],
    "login": ["login", "Log in", "login schwab", "iniciar sesión"],
    "undo": ["deshacer", "Deshacé eso", "undo"],
}  # fmt: skip

ORDINARY = [
    "qué opinás de la cena", "que opinas", "qué opinás de Juan", "que opinas de messi", "QUE OPINAS DE JUAN",
    "qué opinás de esto", "opiná sobre la cena", "opina sobre eso", "que opinas de la AFA", "qué opinás de netflix",
    "qué te parece si vamos al cine", "que te parece el sabado", "qué te parece YA", "cómo ves el partido",
    "compré pan", "qué pasa si compro pan", "que pasa si compro 2 pizzas", "y si compro un auto", "qué pasa si llueve",
    "que pasa si vendo todo", "que pasa si vendo la casa", "que pasa si compro 100 dolares", "si", "SI", "YA",
    "ya voy", "LA",
    "qué dijiste", "que dijiste ayer", "qué dijiste de mamá", "que dijiste de la fiesta la semana pasada",
    "cuánto está el dólar", "cotización del dólar", "vos qué opinás", "cuanto sale la visa", "precio del pan",
    "cómo está tu vieja",
    "como va", "cómo va todo",
    "me olvidé la cartera", "dónde está mi cartera", "la tesis de Sofi", "revisá el horno", "por qué compré eso",
    "tengo pendiente llamar al banco", "necesito ayuda con la mudanza", "de dónde sale ese olor",
    "de donde sacaste eso",
    "el informe lo mando mañana", "NVDA subió un montón", "NVDA", "ayer hablamos de apple", "$500",
    "what do you think of it", "what do you think", "what do you think of LA", "what do you think of all this",
    "thoughts on dinner?", "what do you think of the stock market", "what do you think of the apple",
    "what if I buy milk",
    "what if I sell all", "what if I buy it", "should I buy a car", "how much is it", "how is mom", "it's ON", "ALL",
    "what did you say", "what did you say about dad", "review the contract", "good price", "help me move the couch",
    "I can't log in to netflix", "jajaja", "👍", "", "<media:image>",
]  # fmt: skip


@pytest.mark.parametrize(("text", "meaning"), [(text, meaning) for meaning in REQUESTS for text in REQUESTS[meaning]])
def test_a_request_is_understood_however_it_is_typed(text, meaning):
    assert understood(text) == meaning


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_talk_is_not_a_request(text):
    assert understood(text) is None


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("qué opinás?", "opinion NVDA"),
        ("y si vendo la mitad?", "what_if sell NVDA la mitad"),
        ("what if I sell all", "what_if sell NVDA all"),
        ("a cuánto está?", "quote NVDA"),
        ("qué dijiste la semana pasada", "history NVDA la semana pasada"),
        ("de dónde sale ese 20%?", "explain"),
        ("qué opinás de apple", "opinion AAPL"),
        ("Si compro más es porque la demanda sigue", None),
        ("el precio es bajo", None),
    ],
)
def test_a_reply_takes_its_symbol_from_the_message_it_quotes(text, meaning):
    assert understood(text, addressed=True, about="NVDA") == meaning


def test_ordinary_talk_does_not_read_the_holdings():
    assert recognise("llego en diez minutos", lambda: pytest.fail("read the holdings")) is None


@given(st.sampled_from(["opiná sobre ", "que pasa si compro ", "que dijiste de ", "quote "]), st.text(max_size=30))
def test_no_ending_breaks_a_request(start, ending):
    intent = recognise(start + ending, lambda: HELD)
    assert intent is None or all(symbol == symbol.upper() for symbol in intent.symbols)
