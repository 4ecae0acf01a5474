"""The few words with which people say yes, no, later, or how something ended."""

import re

from shared.spelling import folded
from shared.thesis.entries import Outcome

MAX_SHORT_LENGTH = 120

_LEAD = r"(?:(?:ok|bueno|dale|che|uh|uf+|uy|mm+|eh|perdon|sorry|well|ah|y|and|mejor) )*"
_YES = (
    r"si+|sip|sep|yes|yep|yeah|yup|ok(?:ay|ey)?|dale|claro|correcto|exacto|confirm(?:o|ar|ado|a|ed)?|de acuerdo|listo|"
    r"perfecto|obvio|guardal[oa]|vigilal[oa]s?|sure|correct|right|go ahead|do it|save it|👍|👌|✅"
)
_NO = r"no+|nop|nope|nah|cancel(?:ar|a|alo)?|dejalo|olvidalo|ninguna?|nada|none|neither|never ?mind|forget it|👎|❌"
_POLITE = r"(?: (?:gracias|thanks|por ?favor|porfa|please|eso|esta bien|asi))*"
_WHEN = (
    r"(?:despues|dsp|dps|desp|luego|mas tarde|manana|en un rato|al rato|otro dia|el finde|a la noche|esta noche|"
    r"later(?: on)?|tomorrow|tonight|in a bit|soon)"
)
_TELL = (
    r"(?:(?:te |lo |la )+(?:cuento|digo|contesto|respondo|escribo|paso|mando|explico|aviso|veo|vemos|pienso)(?: bien)?|"
    r"(?:i'?ll |i will |will )?(?:tell you|let you know|answer|reply|write it|do it|get back to you|explain))"
)
_LATER = (
    rf"(?:ahora no(?: puedo)? |not now |estoy \w+ )?(?:{_WHEN}(?: {_TELL})?|{_TELL}(?: {_WHEN})?)|ahora no(?: puedo)?|"
    r"(?:not|can'?t) (?:right )?now|(?:todavia|aun) no(?: (?:lo )?se)?|not yet|dejame pensar(?:lo)?|"
    r"lo (?:tengo que|voy a) pensar|let me think(?: about it)?|(?:para|pera|espera|banca(?:me)?)(?: un \w+)?"
    r"(?: que lo (?:pienso|veo))?|hold on|one sec|(?:ahora )?(?:estoy|ando) (?:ocupad[oa]|manejando|trabajando|a full|"
    r"en (?:una reunion|el laburo|el trabajo|la calle))|"
    r"(?:i'?m )?(?:busy|driving|in a meeting|at work)(?: (?:right )?now)?"
)
_UNSURE = (
    r"no (?:lo )?se|ni idea|no estoy segur[oa]|(?:ni|no) me acuerdo|(?:i )?(?:don'?t|can'?t) (?:know|remember)|idk|"
    r"no idea|(?:i'?m )?not sure"
)
_CHATTER = (
    r"(?:(?:(?:muchas |mil )?gracias|thanks|thank you|thx|ok|oka|okay|dale|listo|genial|buenisimo|joya|perfecto|"
    r"bien|bueno|entendido|cool|nice|great|got it|hola|hi|lol|wow|uh|ah|mm+|[jh][jhae]+)(?: |$))*"
)
_ASKS = (
    r"(?:y|pero) no (?:esta|es|sera|seria)(?: \S+){1,2}$|(?:y |pero |and |but |so )?(?:no (?:te parece|crees|pensas)\b|"
    r"que (?:es|queres|significa|opinas|pensas|te parece|hago|pasa|onda|tal)|a que te|cual(?:es)? |cuant[oa]s? |"
    r"como (?:es|se|viene|hago|funciona|va|esta|asi)|por que (?:me|lo|decis|preguntas)|por que$|"
    r"(?:what|why|how|when|which)(?:'s| is| are| do| does| did| should| would| about| much|$)|"
    r"(?:is|isn'?t|are|aren'?t|do|does|don'?t|should|can|would) (?:it|that|this|you|i|they)\b)"
)
_SKIP = r"salte(?:ar|a|o|ala|alo|ar?las)|saltar(?:la)?|omitir|skip|sin tesis|no thesis"
_PASS = r"paso|pass|no quiero(?: (?:responder|contestar|escribirla))?|prefiero no(?: \w+)?|no aplica|i'?d rather not"
_ROUTINE = (
    r"(?:(?:compras?|aportes?|plan|ahorro|inversion) (?:mensual(?:es)?|quincenal|semanal|regular|periodic[oa]|"
    r"automatic[oa]|recurrente|de (?:todos los meses|cada mes))|(?:monthly|weekly|regular|recurring|automatic) "
    r"(?:buy|purchase|plan|contribution|investment)s?)"
)
# It has to be the user's own routine: a company has monthly plans too.
_PLAN = (
    rf"\b(?:mis?|my|nuestr[oa]s?|our) (?:\w+ )?{_ROUTINE}\b|^(?:\S+ )?(?:(?:es|it'?s|is|just) (?:una?|la|el|a|the) )?"
    rf"{_ROUTINE}$|\bdca\b|\b(?:compro|buy(?: it)?) (?:todos los meses|cada mes|every month)"
)
_NEGATION = r"\b(?:no|ni|nunca|jamas|tampoco|nada|todavia|aun|not|never|nothing|\w+n't|(?:do|did|was|has|is)nt)\b"
# Without their accents, these words open a statement as often as a question.
_MAY_STATE = r"(?:que es|como (?:es|se|est[aá]|va|viene)|cuanto (?:m[aá]s|menos)) (?!(?:el|la|mi) \S+$)\S+ \S"
_OUTCOMES = {
    Outcome.UNCLEAR: r"no (?:esta|queda|quedo|es|lo tengo) (?:muy )?clar[oa]|incierto|dudos[oa]|mas o menos|a medias|"
    r"unclear|"
    r"not clear|hard to say|too early|mixed",
    Outcome.BROKE: r"no (?:se )?(?:cumplio|sostuvo|mantuvo|funciono|confirmo|dio)|(?:did not|didn'?t) (?:hold|work|"
    r"play out)|"
    r"se (?:rompio|quebro)|se cayo(?= la tesis|$)|rota|fallo|me equivoque|(?<!i was )broke|broken|failed|was wrong",
    Outcome.HELD: r"no se (?:rompio|quebro)|(?:did not|didn'?t) break|not broken|(?:se )?(?:cumplio|sostuvo|mantuvo|"
    r"confirmo)|"
    r"(?:sigue|seguia) (?:en pie|vigente|valida)|funciono|aguanto|tenia razon|intacta|(?<!i )held|(?:still )?holds|"
    r"played out|"
    r"was right|intact",
}
_HORIZON = (
    r"(?:(?:horizonte|plazo|horizon|a|de|en|por|unos?|como|al menos|minimo|for|about|at least|over|in) )*"
    r"(?:(?:\d+|una?|dos|tres|cuatro|cinco|seis|diez|one|two|three|four|five|six|ten|varios|a few)(?: ?[aoy-]? ?\d+|"
    r" (?:o|a|or|to) \w+)? ?"
    r"(?:anos?|anios?|mes(?:es)?|years?|months?)(?: .{1,15})?|(?:largo|mediano|corto) plazo|(?:long|medium|"
    r"short)[ -]term|"
    r"(?:hasta|until) (?:\w+ ){0,3}20\d\d|para siempre|forever)"
)


