"""The comparisons that code makes, as a model words them."""

from dataclasses import dataclass
from re import Pattern

from shared.judgment.facts import Key
from shared.judgment.guard.words import either, phrases


@dataclass(frozen=True)
class Comparison:
    wording: Pattern[str]
    fact: Key
    refuted_by: frozenset[str]  # the fact's labels; for a figure, "positive" or "negative"
    needs_fact: bool


def _claim(fact: Key, refuted_by: str, *wordings: str, needs_fact: bool = True) -> Comparison:
    return Comparison(phrases(*wordings), fact, frozenset(refuted_by.split()), needs_fact)


_ITS = r"(?:(?:its|the|a|their|su|sus|los|el) )?(?:(?:yearly|annual|year's|year|recent) )?"
_NEAR = rf"(?:near|close to|cerca del?|pegad[oa] al?|rozando|roza) {_ITS}"
_FAR = rf"(?:(?:far|well|way) (?:from|below|off)|lejos del?|muy por debajo del?) {_ITS}"
_HIGH, _LOW = "(?:highs?|peak|maximos?)", "(?:lows?|minimos?)"
_COST = r"(?:(?:your|the|its|tu|su) )?(?:average )?(?:cost|costo|what you paid|lo que pagaste)"
_INDEX = (
    r"(?:(?:the|your|its|tu|su|el) )?(?:(?:broader|wider) )?(?:benchmark|index|market|s&p|spy|indice"
    r"|mercado|referencia)"
)
_LIMIT = r"(?:(?:your|the|tu|el) )?(?:(?:own|weight|propio) ){0,2}(?:limit|limite|tope)"
_ABOVE, _BELOW = "(?:above|over|(?:encima|arriba) del?)", "(?:below|under|(?:debajo|abajo) del?)"
_LEAVING = (
    either(r"sold sell selling exit\w* closed? trim\w* left leave vend\w+ cerr\w+ sal[ií]\w+ recort\w+")
    + r" (?:\w+ ){0,3}"
)

COMPARISONS = (
    _claim(Key.RANGE, "far_from_high near_low", _NEAR + _HIGH, "en maximos", "at (?:its|a new) high"),
    _claim(Key.RANGE, "near_high", _FAR + _HIGH, _NEAR + _LOW, "en minimos"),
    _claim(
        Key.SIZE,
        "among_largest middling small",
        r"(?:is|it's|now|already|becomes?|became|remains?|still|makes? (?:it|theholding)"
        r"|to) your (?:largest|biggest|top) (?:position|holding)",
        r"(?:es|ser|era|siendo|ahora|convierte en) tu (?:(?:mayor|principal) (?:posicion|tenencia)"
        r"|posicion (?:mas grande|principal))",
        needs_fact=False,
    ),
    _claim(Key.VS_COST, "below_cost", f"{_ABOVE} {_COST}", needs_fact=False),
    _claim(Key.VS_COST, "above_cost", f"{_BELOW} {_COST}", needs_fact=False),
    _claim(Key.GAIN, "negative", _LEAVING + "(?:at a (?:gain|profit)|(?:con|en) ganancias?)", needs_fact=False),
    _claim(Key.GAIN, "positive", _LEAVING + "(?:at a loss|(?:con|a|en) perdidas?)", needs_fact=False),
    _claim(
        Key.VS_BENCHMARK,
        "behind",
        r"(?:ahead of|beat(?:s|en|ing)?|outpac\w+|outperform(?:s|ed|ing)|gan(?:a|o|ando|andole) al?"
        rf"|super(?:a|o|ando) al?|delante del?) {_INDEX}",
    ),
    _claim(
        Key.VS_BENCHMARK,
        "ahead",
        r"(?:behind|lag(?:s|ged|ging)|trail(?:s|ed|ing)|underperform(?:s|ed|ing)|(?:detras|atras) del?"
        rf"|pierde contra) {_INDEX}",
    ),
    _claim(Key.VS_LIMIT, "within_limit", rf"(?:{_ABOVE}|past|beyond|exceeds|supera|superas|excede) {_LIMIT}"),
    _claim(Key.VS_LIMIT, "over_limit", rf"(?:{_BELOW}|within|inside|dentro del?) {_LIMIT}"),
)
# The clause speaks of how things stood before the trade, or of what the user set out to do.
NOT_NOW = phrases(
    either("was were before from_being goal aim estaba estabas venia antes objetivo buscabas querias wanted")
)
