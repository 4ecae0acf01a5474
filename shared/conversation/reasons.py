"""Whether a sentence gives a reason for owning something, and which holdings it says it covers."""

import re

from shared.conversation.naming import Known, listed
from shared.conversation.short_answers import words_of
from shared.spelling import unaccented

_INVESTING = (
    r"\b(?:demanda|demand|crec(?:e|en|er|iendo|imiento)|grow(?:s|th|ing)?|(?:largo|mediano) plazo|long[ -]term|"
    r"dividend\w*|margen(?:es)?|margins?|moat|ventaja competitiva|monopol\w+|lider\w*|leader\w*|domin\w+|valuacion|"
    r"valuation|"
    r"(?:sub|infra)val\w+|under ?valued|ingresos|revenues?|ganancias|earnings|cash flow|flujo de caja|recompras?|"
    r"buybacks?|"
    r"diversific\w+|diversif\w+|indice|index|cobertura|hedge|inflacion|inflation|horizonte|horizon|ia|ai|chips?|gpus?|"
    r"nube|cloud|"
    r"data ?centers?|ecosistema|ecosystem|servicios|services|negocio|business|empresa|company|sector|jubilacion|"
    r"retirement|"
    r"cuota de mercado|market share|competencia|competition|clientes|customers|exposicion|exposure)\b"
)
_CAUSE = r"(?:porque|por que|xq|pq|ya que|por|es que|es por|because|since|for|as)\b"
_OWNING = r"\b(?:compre|tengo|entre|inverti|elegi|apuesto|bought|i own|i hold|invested|i'?m betting)\b"
_BELIEVING = r"\b(?:creo que|pienso que|confio|espero que|i think|i believe|i expect)\b"
_NEWS = r"\b(?:subio|bajo|cayo|hoy|ayer|viste|vi que|lei|today|yesterday|is up|is down|did you|i read|[jh]a[jh]a\w*)\b"
_TOPIC = r"(?:(?:lo|la) de|para|sobre|en|con|de|for|on|about|re)"
_THESIS = r"(?:(?:mi|la|my|the|nueva|new) )*(?:tesis|thesis)"
_MAX_LABEL_LENGTH = 200


def is_about_investing(text: str) -> bool:
    return re.search(_INVESTING, words_of(text)) is not None


def is_personal(text: str) -> bool:
    """As in "la compré porque…", which is a thesis when the thing bought is an investment."""
    words = words_of(text)
    owning = re.search(_OWNING, words)
    return bool(owning and re.search(rf"\b{_CAUSE} \w", words[owning.end() :]))


def is_reasoning(text: str) -> bool:
    words = words_of(text)
    return is_personal(text) or bool(re.match(r"(?:porque|xq|because) \w", words) or re.search(_BELIEVING, words))


def is_a_thesis(text: str) -> bool:
    return is_personal(text) or (is_reasoning(text) and is_about_investing(text))


def gives_a_cause(text: str) -> bool:
    return re.search(rf"\b{_CAUSE} \w", words_of(text)) is not None


def names_the_thesis(text: str) -> bool:
    return re.search(r"\b(?:tesis|thesis)\b", words_of(text)) is not None


def is_news(text: str) -> bool:
    return re.search(_NEWS, words_of(text)) is not None


def is_condition(text: str) -> bool:
    words = words_of(text)
    lead = r"(?:(?:ah|y|tambien|and|also|solo|only|vendo|venderia|salgo|me equivoque|i'?d sell|i sell) )*"
    lead += r"(?:si|que|cuando|if|when) "
    figure = r"\b(?:baj[ae]|cae|caiga|sub[ae]|pes[ae]|precio|falls?|drops?|price|below|under|above|weighs?)\b.{0,40}\d"
    return bool(re.match(lead, words) and (re.search(figure, words) or is_about_investing(text)))


def opens_like_a_condition(text: str) -> bool:
    """Whatever it is about, unless it speaks to a person: "si querés…"."""
    to_a_person = r"(?:queres|quieren|podes|pueden|vas|van|venis|vienen|vamos|te|les|you|we)\b"
    return re.match(rf"(?:y |and )?(?:si|if|que|that) (?!(?:no )?{to_a_person})\S+ \S+ \S", words_of(text)) is not None


def _head(text: str) -> str:
    return unaccented(text.lstrip()[:_MAX_LABEL_LENGTH])


def declared(text: str, known: Known) -> list[str] | None:
    """For "mi tesis de NVDA es…" or "tesis: …", the symbols it names. None: it does not call itself a thesis."""
    head = _head(text)
    names = rf"(?: {_TOPIC})?(?: (?P<names>[^:\n]+?))??"
    if not (found := re.match(rf"{_THESIS}{names}(?: ?:| es | is | - |\n)\s*\S", head.lower())):
        return None
    return (listed(head[slice(*found.span("names"))], known, firm=False) or None) if found["names"] else []


def labelled(text: str, known: Known) -> list[str]:
    """The user's own symbols before a colon: "VTI y VOO: …"."""
    head = _head(text)
    if not (found := re.match(rf"(?:{_TOPIC} )?([^:\n]+?)(?: thesis)?(?: ?:| [-–—] )\s*\S", head.lower())):
        return []
    symbols = listed(head[slice(*found.span(1))], known, firm=True)
    return symbols if all(symbol in known() for symbol in symbols) else []


def leading(text: str, known: Known) -> tuple[list[str], bool]:
    """The user's own symbols that a sentence starts with, and whether a reason follows at once."""
    words = re.sub(rf"(?i)^{_TOPIC} ", "", _head(text)).split()
    for count in range(min(len(words) - 1, 20), 0, -1):
        symbols = listed(" ".join(words[:count]), known, firm=False)
        if symbols and all(symbol in known() for symbol in symbols):
            return symbols, re.match(_CAUSE, " ".join(words[count:]).lower()) is not None
    return [], False


def also_covered(text: str, known: Known) -> tuple[list[str], bool]:
    """The symbols after "lo mismo para", and whether the text says nothing else."""
    tail = unaccented(text.strip())[-_MAX_LABEL_LENGTH:]
    same = r"\b(?:y )?(?:lo mismo|igual|idem|vale(?: tambien)?|tambien|(?:the )?same(?: goes)?|also|goes) "
    same += r"(?:para|con|for) (.+)"
    if not (found := re.search(rf"{same}\Z", tail.lower())):
        return [], False
    symbols = listed(tail[slice(*found.span(1))], known, firm=False)
    return [symbol for symbol in symbols if symbol in known()], found.start() == 0
