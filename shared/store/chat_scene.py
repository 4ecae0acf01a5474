"""What a message is understood against: our open questions, and the user's symbols.

`pm-cli chat` reads these while the phone waits, so they take single columns rather than whole episodes.
"""

from datetime import timedelta
from functools import cache, partial

from sqlalchemy import Connection, func, select

from shared import clock, codec
from shared.conversation.dialogue import Asked, Owed, Question, Scene
from shared.store.tables.chat import chat_questions
from shared.store.tables.ledger import episodes
from shared.store.tables.market import market_cache
from shared.thesis.context import Asking

KEEP_QUESTIONS = timedelta(days=30)


def remember(db: Connection, question: Question, *, chat: str | None, trace: str) -> None:
    now = clock.now()
    db.execute(chat_questions.delete().where(chat_questions.c.asked_at < now - KEEP_QUESTIONS))
    db.execute(
        chat_questions.insert(), {"chat": chat, "trace": trace, "asked_at": now, "question": codec.dump(question)}
    )


def asked(db: Connection, chat: str | None, within: timedelta = KEEP_QUESTIONS) -> list[Asked]:
    """Newest first."""
    wanted = (chat_questions.c.chat == chat, chat_questions.c.asked_at > clock.now() - within)
    rows = db.execute(chat_questions.select().where(*wanted).order_by(chat_questions.c.id.desc()))
    return [Asked(row.id, row.trace, row.asked_at, codec.load(Question, row.question)) for row in rows]


def forget(db: Connection, question: Asked) -> None:
    db.execute(chat_questions.delete().where(chat_questions.c.id == question.id))


def _known(db: Connection) -> dict[str, str | None]:
    """Every holding has an episode. The broker's name may be missing or cut short, so Yahoo's goes before it."""
    brokers = select(episodes.c.symbol, episodes.c.instrument["name"].as_string()).order_by(episodes.c.id)
    name = func.coalesce(market_cache.c.value["name"].as_string(), market_cache.c.value["quote", "name"].as_string())
    quoted = (market_cache.c.symbol.in_(select(episodes.c.symbol)), market_cache.c.kind.in_(("Quote", "MarketView")))
    yahoos = {row[0]: row[1] for row in db.execute(select(market_cache.c.symbol, name).where(*quoted)) if row[1]}
    return {row[0]: " ".join(filter(None, (yahoos.get(row[0]), row[1]))) or None for row in db.execute(brokers)}


def _owed(db: Connection) -> dict[str, Owed]:
    owing = select(episodes.c.symbol, episodes.c.owed, episodes.c.asked_at).where(episodes.c.owed.is_not(None))
    return {row.symbol: Owed(Asking(row.owed), row.asked_at) for row in db.execute(owing.order_by(episodes.c.id))}


def _thesis_of(db: Connection, symbol: str | None) -> str | None:
    from shared.store import ledger

    found = ledger.of_symbol(db, symbol) if symbol else ledger.of_last_write(db)
    return found[-1].thesis.text if found and found[-1].thesis else None


def _is_held(db: Connection, symbol: str) -> bool:
    held = (episodes.c.symbol == symbol, episodes.c.opened_at.is_not(None), episodes.c.closed_at.is_(None))
    return db.scalar(select(episodes.c.id).where(*held)) is not None


def scene(db: Connection, chat: str | None, within: timedelta = KEEP_QUESTIONS) -> Scene:
    """Its functions use `db`, so it lasts as long as the transaction."""
    known, owed = cache(partial(_known, db)), cache(partial(_owed, db))
    return Scene(asked(db, chat, within), known, owed, partial(_thesis_of, db), partial(_is_held, db))
