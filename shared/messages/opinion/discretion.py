"""A size in dollars or shares, beside the weight it would make, gives the net worth. A group never gets both."""

from dataclasses import replace

from shared.judgment.facts import Bundle, Key
from shared.messages.voice import Voice
from shared.portfolio.size import Measure

_FROM_THE_SIZE = (Key.WEIGHT_AFTER, Key.CASH_AFTER, Key.SECTOR_AFTER, Key.TOP_WEIGHT, Key.POSITION_DELTA)


def _is_revealing(bundle: Bundle, voice: Voice) -> bool:
    return not voice.show_amounts and bundle.value(Key.IDEA) in (Measure.DOLLARS, Measure.SHARES)


def withholds_weights(bundle: Bundle, voice: Voice) -> bool:
    return _is_revealing(bundle, voice) and bundle.get(Key.OVERHEARD) is not None


def fit_for(bundle: Bundle, voice: Voice) -> Bundle:
    if withholds_weights(bundle, voice):
        return replace(bundle, facts=tuple(fact for fact in bundle.facts if fact.key not in _FROM_THE_SIZE))
    if _is_revealing(bundle, voice):
        return replace(bundle, facts=tuple(replace(f, inputs=()) if f.key is Key.IDEA else f for f in bundle.facts))
    return bundle


def where_the_weights_are(voice: Voice, *, sent_to_owner: bool) -> str:
    if sent_to_owner:
        return voice.say("Te mandé los pesos al chat directo.", "I sent the weights to your direct chat.")
    return voice.say("Para ver los pesos acá, usá un porcentaje.", "To see the weights here, give a percentage.")