def words_of(text: str) -> str:
    """Folded, without punctuation or emoji other than a thumb or a tick."""
    return " ".join(re.sub(r"[^\w\s'$%👍👌✅👎❌-]", " ", folded(text)).split())


def _is(pattern: str, text: str) -> bool:
    return len(text) <= MAX_SHORT_LENGTH and re.fullmatch(f"{_LEAD}(?:{pattern})", words_of(text)) is not None


def is_yes(text: str) -> bool:
    return "?" not in text and _is(rf"(?:{_YES})(?: (?:{_YES}))?{_POLITE}", text)


def is_no(text: str) -> bool:
    return _is(rf"(?:{_NO})(?: (?:{_NO}))?{_POLITE}", text)


def opening_verdict(text: str) -> bool | None:
    """The yes or no before a comma, as in "no, si baja de 140"."""
    first = re.split(r"[,.;\n]", text, maxsplit=1)[0]
    return True if is_yes(first) else False if is_no(first) else None


def is_later(text: str) -> bool:
    return _is(rf"(?:{_LATER})(?: {_LEAD}(?:{_LATER}))?{_POLITE}", text)


def is_unsure(text: str) -> bool:
    return _is(rf"(?:{_UNSURE})(?: todavia| yet)?", text)


def is_chatter(text: str) -> bool:
    return _is(_CHATTER, re.sub("[👍👌✅]", "", text))


