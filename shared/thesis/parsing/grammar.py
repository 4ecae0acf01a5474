"""The sentences that are surely a checkable condition, over folded text. Each must match from end to end."""

from shared.thesis.conditions import Form
from shared.thesis.parsing.dates import DAY, SPAN

ACTION = r"(?:(?:lo |la |me )?(?:vendo|salgo|vender|salir)(?: todo)?|(?:i |i'll |i'd |i will |i would )?(?:sell|exit))"
OPENING = rf"(?:{ACTION},? )?(?:(?:si|que|cuando|if|when|once) )?"
CLOSING = rf"(?:,? {ACTION}(?: la mitad| una parte| half| some)?)?"
SPANISH_WORD = (
    r"\b(?:si|que|cuando|el|la|los|de|del|al|precio|peso|pesa|baja|cae|sube|supera|pasa|toca|llega|menor|mayor"
    r"|dolares|fecha)\b"
)

_NUMBER = r"(?P<number>[0-9]*[.,]?[0-9](?:[0-9.,]*[0-9])?)"
_DOLLARS = r"(?:us\$|u\$s|u\$d|usd|\$)"
_EACH = r"(?: por accion| a share| per share)?"
_MONEY = rf"(?:los )?(?:{_DOLLARS} ?)?{_NUMBER}(?: ?(?:{_DOLLARS}|dolares|dollars|bucks))?{_EACH}"
_PERCENT_SIGN = r" ?(?:%|por ?ciento|percent|pct)"
_PERCENT = rf"(?:un |el )?{_NUMBER}{_PERCENT_SIGN}"
_AT_LEAST = r"(?:by |en |por )?(?:(?:mas del?|al menos|more than|over|at least) |>=? ?)?"
_POINTS = (
    rf"{_AT_LEAST}(?:un |el )?{_NUMBER}(?:{_PERCENT_SIGN}| ?(?:puntos(?: porcentuales)?|(?:percentage )?points|pp|pts))"
)
_OR_MORE = r"(?: o mas| or more|\+)?"

# "it" also stands for the holding's own ticker or name.
_IT = r"(?:it|it's|(?:la |the |mi |my )?(?:accion|posicion|stock|shares|position)|el papel)"
_ITS, _OF_IT = r"(?:el |su |la |the |its |it |it's )?", rf"(?: (?:de|of) {_IT})?"
_PRICE = rf"(?:{_IT}|{_ITS}(?:precio|cotizacion|(?:share |stock )?price){_OF_IT})"
_PORTFOLIO = r"(?:del?|en|of|in) (?:la |mi |el |the |my )?(?:cartera|portafolio|portfolio)"
_WEIGHT = rf"{_ITS}(?:peso|ponderacion|(?:portfolio |position )?weight){_OF_IT}(?: {_PORTFOLIO})?"
_WEIGHS = rf"(?:{_WEIGHT}|(?:{_IT} )?(?:pesa|pese|weighs))"
_PE = rf"{_ITS}(?:ratio |trailing )?(?:p/e|p/g|pe|per|price[ -]to[ -]earnings)(?: ratio)?{_OF_IT}"
_BENCHMARK = (
    r"(?:el |mi |the |my )?"
    r"(?P<benchmark>benchmark|indice|mercado|index|market|s&p ?500|s&p|sp ?500|\$?[a-z]{2,5})"
)

