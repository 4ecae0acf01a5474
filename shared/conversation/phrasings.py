"""The ways to ask for each thing. Patterns match a whole folded sentence, and the first that fits wins."""

from enum import StrEnum
from typing import NamedTuple


class Want(StrEnum):
    OPINION = "opinion"
    WHAT_IF = "what_if"
    HISTORY = "history"
    PORTFOLIO = "portfolio"
    QUOTE = "quote"
    THESIS = "thesis"
    THESES = "theses"
    REVIEW = "review"
    PENDING = "pending"
    REPORT = "report"
    EXPLAIN = "explain"
    HELP = "help"
    LOGIN = "login"
    UNDO = "undo"


class Phrasing(NamedTuple):
    want: Want
    pattern: str  # `rest` holds the symbol, with any size or period
    firm: bool  # nobody says this to a friend, so less is needed to take a word for a symbol


GREETING = (
    r"(?:(?:@\S+|hola|buenas|buen dia|che|bot|pm|ok|bueno|dale|y|entonces|a ver|porfa|por favor|hi|hey|hello|so|and|"
    r"please|pls|can you|could you|(?:me )?(?:podes|podrias|puedes))[ ,:!]+)*"
)
COURTESY = r"[ ,]+(?:por ?fa(?:vor)?|por favor|please|pls|gracias|thanks|che|vos|dale)$"

_WHAT = r"(?:que|q|k|qe|ke)"
_SHOW = (
    r"(?:(?:mostra(?:r|me|rme)?|muestrame|pasa(?:r|me|rme)|manda(?:r|me|rme)|dame|darme|decime|ver|quiero(?: ver)?|"
    r"necesito|arma(?:me)?|show(?: me)?|send(?: me)?|give me|get|list|i want|cual(?:es)? (?:es|era|son)|what(?:'?s| is|"
    r" was|"
    r" are)) )?"
)
_THE = r"(?:(?:el|la|las|los|un|una|mi|mis|tu|the|my|a|an|your) )?"
_ON = r"(?:(?:acerca de|sobre|de|del|para|con|on|of|about|for|regarding) )"
_ABOUT = rf"(?: {_ON}?(?P<rest>.+))?"
_TRADE = (
    r"(?:(?P<buy>compr(?:o|ar|ara|ase|amos)|sumo|sumar|agrego|agregar|pongo|meto|invierto|buy(?:ing)?|bought|"
    r"add(?:ed|ing)?|put|invest(?:ed)?)|(?P<sell>vend(?:o|er|iera|iese|emos)|achico|reduzco|saco|salgo|sell(?:ing)?|"
    r"sold|"
    r"trim(?:med)?))(?: (?P<rest>.+))?"
)
_PORTFOLIO = r"(?:cartera|portafolios?|portfolio|posiciones|tenencias|inversiones|positions|holdings|investments)"
_FIGURE = r"(?:numeros?|cifras?|datos?|porcentajes?|numbers?|figures?|percentages?)"

# Every phrasing holds one of these. They spare `pm-cli chat` compiling the patterns that cannot fit.
STEMS = {
    Want.UNDO: "desha desa undo",
    Want.HELP: "ayuda help comand command hacer puedo funcionas uso can work",
    Want.LOGIN: "log sesion",
    Want.EXPLAIN: "onde where expl fuente source",
    Want.PENDING: "pend falta debo",
    Want.REPORT: "informe report resumen balance review",
    Want.PORTFOLIO: "cartera port posi tenencias inver holdings investments acciones own hold cuanto",
    Want.THESES: "tesis theses",
    Want.REVIEW: "revi repas tesis thesis grafico chart cuanto much",
    Want.THESIS: "tesis thesis compre tengo escribi why",
    Want.WHAT_IF: "compr sum agreg pongo meto inv buy bought add put vend achico reduzco saco salgo sell sold trim",
    Want.HISTORY: "dij dicho opina decias comentaste what histor",
    Want.OPINION: "opin anal pensas piensas parece decis onda ves think make thoughts take view see",
    Want.QUOTE: "coti quote pric preci cuanto como how trading $",
}

