"""Answers one stored message: decide, do the slow reads, then commit the effects and the reply together."""

import logging
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from shared.conversation.decide import decide
from shared.conversation.dialogue import Asked, Awaiting, FollowUp, Move, Question, Remark, Setting, Turn
from shared.conversation.heard import Heard
from shared.conversation.requests import Intent
from shared.errors import BadInput, MarketUnavailable
from shared.flows import ledger, market, opinions, watch
from shared.flows.audience import voice_for
from shared.flows.conversation import requests
from shared.flows.conversation.asking import ask
from shared.flows.conversation.requests import Effect, Post
from shared.judgment.request import Request
from shared.messages.chat import remarks
from shared.messages.voice import Voice
from shared.preferences import parse_value
from shared.store import chat as stored
from shared.store import chat_scene, outbox, prefs
from shared.store.database import reading, writing
from shared.thesis.recording import follow_up
from shared.thesis.writes import Verb, Write

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    chat: str | None
    effects: list[Effect | Setting]
    settles: Asked | None


def _look_up(write: Write, voice: Voice) -> None:
    """Caches what the receipt needs. The real write commits with its reply, so a trial one shows what that is."""
    try:
        with writing() as db, db.begin_nested() as trial:
            episodes = ledger.apply(db, replace(write, from_chat=True), voice).episodes
            trial.rollback()
    except BadInput:
        return  # the real write tells the user
    if write.verb is Verb.ADD:  # a draft's entry keeps the day's price too, and the broker has none
        market.quotes([episode.symbol for episode in episodes if not episode.held])
    watch.fetch_for_receipt(episodes)


def _effects(move: Move, heard: Heard, voice: Voice) -> list[Effect | Setting]:
    if isinstance(move, Remark):
        return [Post(remarks.remark(move, voice, next(iter(heard.quotes), None)), heard.chat)]
    if isinstance(move, FollowUp):
        return [Request(move.symbol, heard.chat, question=move.question)]
    if isinstance(move, Write):
        _look_up(move, voice)
    if not isinstance(move, Intent):
        return [move]
    try:
        return list(requests.prepare(move, heard, voice))
    except (BadInput, MarketUnavailable) as error:
        log.info("Could not answer %s: %s", move.want, error)
        return [Post(remarks.could_not(error, voice), heard.chat)]


def prepare(row_id: int) -> Answer:
    with reading() as db:
        heard = stored.heard(db, row_id)
        turn, voice = decide(heard, chat_scene.scene(db, heard.chat)), voice_for(db, heard.chat)
    # It was claimed in case it answered a question, and none came. In a group that makes it ordinary talk.
    turn = turn or Turn((Remark.NOT_UNDERSTOOD,) if heard.direct else ())
    return Answer(heard.chat, [effect for move in turn.moves for effect in _effects(move, heard, voice)], turn.settles)


def _record(db: Connection, write: Write, chat: str | None, trace: str) -> None:
    voice = voice_for(db, chat)
    try:
        with db.begin_nested():
            receipt = ledger.apply(db, write, voice)
    except BadInput as refusal:
        log.info("Nothing to write: %s", refusal)
        outbox.post(db, remarks.not_written(write, voice), chat=chat, trace=trace)
        return
    outbox.post(db, receipt.message, chat=chat, trace=trace)
    written = {episode.symbol for episode in receipt.episodes}
    for earlier in chat_scene.asked(db, chat):
        if earlier.question.awaiting is Awaiting.LEDGER and written.intersection(earlier.question.symbols):
            chat_scene.forget(db, earlier)
    if receipt.asking:
        symbols = tuple(episode.symbol for episode in receipt.episodes if follow_up(episode, write) is receipt.asking)
        question = Question(Awaiting.LEDGER, symbols=symbols, topic=receipt.asking, words=write.text)
        chat_scene.remember(db, question, chat=chat, trace=trace)


def carry_out(db: Connection, answer: Answer, trace: str) -> None:
    if answer.settles:
        chat_scene.forget(db, answer.settles)
    for effect in answer.effects:
        if isinstance(effect, Post):
            outbox.post(db, effect.message, chat=effect.chat, trace=trace)
        elif isinstance(effect, Request):
            opinions.ask(db, effect, trace=trace)
        elif isinstance(effect, Question):
            ask(db, effect, chat=answer.chat, trace=trace)
        elif isinstance(effect, Write):
            _record(db, replace(effect, from_chat=True), answer.chat, trace)
        else:
            prefs.save(db, effect.key, parse_value(effect.key, effect.value))
            outbox.post(db, remarks.changed(effect, voice_for(db, answer.chat)), chat=answer.chat, trace=trace)
