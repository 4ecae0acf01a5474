"""Saying which way a price or a weight went."""

import re

from shared.judgment.facts import Key
from shared.judgment.guard.words import either, phrases

_UP = either("""rose risen rises rising up higher climb(?:s|ed|ing)
rall(?:ies|ied|ying) surg(?:es|ed|ing) soar(?:s|ed|ing)
    jump(?:s|ed) gain(?:ed|ing) gains(?=_ground) advanced grew grown grows growing increase[sd]
    sube subio subido subiendo trepa trepo avanza avanzo repunta repunto disparo dispara crece crecio aumenta aumento
    arriba en_alza al_alza gan[ao]_terreno""")
_DOWN = either("""fell fallen falls falling down lower drop(?:s|ped|ping) declin(?:es|ed|ing) slid(?:es|ing)? sank sunk
    slip(?:s|ped|ping) plung(?:es|ed|ing) tumbled? slumped dipped crashed
    lost(?=_(?:ground|value)) shrank shrinks decrease[sd]
    pulled_back cae cayo caido cayendo baja
    bajo(?=_(?:en|este|hoy|un_poco|fuerte|mucho|bastante)\\b|_?[.]|$) bajado bajando
    retrocede retrocedio desplomo desploma derrumbo hundio disminuye disminuyo abajo en_baja
    a_la_baja (?:pierde|perdio)_(?:terreno|valor)""")
_LINK = either("""is was are were has have had been went gone goes moved? keeps? kept also still now just already that
    \\w{3,}ly well a_bit a_little ended closed trading trades remains que se ha viene vienen esta sigue ya tambien
    todavia hoy cerro va""")
_SUBJECTS = {
    "price": either("price stock shares fund etf theholding precio accion acciones papel fondo cotizacion"),
    "weight": either("weight weighting peso"),
    "cash": either("cash efectivo liquidez"),
}
_OF_WHAT = r"(?: (?:of|in|de|en) (?:theholding|(?:the|your|la|tu) (?:portfolio|cartera|stock|accion)|cartera))?"
_VERB = rf"(?: {_LINK}){{0,4}} (?:(?P<up>{_UP})|(?P<down>{_DOWN}))(?!\w)"
MOVE = re.compile(
    "(?<!\\w)(?:"
    + "|".join(f"(?P<{name}>{nouns})" for name, nouns in _SUBJECTS.items())
    + rf")(?:'s)?{_OF_WHAT}{_VERB}"
)
# With a period in it, a clause about the market that names no subject is about the price.
BARE_MOVE = re.compile(
    rf"^(?:(?:but|yet|though|although|pero|aunque) )?(?:it(?:'s)? )?(?:{_LINK} ){{0,4}}"
    rf"(?:(?P<up>{_UP})"
    rf"|(?P<down>{_DOWN}))(?!\w)"
)
# "Demand for its shares fell" and "the sector's weight rose" are about something else.
OTHER_SUBJECT = re.compile(
    r"\b(?:of|in|for|to|de|del|en|por|sector|sector's|index|benchmark|oil|gold|average|entry|tech"
    r"|technology|holdings'?)"
    r"(?: (?:the|its|your|this|la|el|las|tu|esta))? $"
)
NOT_THE_PRICE = phrases(
    either("""portfolio weight largest biggest position holdings? list rank\\w*
    limit behind short_of than against for_review
           cartera peso posicion\\w* puesto lugar limite costo cost concentra\\w+ riesgo risk exposi\\w+ exposure
           highs? lows? peak maximos? minimos? pico since desde indice index benchmark market mercado menos mas_que""")
)

PERIODS = {
    Key.DAY_RETURN: phrases("today|on the day|hoy(?! por hoy)|en el dia|la rueda|la jornada"),
    Key.MONTH_RETURN: phrases("month|monthly|mes|mensual"),
    Key.YEAR_RETURN: phrases("year|yearly|ano|anual|interanual"),
}

_GOOD = either(
    "strong good great solid positive up winning buen gran excelente fuerte positivo bueno solido"
    " en_alza de_subas? alcista"
)
_BAD = either(
    "weak bad rough poor soft tough negative down losing "
    "mal flojo malo debil negativo duro en_baja en_rojo de_(?:caidas?|bajas?) bajista"
)
_ADJECTIVE = rf"(?:(?:very|muy|bastante) )?(?:(?P<up>{_GOOD})|(?P<down>{_BAD}))"
_HAVING_HAD = either(
    "after despite had off following into tras despues_de luego_de viene_de pese_a pesar_de tuvo lleva cierra in en con"
)
_NOT_ITS_OWN = (
    r"(?! (?:for the|against|relative|versus|compared|next to|frente|contra|comparado|para el"
    r"|del (?:mercado|indice|sector)))"
)
_PERIOD = "(?:month|year|mes|ano)"
_FOR_IT = r"(?= (?:for|para) theholding|\.?$)"
PERIOD_WENT = (
    re.compile(rf"^(?:it was |it has been |fue )?(?:a|un) {_ADJECTIVE} {_PERIOD}{_FOR_IT}"),
    re.compile(rf"^(?:fue )?un {_PERIOD} {_ADJECTIVE}{_FOR_IT}"),
    re.compile(rf"\b{_HAVING_HAD} (?:a|an|un) {_ADJECTIVE} {_PERIOD}\b{_NOT_ITS_OWN}"),
    re.compile(rf"\b{_HAVING_HAD} un (?:mes|ano) {_ADJECTIVE}\b{_NOT_ITS_OWN}"),
    re.compile(
        r"\b(?:the|this|el|este) (?:last |past |ultimo )?{_PERIOD} (?:was|has been|fue"
        rf"|viene) {_ADJECTIVE}\b{_NOT_ITS_OWN}"
    ),
    re.compile(
        r"\b(?:after|despite|into|tras|despues de|luego de|pese a|aprovech\w+) (?:the|its|this|a|la|una"
        r"|su) (?:recent |sharp |fuerte |month's )?"
        r"(?:(?P<up>rally|rise|run up|surge|suba|subida)"
        r"|(?P<down>drop|dip|fall|decline|sell ?off|pullback|caida|baja))\b"
        r"(?! (?:in|of|de|del|en) (?!(?:(?:the|el|este|ultimo|last|past) ){0,2}(?:month|year|mes|ano)\b))"
    ),
)
PERIOD_ALONE = re.compile(
    r"(?:(?:in|over|on|for|the|this|last|past|en|el|este|ultimo) ){0,4}(?:today|month|year|hoy|mes|ano)"
)
DRIFT = phrases(either("had habia price precio rally suba sol[oa] own time tiempo sector"))
