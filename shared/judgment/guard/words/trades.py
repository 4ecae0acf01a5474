"""Saying which way the user traded."""

from shared.judgment.guard.words import END, either, phrases

_YOU = r"you(?:'re|'ve| are| have)? (?:(?:just|now|also|already|fully|only) )?"
_HOLDING = (
    r"(?: (?:a bit|a little|un poco|algo|bastante|fuerte))?"
    rf"(?:{END}| (?:(?:your|the|this|a|an|tu|la|esta|una|el) )?(?:theholding|"
    + either("""position stake holding shares bet short
    more(?!_(?:cash|risk|room)) to(?!_(?:\\w+_)?cash) it near after at
             posicion tenencia acciones apuesta corto mas(?!_(?:efectivo|liquidez|riesgo|margen)) cerca lejos tras""")
    + r"\b))"
)
_THIS = "(?:this|today's|esta)"
_WHY = r"(?:why did you|what made you|why are you|que te (?:llevo a|hizo)|acabas de)"
_POSITION = r"(?:position|stake|posicion) (?:(?:in|en) theholding )?(?:(?:was|has been|is|se|fue) )?"
_NOT_OF = "(?! (?:of|de|del) )"

BOUGHT = phrases(
    rf"{_YOU}(?:bought|buy|buying|purchased)(?! (?:\w+ )?(?:time|peace|yourself|back))",
    "(?<!las )(?<!tus )(?<!de )(?<!sin )compras(?! (?:y|tiempo|tranquilidad|mensuales))|compraste|estas comprando",
    rf"{_THIS} (?:purchase|buy|compra)|{_WHY} (?:buy|buying|comprar)|^(?:bought|buying more)",
    r"^(?:the purchase|la compra) (?:lifts|raises|makes|adds|sube|aumenta|agranda|suma)",
)
SOLD = phrases(
    rf"{_YOU}(?:sold|sell|selling)|vendiste|vendes|estas vendiendo",
    rf"{_THIS} (?:sale|venta)|{_WHY} (?:sell|selling|vender)|^sold",
    rf"^(?:selling (?:theholding|some|part)|the sale|la venta){_NOT_OF}",
)
GREW = phrases(
    rf"(?:{_YOU}|^(?=\w+ed )|{_WHY} )(?:add(?:ed|ing)?|increas(?:ed?|ing)|enlarged?|rais(?:ed?|ing)"
    rf"|boost(?:ed)?|open(?:ed)?){_HOLDING}",
    rf"(?:(?:sum|agreg|aument|agrand|ampli|increment)(?:as|aste)|reforzaste|reforzas|abriste|abris){_HOLDING}",
    rf"{_YOU}doubl\w+ down|{_POSITION}(?:increased|enlarged|agrando|amplio|ampliada|aumentada)",
)
LEFT = phrases(
    rf"(?:{_YOU}|^(?=\w+ed )|{_WHY} )(?:exit(?:ed|ing)?|clos(?:ed?|ing)|liquidated?){_HOLDING}",
    rf"{_YOU}sold (?:everything|it all|out|all)|vendiste todo|vendes todo"
    r"|saliste (?:de theholding|de la posicion|del todo|por completo)",
    rf"(?:cerraste|cerras|liquidaste|liquidas){_HOLDING}|{_POSITION}(?:closed|cerro|cerrada)",
)
SHRANK = phrases(
    rf"(?:{_YOU}|^(?=\w+ed )|{_WHY} )(?:trim(?:med|ming)?|reduc(?:ed?|ing)|cut(?:ting)?|lightened){_HOLDING}",
    rf"(?:(?:recort|achic)(?:as|aste)|redujiste|reducis){_HOLDING}|(?:this|your) trim|este recorte",
    rf"{_YOU}(?:took|take|taking) (?:some )?profits?|tom(?:as|aste) ganancias?",
    rf"{_POSITION}(?:reduced|trimmed|shrank|shrinks|redujo|reduce|achico|achica|reducida|recortada)",
)

BOUGHT_ONCE = phrases("(?:you bought|(?<!hoy )compraste)(?! (?:more|mas|today|hoy))")  # true of anything held
# "You bought it for the dividend" recalls how the position began.
RECOLLECTION = phrases(
    r"(?:what|why|when|where|since|reasons?|price|idea|thesis|stock|que|cual|cuando"
    r"|donde) (?:l[ao] )?(?:you (?:bought|opened|sold)|compraste|abriste|vendiste)(?<!por que vendiste)",
    r"(?:you (?:bought|opened)|compraste|abriste) (?:\w+ ){0,3}(?:for|because|on|as|with|expecting"
    r"|believing|to|cheaper|lower|higher|por|para|porque|como|con|pensando|esperando|apostando|buscando"
    r"|mas (?:barato|caro|abajo|arriba))",
    r"(?:why did you|what made you) (?:buy|open)(?! more)|que te (?:llevo a|hizo) comprar(?! mas)",
)
