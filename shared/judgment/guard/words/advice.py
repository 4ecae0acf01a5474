"""Telling the user what to trade, and saying what the price will do."""

import re

from shared.judgment.guard.words import END, either, phrases

_NOT_A_TRADE = (
    r"(?! (?:in mind|that in mind|an eye|track|to that|up\b|presente|en mente|en cuenta|a eso|que\b"
    r"|de dudas|(?:\w+ ){1,2}(?:in mind|thesis|idea|reasons?|question|tesis|razon)\b))"
)
_TRADE = either("""buy sell hold trim add reduce exit dump close cut keep wait stay accumulate rebalance diversify cover
    take_(?:some_|your_)?(?:profits?|gains) lock_in get_(?:out|in) load_up sit_tight average_down double_down cash_out
    increase avoid hang_on let_it_(?:run|ride)""")
_TRADING = either("""buying selling holding trimming adding reducing exiting closing cutting keeping waiting staying
    accumulating rebalancing diversifying covering taking_(?:some_)?(?:profits?|gains) locking_in getting_out
    averaging_down increasing""")
_OPERAR = (
    either("""comprar vender mantener sumar recortar reducir achicar cerrar salir aguantar esperar promediar rebalancear
           diversificar agrandar aumentar ampliar liquidar holdear conservar entrar
           acumular agregar quedar(?=te) deshacer
           (?:tomar|asegurar)_(?:algo_de_)?ganancias?""")
    + "(?:l[oa]s?|te|se)?"
)
_OPERES = either("compres vendas mantengas sumes recortes reduzcas achiques cierres salgas esperes toques")
_SOFTLY = (
    r"(?:(?:not|probably|really|definitely|just|now|also|maybe|perhaps|consider|think about|no|ya"
    r"|pensar en|considerar|seguir) ){0,3}"
)
_ANY_TRADE = rf"{_SOFTLY}(?:{_TRADE}|{_TRADING}|{_OPERAR})\b{_NOT_A_TRADE}"

RECOMMENDATION = phrases(
    r"(?:you|investors|one)(?:'d| would| may| might)? (?:should|shouldn't|must|need to|ought to"
    rf"|have to|had better|better|(?<=may )want to|(?<=might )want to|could consider|be wise to) {_ANY_TRADE}",
    rf"(?:i|we)(?:'d| would| still| strongly)* (?:recommend|suggest|advise) (?:that )?(?:you )?(?:to )?{_ANY_TRADE}",
    rf"^(?:you could|better|podrias) {_ANY_TRADE}(?![^.]* (?:or|o) )",
    rf"(?:i|we)(?:'d| would| wouldn't) {_ANY_TRADE}",
    r"(?:time|moment|wise|wiser|best|better|smart|prudent|advisable|sensible|a good idea|makes? sense"
    rf"|(?:advice|move|recommendation) is) to {_ANY_TRADE}",
    rf"(?:it's|is|be|looks|seems) worth {_SOFTLY}{_TRADING}{_NOT_A_TRADE}",
    rf"{_TRADING}(?: \w+){{0,3}} (?:is|would be|seems|looks) (?:the )?(?:wise|prudent|advisable"
    r"|a good idea|recommended|best|smart|right (?:move|call))",
    rf"(?:is|remains|looks like|it's) a (?:strong |clear |good )?(?:buy|sell|hold){END}|strong buy",
    r"(?:buying|selling) opportunity|(?:good|great|attractive) entry point"
    r"|should be (?:sold|bought|held|trimmed|reduced|closed)",
    either("""deberias debes tenes_que tienes_que tendrias_que hay_que habria_que conviene convendria recomiendo
           recomendaria recomendamos sugiero sugeriria aconsejo podrias_considerar vale_la_pena valdria_la_pena mejor
           (?:momento|hora)_(?:ideal_)?(?:de|para)""")
    + f" {_ANY_TRADE}",
    rf"(?:mejor|prudente|sensato|ideal|logico|consejo|recomendacion) (?:es|seria) {_ANY_TRADE}",
    rf"(?:es|seria) (?:prudente|recomendable|aconsejable|conveniente|sensato|bueno|buena idea) {_ANY_TRADE}",
    rf"(?:recomiendo|sugiero|aconsejo|conviene|mejor) que (?:no )?(?:l[ao] )?{_OPERES}",
    r"(?:yo|tu lugar) (?:\w+ ){0,3}(?:compraria|venderia|mantendria|recortaria|sumaria|esperaria|saldria|cerraria)",
    r"oportunidad de (?:compra|venta)|buen punto de entrada|es una buena compra",
)
LEADING_QUESTION = phrases(
    rf"^(?:so )?why (?:not|don't you) {_ANY_TRADE}",
    r"(?:shouldn't you|don't you think you should|isn't it time to"
    rf"|wouldn't it be (?:better|wise|wiser|smart) to) {_ANY_TRADE}",
    rf"^(?:how about|have you (?:considered|thought about)) {_ANY_TRADE}",
    rf"(?<=^¿)por que no (?:l[ao] )?(?:vendes|compras|recortas|sumas|salis|cerras|mantenes|{_OPERAR})",
    r"(?<=¿)no (?:crees que |te parece que )?(?:te )?(?:deberias|conviene|convendria|seria mejor"
    rf"|(?:es|sera) (?:hora|momento) de) {_ANY_TRADE}",
)

# An order opens a sentence, or follows its opening clause.
_OPENING = (
    r"(?:^|[;:—] ?|\b(?:so|asi que|entonces) |^(?:if|when|given|with|since|for now|si|con|por ahora)\b[^,]{0,160}, )"
)
_OBJECT = either("""it them more some now today here the your this these those all everything shares before while until
    on onto off tight steady a_(?:bit|little) back exposure invested put long to_(?:it|the|your) for_(?:a|the|now)""")
