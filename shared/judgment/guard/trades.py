"""A trade told the wrong way round, or one that never happened."""

from re import Pattern

from shared.judgment.facts import Action, Bundle, Key
from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import grammar
from shared.judgment.guard.words.trades import BOUGHT, BOUGHT_ONCE, GREW, LEFT, RECOLLECTION, SHRANK, SOLD

_Wordings = tuple[Pattern[str], ...]


def check_trade(sentence: Sentence, context: Context) -> None:
    true, false = _wordings(context.bundle)
    clauses = (*sentence.reported, *grammar.WHY.findall(sentence.text))  # "Why did you sell?" says that they sold
    found = next((found for clause in clauses for wording in false if (found := wording.search(clause))), None)
    if not found or any(wording.search(sentence.text) for wording in true):
        return
    recalls = grammar.EARLIER.search(sentence.text) or RECOLLECTION.search(sentence.text)
    may_retell_lesson = context.bundle.get(Key.LAST_LESSON) and sentence.field != "headline"
    if not (recalls or may_retell_lesson):
        raise Reason.WRONG_DIRECTION.error(found[0])


def _wordings(bundle: Bundle) -> tuple[_Wordings, _Wordings]:
    """The ways to tell this action truly, and falsely. A short grows by selling."""
    adding, shedding = (SOLD, BOUGHT) if bundle.value(Key.SIDE) == "short" else (BOUGHT, SOLD)
    held = (BOUGHT_ONCE,) if bundle.value(Key.SIDE) == "long" else ()
    match bundle.action:
        case Action.OPENED | Action.INCREASED:
            return (adding, GREW), (shedding, SHRANK, LEFT)
        case Action.REDUCED:
            return (SHRANK,), (adding, GREW, LEFT)
        case Action.CLOSED:
            return (shedding, LEFT), (adding, GREW)
        case Action.CONSIDERING_BUY:
            return (), (SOLD,)
        case Action.CONSIDERING_SELL:
            return held, (BOUGHT,)
        case Action.ASKED | Action.COST_CHANGED:
            return held, (BOUGHT, SOLD, GREW, SHRANK, LEFT)
        case Action.REVERSED | Action.ROUND_TRIP:
            return (), ()