def is_question(text: str) -> bool:
    """A statement that ends by asking "¿qué te parece?" is still a statement."""
    if "?" not in text and "¿" not in text:
        return len(text) <= MAX_SHORT_LENGTH and re.match(_ASKS, words_of(text)) is not None
    sentences = re.split(r"(?<=[?!\n])|(?<=\.)\s|(?=¿)", text)
    stated = [part for part in sentences if not (part.startswith("¿") or part.endswith("?"))]
    return sum(len(words_of(part).split()) for part in stated) < 3


def may_be_a_statement(text: str) -> bool:
    """As in "como es líder, va a crecer", which starts like a question typed on a phone."""
    return "?" not in text and re.match(_MAY_STATE, text.strip().lower()) is not None


def is_plain_yes(text: str) -> bool:
    """Unlike "dale" or a thumb, which people say to each other all day."""
    return is_yes(text) and re.search(r"\b(?:si+|yes|confirm\w*)\b", words_of(text)) is not None


def after_skip(text: str) -> str | None:
    """What follows the word for skipping, as typed. None: the text does not ask to skip."""
    first, _, rest = text.strip().partition(" ")
    if _is(rf"(?:{_SKIP})(?: (?:esta|esa|it|this|this one))?{_POLITE}", text):
        return ""
    return rest if _is(_SKIP, first) and len(text) <= MAX_SHORT_LENGTH else None


def is_pass(text: str) -> bool:
    return _is(rf"(?:{_PASS}){_POLITE}", text)


def is_everything(text: str) -> bool:
    return _is(
        r"(?:para |de |for )?(?:tod[oa]s?|ambas|ambos|l[ao]s (?:dos|tres)|all|both|everything)(?: of them)?", text
    )


def is_plan(text: str) -> bool:
    words = words_of(text)
    return bool(re.search(_PLAN, words)) and not re.search(r"\b(?:no es|not|isn'?t)\b", words) and len(words) < 200


def is_horizon(text: str) -> bool:
    return _is(_HORIZON, text)


def is_number(text: str) -> bool:
    return _is(r"(?:es |son |it'?s )?(?:us\$ ?|\$ ?)?[0-9][0-9 ]*(?:%|dolares|dollars)?", text)


def _clauses(text: str) -> list[str]:
    """The comma matters: "no, se rompió" is not "no se rompió"."""
    return [words_of(clause) for clause in re.split(r"[,.;:!\n]", text)]


def opens_with_a_verdict(text: str) -> bool:
    """As "se rompió, perdió al cliente" does, and "se rompió el lavarropas" does not."""
    verdict = (
        rf"(?:creo que |i think )?(?:la tesis |the thesis |it |it'?s )?(?:{'|'.join(_OUTCOMES.values())}|{_UNSURE})"
    )
    return any(_is(rf"{verdict}(?: la tesis)?", clause) for clause in _clauses(text)[:2]) and bool(read_outcome(text))


def read_outcome(text: str) -> Outcome | None:
    """None when the words say nothing of it, say two things, or only deny one."""
    if is_unsure(text):
        return Outcome.UNCLEAR
    either = "|".join(f"(?P<{outcome}>{pattern})" for outcome, pattern in _OUTCOMES.items())
    said = {
        None if re.search(_NEGATION, clause[max(0, found.start() - 80) : found.start()]) else found.lastgroup
        for clause in _clauses(text)
        for found in re.finditer(rf"\b(?:{either})\b", clause)
    }
    if Outcome.UNCLEAR in said:
        return Outcome.UNCLEAR
    return Outcome(only) if len(said) == 1 and (only := said.pop()) else None
