"""Which episodes a write is about."""

from datetime import datetime

from sqlalchemy import Connection

from shared.conversation.vocabulary import NICKNAMES
from shared.errors import BadInput
from shared.portfolio.instruments import classify
from shared.store import ledger
from shared.thesis import lifecycle
from shared.thesis.context import Asking
from shared.thesis.episodes import UNSAVED, Episode, Status
from shared.thesis.holdings import Holding
from shared.thesis.writes import Verb, Write

_THESIS_VERBS = (Verb.ADD, Verb.REVISE, Verb.PLAN)


def _episode_for(db: Connection, symbol: str, write: Write, holdings: dict[str, Holding], now: datetime) -> Episode:
    known, latest = ledger.of_symbol(db, symbol), ledger.latest(db, symbol)
    if write.verb is Verb.CLOSE and (owing := [episode for episode in known if episode.owed is Asking.OUTCOME]):
        return owing[-1]
    if write.verb is Verb.UNDO and (written := [episode for episode in known if episode.standing]):
        return max(written, key=lambda episode: episode.standing[-1].id)
    if latest and (latest.status is not Status.CLOSED or not _starts_afresh(latest, write)):
        return latest
    if not (write.text.strip() or write.verb in _THESIS_VERBS or symbol in holdings):
        raise BadInput(f"{symbol} is neither held nor in the ledger. `pm-cli thesis pending` lists what is owed.")
    if latest and latest.closed_at is None:
        ledger.save(db, lifecycle.end(latest, now, wants_outcome=False))
    if holding := holdings.get(latest.symbol if latest else symbol):
        return lifecycle.inherit(None, holding)
    if ticker := NICKNAMES.get(symbol.lower()):
        raise BadInput(f"{symbol} is a company's name. Give its ticker: {ticker.split()[0]}.")
    return Episode(UNSAVED, latest.instrument if latest else classify(symbol))


def _starts_afresh(closed: Episode, write: Write) -> bool:
    """After a sale, a revision or a late answer is still about what was sold. A new thesis is about the next time."""
    late_answer = write.from_chat and closed.thesis is None and closed.owed is not None
    if closed.held:
        return write.verb in _THESIS_VERBS
    return write.verb in (Verb.ADD, Verb.PLAN) and not late_answer


def episodes_for(db: Connection, write: Write, holdings: dict[str, Holding], now: datetime) -> list[Episode]:
    if write.symbols:
        return [_episode_for(db, symbol, write, holdings, now) for symbol in dict.fromkeys(write.symbols)]
    if write.verb is Verb.UNDO and (last := ledger.of_last_write(db)):
        return last
    if write.verb is Verb.SKIP and (asked := [episode for episode in ledger.owing(db) if episode.asked_at]):
        return [max(asked, key=lambda episode: episode.asked_at or now)]
    raise BadInput(f"There is nothing to {write.verb}. Name a symbol, or see `pm-cli thesis list`.")
