"""Replays and explains logged opinions. Nothing here is ever generated again."""

from datetime import datetime

from sqlalchemy import Connection

from shared.messages.history import replay
from shared.messages.message import Kind, Message
from shared.messages.voice import Voice
from shared.store import opinions

REPLAYED_IN_CHAT = 3


def history_message(
    db: Connection, voice: Voice, symbol: str | None, since: datetime | None, until: datetime | None = None
) -> Message:
    found = opinions.said(db, symbol, since, until, limit=REPLAYED_IN_CHAT + 1)
    if not found and (since or until):
        return replay(opinions.said(db, symbol, None, None, limit=1), symbol, voice, none_in_period=True)
    return replay(found[:REPLAYED_IN_CHAT], symbol, voice, more=len(found) > REPLAYED_IN_CHAT)


def explain_message(db: Connection, voice: Voice, opinion_id: int | None) -> Message:
    from shared.messages.opinion.explain import explanation

    if (found := opinions.one(db, opinion_id)) is None:
        return Message(Kind.ANSWER, voice.say("No encuentro esa opinión.", "I cannot find that opinion."))
    said, bundle = found
    return Message(Kind.ANSWER, explanation(said, bundle, voice), symbol=said.symbol, opinion_id=said.id)