PHRASINGS = (
    Phrasing(
        Want.UNDO, r"(?:desh?acer|desh?ace(?:lo)?|deshaz|undo)(?: (?:eso|lo ultimo|la ultima|that|it|last))?", True
    ),
    Phrasing(Want.UNDO, rf"(?:deshacer|deshace|undo) (?:lo |la )?{_ON}?(?P<rest>.+)", False),
    Phrasing(
        Want.HELP,
        rf"/?(?:ayuda|help|comandos|commands)|{_WHAT} (?:sabes|podes|puedes) hacer|{_WHAT} te puedo (?:pedir|"
        rf"preguntar)|"
        r"como (?:funcionas|te uso)|what can (?:you do|i ask(?: you)?)|how do you work",
        True,
    ),
    Phrasing(
        Want.LOGIN,
        r"(?:schwab )?(?:re-?)?(?:log ?in|loguear(?:me)?|iniciar sesion|renovar (?:la )?sesion)(?: (?:a |de |en |"
        r"to )?schwab)?",
        True,
    ),
    Phrasing(
        Want.EXPLAIN,
        rf"de d?onde (?:salen?|salio|salieron|vienen?|sacas(?:te)?) (?:es[aeo]s?|est[aeo]s?|el|la|los|las) {_FIGURE}|"
        rf"where (?:does|do|did|is|are|'s)? ?(?:you get )?(?:that|this|those|these|the) {_FIGURE}(?: (?:come |"
        rf"coming )?from)?|"
        r"de d?onde (?:sale|salio) (?:ese|el|esa|la) (?:peso|precio|variacion|rendimiento)(?: .{1,20})?|"
        r"de d?onde (?:sale|salio|viene|sacaste) (?:ese|el) (?:us)?[$+ -]*[0-9][0-9.,]* ?%?|"
        rf"(?:explica(?:me)?|explain) (?:es[aeo]s?|los|that|those|the) {_FIGURE}",
        True,
    ),
    Phrasing(
        Want.EXPLAIN,
        r"de d?onde (?:salen?|salio|viene|sacas(?:te)?)(?: (?:eso|esto|(?:es[ae]|el) .{1,20}))?|fuentes?|sources?|"
        r"where (?:does|did|is) (?:that|this|it)(?: come)? from|explica(?:me|lo)?|explain",
        False,
    ),
    Phrasing(
        Want.PENDING,
        rf"{_SHOW}{_THE}(?:tesis |preguntas )?pendientes?|{_WHAT} (?:tesis )?(?:tengo|hay|(?:me )?quedan?|esta|"
        rf"quedo) (?:de )?pendientes?|"
        rf"(?:hay |tengo )algo pendiente|{_WHAT} tesis (?:me )?(?:faltan?|debo)|{_WHAT} me falta (?:responder|"
        rf"contestar)(?:te)?|"
        rf"{_SHOW}(?:still |anything )?pending(?: theses| questions)?|what do i have pending",
        True,
    ),
    Phrasing(
        Want.REPORT,
        rf"{_SHOW}{_THE}(?:(?:informe|reporte|resumen|balance) (?:anual|del ano)|(?:yearly|annual|year-end) (?:report|"
        rf"review)|"
        r"(?:informe|reporte) de tesis|thesis report|informe|reporte|report)",
        True,
    ),
    Phrasing(
        Want.PORTFOLIO,
        rf"(?:{_SHOW}|como (?:esta|estan|va|van|viene|vienen|anda|andan) |how(?:'?s| is| are) |resumen de |"
        rf"cuanto vale |how much is |{_WHAT} (?:tengo|hay) en |what(?:'?s| is) in ){_THE}{_PORTFOLIO}(?: (?:hoy|actual|"
        rf"completa|today|doing|worth))?|"
        rf"{_WHAT} (?:acciones|posiciones) tengo|cuanto tengo(?: invertido)?|what (?:stocks )?do i (?:own|hold)",
        True,
    ),
    Phrasing(Want.THESES, rf"{_SHOW}(?:todas )?(?:(?:mis|las|lista de) tesis|(?:all )?(?:my |the )?theses)", True),
    Phrasing(
        Want.REVIEW,
        rf"(?:(?:revis(?:a|ar|ame|emos)|repas(?:a|ar|emos)|review|check|{_SHOW}{_THE}(?:revision|repaso|review|grafico|"
        rf"chart) (?:de|of)|"
        rf"como (?:va|viene|anda|esta)|how(?:'?s| is)|sigue en pie) {_THE}(?:tesis|thesis)|thesis review){_ABOUT}",
        True,
    ),
    Phrasing(
        Want.REVIEW, rf"(?:review|check|how(?:'?s| is)) {_THE}(?P<rest>.+) thesis(?: doing| going| holding up)?", True
    ),
    Phrasing(
        Want.REVIEW,
        rf"(?:revis(?:a|ar|ame|emos)|repas(?:a|ar|emos)|{_SHOW}{_THE}(?:revision|repaso|review|grafico|chart)){_ABOUT}",
        False,
    ),
    Phrasing(
        Want.REVIEW,
        r"(?:cuanto (?:gane|perdi|(?:voy|llevo) (?:gana|perdi)\w+) (?:con|en)|"
        r"how much (?:did|have) i (?:make|made|lose|lost) (?:on|with|in)) (?P<rest>.+)",
        False,
    ),
    Phrasing(Want.THESIS, rf"{_SHOW}{_THE}(?:tesis|thesis){_ABOUT}", False),
    Phrasing(Want.THESIS, rf"{_SHOW}{_THE}(?P<rest>.+) thesis", False),
    Phrasing(
        Want.THESIS,
        rf"(?:por ?{_WHAT} (?:compre|tengo)|{_WHAT} escribi (?:sobre|de)|why (?:did i buy|do i (?:own|"
        rf"hold))) (?P<rest>.+)",
        False,
    ),
    Phrasing(
        Want.WHAT_IF,
        rf"(?:(?:(?:{_WHAT} (?:pasa|pasaria|onda|tal|opinas|te parece)|"
        r"como (?:queda|quedaria|quedo)(?: (?:la|mi) cartera)?) )?si(?: yo| me| le)*|"
        r"what(?: happens| would happen)?[ -]if(?: i| we)?(?: were to)?|should i|simula(?:r|me)?|simulate|"
        rf"(?:me )?conviene|{_WHAT} opinas de|what (?:do you think )?(?:about|of)) {_TRADE}",
        False,
    ),
    Phrasing(
        Want.HISTORY,
        rf"(?:{_WHAT} (?:me |nos )?(?:dijiste|habias (?:dicho|opinado)|opinaste|opinabas|decias|comentaste)|"
        rf"what (?:did|have) you (?:say|said|tell me|told me|think)){_ABOUT}",
        False,
    ),
    Phrasing(Want.HISTORY, rf"{_SHOW}{_THE}(?:historial(?: de opiniones)?|opinion history|history){_ABOUT}", False),
    Phrasing(
        Want.OPINION,
        rf"(?:opin(?:a|ar|ame|e)|analiz(?:a|ar|ame)|analy[sz]e|{_SHOW}{_THE}(?:segunda |second )?opinion){_ABOUT}",
        True,
    ),
    Phrasing(
        Want.OPINION,
        rf"(?:{_WHAT} (?:opinas|pensas|piensas|te parece|(?:me )?decis|onda)|como (?:la |lo )?ves(?: a)?|"
        rf"what(?: do|'?d)? (?:you|u) (?:think|make)|{_SHOW}{_THE}(?:thoughts|take|view)|any thoughts|"
        rf"how do you see){_ABOUT}",
        False,
    ),
    Phrasing(Want.OPINION, rf"{_ON}?(?P<rest>.+?),? (?:{_WHAT} (?:opinas|pensas|te parece)|thoughts)", False),
    Phrasing(
        Want.QUOTE,
        rf"(?:{_SHOW}{_THE}(?:cotizacion|quote|stock price)|(?:a |en )?cuanto cotiza|cotiza(?:me)?) {_ON}?(?P<rest>.+)",
        True,
    ),
    Phrasing(
        Want.QUOTE,
        rf"(?:{_SHOW}{_THE}(?:current )?(?:precio|price|cotizacion)(?: actual)?|(?:a |en )?cuanto (?:esta|vale|sale|"
        rf"cerro)|a como esta|"
        rf"{_WHAT} precio tiene|"
        rf"como (?:esta|va|viene|anda|cerro)|how much is|how(?:'?s| is)){_ABOUT}",
        False,
    ),
    Phrasing(
        Want.QUOTE,
        rf"{_SHOW}(?:where(?:'?s| is) )?(?P<rest>.+?)(?:'s)? (?:(?:stock |share )?price|quote|precio|trading(?: at)?)",
        False,
    ),
    Phrasing(Want.QUOTE, r"(?P<rest>\$[a-z][a-z./-]*)", True),
)
