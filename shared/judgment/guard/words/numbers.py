"""Quantities spelled in letters, and the idioms that only look like one."""

import re

from shared.judgment.facts import Key
from shared.judgment.guard.words import END, either, phrases

_CARDINAL = either("""
    zero naught nought two three four five six seven eight nine ten eleven twelve
    (?:thir|four|fif|six|seven|eigh|nine)teen
    (?:twen|thir|fou?r|fif|six|seven|eigh|nine)t(?:y|ie) hundred thousand [mbz]illion trillion quadrillion dozen doz
    lakh crore
    cero dos tres cuatro cinco seis siete ocho nueve diez doce trece catorce quince dieci veint[ei]? treinta cuarenta
    cincuenta sesenta setenta ochenta noventa cien cient[oa] quinient[oa] setecient[oa] novecient[oa] mil
    [mb]illon(?:es)? trillon(?:es)? millardo docena decena centena centenar(?:es)? millar(?:es)? veintena quincena
""")
_TAIL = either("one un[oa]? once first second third fifth eighth ninth percent porciento and [iy]")
_ENDING = either("s th ths eth fold x bagger baggers av[oa]s? esim[oa]s?")
# Spanish runs its numbers together (treintaicinco), and English can be made to.
NUMBER_WORD = re.compile(rf"(?:one)?{_CARDINAL}(?:{_CARDINAL}|{_TAIL}){{0,8}}{_ENDING}?")
LOOKALIKES = frozenset({"dosi", "dosis", "mily", "teni", "tenis", "mili"})
NUMBERS_ONLY_IN_SPANISH = frozenset({"once", "miles", "mayo", "mangos"})
WORTH_DISGUISING = frozenset({"half", "double", "triple", "third", "percent", "mitad", "doble", "tercio"})
INNOCENT_SPLITS = frozenset({"se ven", "de cena", "do s"})

_MONEY = either("dollars? bucks? euros? pounds? yen dolar(?:es)? pesos libras? usd")
_APPROXIMATELY = either("by about nearly almost roughly around than casi unos alrededor_de cerca_de")
_MOVED = either(r"up down rose fell gained lost dropped added subi\w+ sube baj[aoó]\w* cay\w+ cae gan[ao]\w* perdi\w+")
_BEYOND = either("higher lower more less above below off mas menos arriba abajo por_encima por_debajo")
_ONE = "(?:a|an|one|un|una|uno)"

# What may not stand next to a name such as 3M, lest the name be read as a figure.
BEFORE_A_FIGURE = re.compile(
    rf"\b(?:{_MOVED}|worth|nearly|almost|roughly|reached|totals?|vale|valen|cuesta|casi|unos|unas|usd|p/e (?:of|de)) $"
)
AFTER_A_FIGURE = re.compile(rf" (?:de |in |en )?(?:{_MONEY}|points?|puntos?|times|veces|cash|efectivo)\b")
SHARES = re.compile(r" (?:de )?(?:shares|acciones)\b")
POSSESSIVE = re.compile(r"(?:^|\b(?:your|tus|of|the|las|more) )$")
NEVER_IN_A_NAME = phrases(
    _MOVED,
    _MONEY,
    either("the of at to by is and in for de del a al en y el la shares acciones times veces price precio pe points?"),
)

_RANKED = either("""largest biggest heaviest best worst most highest lowest place spot position holding rank
    quarter half year month week day straight consecutive only_to mayor mas mejor peor lugar puesto posicion tenencia
    trimestre semestre mitad ano mes semana dia en_peso en_tamano""")

QUANTITY = phrases(
    # Ranks and fractions.
    either("thirds? fifths? eighths? ninths? twelfths? firsts halfs? halves halved? halving halfway midway"),
    either("""tercer[oa]? terceras_partes tercios? cuart[oa]s? quint[oa]s? sext[oa]s? septim[oa]s? octav[oa]s?
           noven[oa]s? decim[oa]\\w* (?:un|duo)decim[oa]s? (?:vig|trig|cent)esim[oa]s? onceav[oa]s? mitad(?:es)?"""),
    rf"(?:second|segund[oa]) {_RANKED}",
    rf"(?:your|its|is|now|ranks?|ranked|sits|comes|queda|quedo|va|esta) (?:second|segund[oa]){END}",
    r"(?:posicion|puesto|lugar) segund[oa]|(?:ranks?|ranked) (?:first|second)"
    r"|(?:la|el) segund[oa] de (?:tu|la) cartera",
    r"(?<!in the )first place|first (?:quarter|half)|primer (?:puesto|trimestre|semestre)|number one|numero uno",
    r"(?:a|one) quarter(?! (?:or|with|where|when|that|like|in which|does|doesn't|is|isn't|can"
    rf"|of (?:\w+ )?{either('results earnings data growth sales numbers')}|disappoints|misses|ago|away)\b)",
    rf"medi[oa] (?:{_MONEY}|punto|peso|ano|mes|posicion|cartera|tenencia)|un medio{END}"
    r"|(?:ano|mes|punto|vez) y medi[oa]",
    # Multiples.
    either(r"""doubl(?:e|es|ed|ing) twice thrice (?:tri|quadru|quintu|sextu)pl(?:e|es|ed|ing) treble[ds]?
           (?:multi)?baggers? dobles? (?:du|tri|cuadr[ui]|quintu|sextu|decu|centu)pli[cq]\w+ cuadruple duplo
           dobl(?:o|aste|as|ado|ar) (?:single|double|triple)_digits? un_(?:solo_)?digito orders?_of_magnitude"""),
    # Units of proportion and of money.
    either(r"percent\w* per_cents? pct bps? basis_points? porciento por_cien puntos?_(?:porcentual(?:es)?|basicos?)"),
    either("cents? penny pennies pence centavos? centimos? lucas? palos? gambas? guitas"),
    rf"{_ONE} (?:single |solo |couple (?:of )?|par de )?{_MONEY}",
    r"(?:a|one) grand(?= (?:in|of|on|more|less)\b| ?[,.;?]|$)|un (?:mango|verde)"
    r"|a couple (?:of )?points|un par de puntos",
    rf"(?:{_MOVED}|{_APPROXIMATELY}|vale|cuesta) {_ONE} (?:point|punto"
    r"|peso)(?! (?:of|de|en|mayor|menor|\w+(?:nte|ble|ivo|do)|alto|bajo|chico|grande)\b)",
    rf"{_ONE} (?:point|punto) {_BEYOND}|un peso por accion",
    r"(?:several|few|couple(?: of)?) grand|a (?:full|whole) point(?! of)|a trio",
    # Eleven, where too little of the sentence is Spanish to tell it from the English word.
    r"once (?:veces|puntos|meses|anos|dias|acciones|dolares|pesos|dollars|times)",
    r"(?:vale|cuesta|son|unos|a) once(?! in)",
    # "One" as a figure.
    r"(?:minus|negative|point|coma) (?:one|uno)(?! of\b)|(?<!al )(?<!lo )menos uno"
    r"|one (?:over|out of|in every|to one|for one)",
    r"uno (?:sobre|de cada|a uno|por uno)|una de cada",
    rf"(?:(?:p/e|ratio|multiple|yield|per|multiplo) (?:of|is|de|es)|at|near|below|above|under) (?:one|uno){END}",
    # Roman numerals in lower case; capitals are read as symbols.
    r"(?=[ivxlcdm]{4}|[ivx]{3}|i[ivx]|x[vx])m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})(?<=\w)",
)

