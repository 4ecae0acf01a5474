"""Subjects that need a fact, or the user's own mention, before the model may speak of them."""

from dataclasses import dataclass
from re import Pattern

from shared.judgment.facts import Key
from shared.judgment.guard.words import either, phrases


@dataclass(frozen=True)
class Topic:
    claim: Pattern[str]
    mention: Pattern[str]  # in the user's words or the company's name, in either language
    facts: frozenset[Key]
    may_be_asked: bool  # "what would you need to see in margins?" claims nothing


def _topic(claim: str, mention: str = "", *facts: Key, may_be_asked: bool = True) -> Topic:
    return Topic(phrases(either(claim)), phrases(either(f"{claim} {mention}")), frozenset(facts), may_be_asked)


TOPICS = (
    _topic(
        """p/e pe_ratio price_(?:to_)?earnings earnings_multiple times_earnings (?:el|su|un)_per precio[/_]ganancias?
        (?:its|the|high|low|rich)_multiple multiplos?""",
        r"pe per valuation valuacion valoracion",
        Key.PE_RATIO,
    ),
    _topic(
        """margins (?:gross|operating|net|profit|its)_margin margin_(?:expansion|pressure|compression) margenes
        margen_(?:bruto|operativo|neto|de_ganancia) su_margen""",
        r"margin margen profitab\w+ rentab\w+",
    ),
    _topic(
        """revenues? (?:its|company's|strong|weak|record|quarterly)_sales sales_(?:growth|are|were|have|grew|rose|fell)
        facturacion sus_(?:ventas|ingresos) (?:las_ventas|los_ingresos)_(?:crec\\w+|subi\\w+|cay\\w+|cae\\w*|record)""",
        r"sales ventas ingresos factur\w+ vend\w+ sell\w* grow\w* crec\w+",
    ),
    _topic(
        """earnings quarterly_results
        (?:last|latest|recent)_(?:quarter|results|report) ultimo_(?:balance|trimestre|reporte)
        resultados_trimestrales ultimos_resultados""",
        r"profits? ganancias? resultados balances? results quarters? trimestres?",
        Key.NEXT_EARNINGS,
        Key.PE_RATIO,
    ),
    _topic(
        r"profits?_(?:is|are)_(?:growing|rising|falling) ganancias_de_la_(?:empresa|compania)", r"profit\w* ganancias?"
    ),
    _topic("dividends? dividendos? payout", r"income yield renta", Key.DIVIDEND_YIELD),
    _topic("eps earnings_per_share ganancias?_por_accion ebitda roe roic book_value valor_libro"),
    _topic("cash_flows? flujos?_de_(?:caja|fondos)", r"fcf caja cash"),
    _topic("(?:its|company's)_debt debt_(?:load|levels?|ratio) balance_sheet su_deuda endeudamiento", "debt deuda"),
    _topic("market_cap\\w* capitalizacion_(?:bursatil|de_mercado)"),
    _topic("market_share (?:cuota|participacion)_de_mercado", r"share cuota participacion lider\w* lead\w* domin\w+"),
    _topic("guidance buybacks? recompras?_de_acciones"),
    _topic("rsi macd moving_average medias?_movil(?:es)? overbought oversold sobre(?:compra|vendi)d[oa] beta"),
    _topic("(?:trading|heavy|high|low)_volume volumen short_interest (?:support|resistance)_level"),
    _topic("all_time_(?:high|low)s? record_highs? (?:maximo|minimo)s?_historicos?"),
    _topic("(?:under|over)valued (?:sub|sobre|infra)val[ou]r?ad[oa]s?", r"cheap expensive barat[oa] car[oa]"),
    _topic("fed federal_reserve reserva_federal tariffs? aranceles? rate_(?:cut|hike)s?", "rates? tasas?"),
    _topic(
        "news headlines noticias? titulares announce[ds] announcement anuncio lawsuit rumou?r(?:s"
        "|es)? scandal escandalo"
    ),
    _topic(
        """analysts? analistas? wall_street consensus consenso ratings? calificacion(?:es)? upgraded downgraded?
        insiders? (?:investor|market)_sentiment""",
        may_be_asked=False,
    ),
)
IDIOM = phrases(r"(?:good|bad|not|old) news", r"(?:buena|mala) noticia", r"fiscal (?:year|quarter)", "ano fiscal")

# The bundle holds no company results, whatever the user's thesis is about.
_RESULTS = either(
    "margins? revenues? sales earnings profits results margen(?:es)? ingresos ventas facturacion resultados"
)
REPORTED_RESULT = phrases(
    rf"{_RESULTS} (?:have |has |just |se )?"
    + either(r"""beat missed rose fell grew improved shrank expanded surged jumped declined disappointed came_in
             subieron cayeron crecieron mejoraron empeoraron superaron decepcionaron"""),
    r"(?:beat|missed|topped) (?:\w+ )?(?:estimates|expectations|earnings)",
    r"super(?:o|aron) (?:las )?(?:expectativas|estimaciones)",
    r"(?:reported|posted|after|on) (?:strong|weak|record|solid|good|great|disappointing) (?:earnings|results)",
    r"(?:reporto|presento|tras) (?:un )?(?:buen|mal)\w* (?:resultados|balance)",
)

TAX = _topic(r"tax(?:es|able|ed|ation)? wash_sales? impuestos? impositiv\w+ fiscal(?:es|mente)? tributa\w+ afip")
TAX_ADVICE = phrases(
    r"harvest\w* (?:\w+ ){0,2}loss(?:es)?|loss harvest\w*|offset\w* (?:\w+ ){0,2}gains|deduct\w*|write off the loss",
    r"(?:save|saving|lower|reduce|cut|avoid|defer)s? (?:on |your |the )?tax(?:es)?",
    r"(?:compensar|descontar|deducir) (?:\w+ ){0,2}(?:ganancias|impuestos)|deducir (?:la|esa|esta) perdida|deducible",
    r"(?:ahorr|evit|difer)\w+ (?:en |de )?impuestos|pag\w+ menos impuestos",
)
ABSENCE = phrases(either("no not without nothing don't lacks? missing sin nada faltan? ni"))
