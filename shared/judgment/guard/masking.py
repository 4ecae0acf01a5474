"""Makes the user's words and company names fit to be data in the prompt: short, plain and without quantities."""

import re
import unicodedata

from shared.judgment.guard.characters import clean, fold, is_figure
from shared.judgment.guard.quantities import quantity_spans
from shared.judgment.guard.sentences import is_spanish
from shared.judgment.guard.words import numbers

GAP = "…"

_MAX_READ_CHARACTERS = 1000
_UNWANTED = re.compile(r"[^a-zA-Z0-9áéíóúüñçãÁÉÍÓÚÑ .,;:¿?'()/&+…-]")
_GAPS = re.compile(rf"(?:\b(?:US|USD) ?)?{GAP}(?:(?:[ .,:/+-]*|[a-zA-Z]){GAP})*(?:[a-zA-Z]{{1,2}}\b)?")
_SIGNS = str.maketrans({"<": " below ", ">": " above ", "’": "'"})


def plain(text: str) -> str:
    return clean(unicodedata.normalize("NFKC", text[:_MAX_READ_CHARACTERS]).translate(_SIGNS))


def mask(text: str, *, spanish: bool, keep: list[tuple[int, int]]) -> str:
    """`text` is plain; `keep` holds the spans of names, whose numbers stay."""
    folded = fold(text)
    spans = [
        *quantity_spans(folded, spanish=is_spanish(folded, by_default=spanish)),
        *(date.span() for date in numbers.DATE.finditer(folded)),
    ]
    hidden = _places(spans) - _places([idiom.span() for idiom in numbers.IDIOM.finditer(folded)])
    hidden.update(at for at, character in enumerate(text) if is_figure(character))
    hidden -= _places(keep)
    gapped = "".join(GAP if at in hidden else character for at, character in enumerate(text))
    return " ".join(_GAPS.sub(GAP, _UNWANTED.sub(" ", gapped)).split())


def _places(spans: list[tuple[int, int]]) -> set[int]:
    return {at for start, end in spans for at in range(start, end)}
