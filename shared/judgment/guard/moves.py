"""A price, a weight or the cash said to have moved the way it did not."""

import re
from decimal import Decimal

from shared.judgment.facts import Key
from shared.judgment.guard.context import Context
from shared.judgment.guard.reasons import Reason
from shared.judgment.guard.sentences import Sentence
from shared.judgment.guard.words import grammar, moves

_SHARES = {"weight": (Key.WEIGHT_BEFORE, Key.WEIGHT_AFTER), "cash": (Key.CASH_BEFORE, Key.CASH_AFTER)}
_LOOSE_PCT = {Key.MONTH_RETURN: Decimal(1), Key.YEAR_RETURN: Decimal(5)}  # a small gain may fairly be called weak
_OFF_ITS_HIGH_PCT = -5


def check_moves(sentence: Sentence, context: Context) -> None:
    if grammar.EARLIER.search(sentence.text):
        return
    opening = (
        sentence.reported[0]
        if len(sentence.reported) > 1 and moves.PERIOD_ALONE.fullmatch(sentence.reported[0])
        else ""
    )
    for clause in sentence.reported:
        found = moves.MOVE.search(clause)
        if found and not moves.OTHER_SUBJECT.search(clause[: found.start()]):
            if found["price"]:
                _check_price(found, opening, context)
            else:
                _check_share(found, context)
        elif sentence.field == "market_read" and (bare := moves.BARE_MOVE.match(clause)) and _period(clause):
            _check_price(bare, opening, context)
        for wording in moves.PERIOD_WENT:
            if went := wording.search(clause):
                _check_return(went, _period(went[0]) or _period(clause[went.end() :][:20]), context, loosely=True)


def _period(text: str) -> Key | None:
    """The first one named."""
    named = [(found.start(), key) for key, wording in moves.PERIODS.items() if (found := wording.search(text))]
    return min(named)[1] if named else None


def _check_price(found: re.Match[str], opening: str, context: Context) -> None:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if not moves.NOT_THE_PRICE.search(after):
        period = _period(after) or _period(found[0]) or _period(before) or _period(opening)
        _check_return(found, period, context, loosely=False)


def _check_return(found: re.Match[str], period: Key | None, context: Context, *, loosely: bool) -> None:
    returns = [context.number(period)] if period else _every_return(context)
    known = [value for value in returns if value is not None]
    if not known:
        raise Reason.UNSUPPORTED_CLAIM.error(found[0])
    slack = _LOOSE_PCT.get(period, 0) if loosely and period else 0
    if not any(value > 0 if found["up"] else value < slack for value in known):
        raise Reason.WRONG_DIRECTION.error(found[0])


def _every_return(context: Context) -> list[Decimal | None]:
    """With no period named, a move is true if it is true over any."""
    gain, from_high = context.number(Key.GAIN), context.number(Key.FROM_HIGH)
    since_entry = -gain if gain and context.bundle.value(Key.SIDE) == "short" else gain
    fall = from_high if from_high and from_high < _OFF_ITS_HIGH_PCT else None
    return [*map(context.number, moves.PERIODS), since_entry, fall]


def _check_share(found: re.Match[str], context: Context) -> None:
    before, after = map(context.number, _SHARES["weight" if found["weight"] else "cash"])
    if before is None or after is None or before == after:
        return
    grew = abs(after) > abs(before) if found["weight"] else after > before
    # A weight may well have grown with the price before a sale cut it.
    if grew != bool(found["up"]) and not moves.DRIFT.search(found.string):
        raise Reason.WRONG_DIRECTION.error(found[0])