_FALLS = r"(?:(?:se )?(?:cae|caiga|cayera)|baja|baje|bajara|(?:drop|fall|dip|sink|decline)s?|(?:goes |is )?down)"
_A_FALL_OF = r"(?:(?:una |a )?(?:caida|drop|fall|decline) (?:del?|of) |una baja del? |[-−])"
_RISES = r"(?:sube|suba|subiera|crece|(?:rise|climb|grow)s?|(?:goes |is )?up)"
_IS = (
    r"(?:es|sea|esta|este|queda|quede|cotiza|cotice|vale|valga|se va|cierra|cierre"
    r"|is|(?:get|trade|move|become|break|close)s?|goes|go)"
)
_UNDER = r"(?:(?:por )?(?:debajo|abajo) del?|bajo|a menos del?|below|under|to less than)"
_LESS = r"(?:(?:menos|menor|inferior) (?:del?|que|al?)|less than|lower than)"
_OVER = r"(?:(?:por )?(?:encima|arriba) del?|sobre|a mas del?|above|past|to more than)"
_MORE = r"(?:(?:mas|mayor|superior) (?:del?|que|al?)|over|(?:more|greater|higher) than)"
# "Sube más de 20" is a rise of 20 or a price over 20, so _MORE and _LESS never follow a verb of motion.
_COMPARED = (
    rf" ?(?:(?P<under>(?:{_IS} )?<|(?:(?:(?:{_FALLS}|{_IS}) )?{_UNDER}|(?:{_IS} )?{_LESS}|{_FALLS} del?|perfora) )"
    rf"|(?P<down_to>(?:{_IS} )?(?:<=|≤)|{_FALLS} (?:al?|hasta|to) )"
    rf"|(?P<over>(?:{_IS} )?>|(?:(?:(?:{_RISES}|{_IS}) )?{_OVER}|(?:{_IS} )?{_MORE}|{_RISES} del?"
    r"|super[ae]|exced[ea]|pas[ae](?: del?)?|exceeds?|tops|passes) )"
    rf"|(?P<up_to>(?:{_IS} )?(?:>=|≥)|{_RISES} (?:al?|hasta|to) )"
    r"|(?P<reaches>(?:(?:llega|llegue) al?|toca|toque|alcanza|hits|reaches|touches) )) ?"
)
_ENTRY = (
    r"(?:la |el |mi |the |my )?(?:(?:precio de )?(?:entrada|compra)|costo|que (?:la |lo )?compre|que entre"
    r"|(?:entry|purchase|buy)(?: price)?|cost(?: basis)?|i bought(?: it)?)"
)
_SINCE = (
    rf"(?: (?:desde|del?|respecto (?:de|a)|from|since|below) (?:{_ENTRY}|(?P<today>hoy|aca|ahora|here|today|now)))?"
)
_BEHIND = r"(?:(?:por )?(?:atras|detras|debajo|abajo) del?|menos que|peor que|behind|worse than)"
_LAGS = r"(?:(?:lag|trail|underperform)(?:s|ing)?(?: behind)?|(?:le )?pierde (?:al?|contra|frente al?))"
_DOES = rf"(?:{_IS}|va|rinde|rinda|se queda|falls|does|performs)"
_FROM_DAY = (
    r"(?:(?:la |the )?(?:fecha|date)(?::| ?>=?| =| is| es)? ?|(?:llega(?:mos al?)?|pasa|despues del?|a partir del?|en"
    r"|it's|it is|we reach|after|on|by) )?(?:el )?"
)

SENTENCES: tuple[tuple[Form, str], ...] = (
    (Form.PRICE, rf"{_PRICE}?{_COMPARED}{_MONEY}"),
    (Form.PRICE, rf"(?P<down_to>stop[ -]?loss)(?::| en| at| a)? {_MONEY}"),
    (Form.MOVE, rf"(?P<down_to>stop[ -]?loss)(?::| del?| of| at)? {_PERCENT}"),
    (Form.MOVE, rf"(?:{_PRICE} )?(?P<down_to>{_FALLS}|pierde|pierda|loses) {_AT_LEAST}{_PERCENT}{_OR_MORE}{_SINCE}"),
    (Form.MOVE, rf"(?P<down_to>{_A_FALL_OF}){_AT_LEAST}{_PERCENT}{_SINCE}"),
    (Form.MOVE, rf"(?:a )?{_PERCENT} (?P<down_to>drop|fall|decline|down){_SINCE}"),
    (Form.MOVE, rf"(?:{_PRICE} )?(?:{_IS} )?{_PERCENT} (?P<down_to>{_UNDER}) {_ENTRY}"),
    (Form.MOVE, rf"(?:{_PRICE} )?(?P<up_to>{_RISES}) {_AT_LEAST}{_PERCENT}{_OR_MORE}{_SINCE}"),
    (Form.WEIGHT, rf"{_WEIGHS}{_COMPARED}(?:el |un )?{_NUMBER}(?:{_PERCENT_SIGN})?(?: {_PORTFOLIO})?"),
    (Form.WEIGHT, rf"{_IT}?(?: ?(?:representa|ocupa|pasa a ser|makes up))?{_COMPARED}{_PERCENT} {_PORTFOLIO}"),
    (Form.PE, rf"{_PE}{_COMPARED}(?:los )?{_NUMBER}(?: ?x| veces| times)?"),
    (Form.LAG, rf"(?:{_IT} )?(?:{_LAGS}|(?:{_DOES} )?{_BEHIND}) {_BENCHMARK} {_POINTS}{_OR_MORE}"),
    (Form.LAG, rf"(?:{_IT} )?(?:{_DOES} )?{_POINTS} {_BEHIND} {_BENCHMARK}"),
    (Form.LAG, rf"(?:{_IT} )?(?:pierde|lags|underperforms) {_POINTS} (?:contra|frente al?|vs\.?|against) {_BENCHMARK}"),
    (Form.DATE, rf"{_FROM_DAY}(?P<day>{DAY})"),
    (Form.DATE, rf"(?:en|pasan?|dentro de|despues de|in|after) {SPAN}"),
)  # fmt: skip