_ABSTRACT = either(
    "parts sides things ideas questions stories reasons readings views signals patas caras cosas"
    " preguntas razones lecturas senales historias"
)
_AFTER_BOTH = either(
    """is are was do does did would can trades moves matters? pull point you
    operaciones te es son pesa manda va van se no"""
)
IDIOM = phrases(
    either("""double_(?:edged|check\\w*|down) doubl(?:es|ed|ing)_down think(?:ing)?_twice third_part(?:y|ies)
           half_(?:hearted\\w*|measures?|formed|baked|in|out|step|exit|the_(?:story|picture|answer|question))
           halfway_(?:house|measure|move|exit|step) doble_(?:filo|lectura|cara) dobl\\w+_la_apuesta
           pens\\w+_dos_veces ten_(?:en_cuenta|presente|cuidado) mitad_de_la_historia penny_stocks?"""),
    r"(?:arranc|empez|empiez|part|arm|entr)\w+ (?:hoy )?(?:de|desde) cero|desde cero|start\w* (?:\w+ )?from zero",
    # "The two" for "both".
    rf"(?:two|dos) (?:different |separate |very different )?{_ABSTRACT}",
    rf"(?:the|these|those|l[ao]s|es[ao]s) (?:two|dos)(?:{END}"
    rf"|(?= {_AFTER_BOTH}\b))",
    r"(?:in|for|after|within|wait|such|takes?) (?:a|one) quarter(?! of\b)",
    r"(?:larger|smaller|bigger|higher|lower|large|small|high|low|what|which) percentage(?! point)|percentage terms",
    r"(?:a|the) dollar (?:hedge|bet|asset|fund)|un dolar (?:mas )?(?:debil|fuerte)",
)

# Numbers that only name a period or a group that the bundle itself holds.
_PAST = "(?:last|past|trailing|ultim[oa]s)"
_YEAR = phrases(rf"{_PAST} (?:twelve months|doce meses)", "twelve month", "fifty two weeks?", "cincuenta y dos semanas")
OWN_TERMS = {
    Key.YEAR_RETURN: _YEAR,
    Key.FROM_HIGH: _YEAR,
    Key.MONTH_RETURN: phrases(rf"{_PAST} (?:thirty days|treinta dias)"),
    Key.TOP_WEIGHT: phrases(
        "(?:five|cinco) (?:largest|biggest|mayores|principales|(?:posiciones )?mas grandes)",
        "top (?:five|cinco)(?= (?:holdings|positions|names)\\b)",
    ),
}
MID_RANGE = phrases(
    r"(?:mitad (?:de su|del) rango|mitad de (?:tabla|rango)|mitad de camino entre|(?:halfway|midway) between)",
    r"(?:halfway|midway) (?:through|in|up|along) its(?= (?:\w+'?s? )?range)",
)
NOTHING_LEFT = phrases(
    r"(?:weight|position|exposure|peso|posicion|exposicion)(?: \w+){0,5} (?:to|at|is|a|en) (?:zero|cero)"
)

DATE = phrases(
    either("""january february april june july august september october november december
           enero febrero marzo abril junio julio agosto sep?tiembre octubre noviembre diciembre
           (?:mon|tues|wednes|thurs|fri|satur|sun)day lunes martes miercoles jueves viernes sabado domingo"""),
    "(?:in|since|by|until|from|last|next|early|late|mid|before|after) (?:march|may|jan|feb|apr|aug|sept?|oct|nov|dec)",
    "(?:de|en|desde|hasta|para) mayo",
)
CAPITALISED_MONTH = re.compile(r"(?<=\w )(?:May|March)\b|^March\b")  # matches the text as written

ROMAN_NUMERAL = re.compile(r"(?=..)M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