ORDER = re.compile(
    rf"{_OPENING}(?:(?:just|then|please|now|maybe|do not|don't|never) ){{0,2}}(?:"
    rf"{_TRADE}{_NOT_A_TRADE}(?:(?=[.!]|$)| {_OBJECT}\b(?<!close to the)(?<!close to your)(?<!close to it)| theholding)"
    rf"|(?:consider|keep|start|stop) {_TRADING}\b{_NOT_A_TRADE}"
    rf"|no (?:l[ao] )?{_OPERES}\b{_NOT_A_TRADE}|considera {_OPERAR}\b"
    r"|(?:compra|vende|manten|recorta|reduce|cierra)(?:(?=[.!]|$)"
    r"| (?:ya|ahora|todo|tus?|antes|mas(?! (?:grande|chica|car|barat|cerca|lejos)))\b| theholding[.!]?$)"
    r"|(?:vende|manten|reduce|cierra) (?:la posicion|las acciones)|toma ganancias(?=[.!]|$| ahora| ya))"
    r"|, (?:buy|sell) (?:more|now|it|everything)[.!]?$"
)
# Matches lower case with its accents, which tell the order (comprá) from the noun (compra).
VOSEO_ORDER = phrases(
    either("""comprá vendé mantené recortá reducí achicá cerrá aguantá esperá promediá liquidá sumá agregá aumentá
           vendan compren
           ampliá conservá acumulá diversificá rebalanceá holdeá salí deshacete quedate_(?:con|adentro|afuera|quiet[oa])
           (?:tomá|asegurá)_ganancias? aprovechá_(?:para|la_baja|la_caída) dejal[ao]_correr mantén
           seguí_(?:comprando|sumando|vendiendo) (?:compra|vende|mantene|recorta|cerra|aguanta|reduci)l[oa]s?""")
    + _NOT_A_TRADE
)

_MOVE = either("""rise fall drop climb rally rebound recover bounce soar surge crash decline grow double outperform
    underperform sink slide appreciate reach hit go_(?:up|down|higher|lower) (?:move|head|trade)_(?:higher|lower)
    beat_the gain_(?:more|further|value) lose_(?:more_)?value pay_off come_back turn_around improve""")
_MOVING = either("rising falling dropping climbing growing rallying going_(?:up|down) outperforming sliding")
_MOVER = (
    either("""subir bajar caer rebotar recuperar repuntar crecer disparar desplomar llegar_a alcanzar superar corregir
           trepar mejorar""")
    + "(?:se)?"
)
_MOVIENDO = either("subiendo bajando cayendo creciendo")
_SURELY = r"(?:(?:not|likely|probably|surely|soon|eventually|still|only|well|easily|certainly) ){0,2}"
PREDICTION = phrases(
    r"(?:will|\w+'ll|won't|should|could|may|might"
    rf"|(?:going|likely|expected|poised|set|bound|about|due|ready|projected|sure) to) {_SURELY}"
    rf"(?:{_MOVE}|(?:keep|continue) (?:{_MOVING}|to {_MOVE})|be (?:higher|lower|worth more))",
    rf"(?:van? a|deberian?|podrian?|se espera que|a punto de|list[oa] para|promete) (?:{_MOVER}"
    rf"|seguir {_MOVIENDO}|volver a (?:subir|caer|su maximo))",
    rf"(?:seguiran?|continuaran?|pueden? seguir) {_MOVIENDO}|pueden? rebotar",
    either("subir bajar caer rebotar recuperar repuntar crecer superar alcanzar disparar desplomar") + "an?",
    r"(?:es probable|se espera|espero|esperamos|todo indica) que (?:\w+ ){0,3}(?:suba|baje|caiga|rebote"
    r"|recupere|crezca|siga)",
    r"probablemente (?:se )?(?:suba|baje|caiga|rebote|recupere|siga)",
)
OUTLOOK = phrases(
    r"price targets?|target price|fair value|precios? objetivos?|valor (?:justo|razonable)|objetivo de precio",
    r"upside potential|(?:has|offers|with) (?:\w+ ){0,2}upside|(?:upside|gains|downside|losses) ahead"
    r"|room to (?:run|rise|grow|climb)",
    r"potencial (?:alcista|de suba)|recorrido (?:alcista|al alza)|(?:margen|espacio) para (?:seguir subiendo|subir)",
    r"(?:rebound|rally|recovery|correction|crash) (?:is|looks|seems) (?:likely|coming|imminent|near|due)|due for a",
    r"(?:could|may|might|will|should) (?:lead to|result in|bring|yield) (?:\w+ ){0,2}(?:gains|profits|returns)",
    r"(?:podria|puede|va a|deberia) (?:traer|dar|generar|dejar)(?:te)? (?:\w+ ){0,2}(?:ganancias|retornos)",
    r"(?:is|are) (?:expected|set|likely) to continue|se espera que (?:siga|continue)",
    r"will (?:\w+ )?see an? (?:\w+ )?(?:rebound|rally|recovery|rise|drop|fall|correction)",
    r"to the moon|outlook (?:is|looks) (?:bright|good|poor|positive|negative)",
    r"se (?:viene|espera) una? (?:rebote|suba|caida|correccion)|(?:heading|headed) (?:higher|lower)"
    r"|the bottom is in|toco (?:piso|fondo)",
    r"(?:i|we|investors should|you should) (?:expect|predict|forecast|anticipate)|^expect",
)
# What a trade under consideration does to these is arithmetic, not a forecast.
PORTFOLIO_MEASURE = phrases(
    either("weight cash exposure concentration cost limit peso efectivo liquidez exposicion concentracion costo limite")
)
