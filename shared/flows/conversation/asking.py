"""Puts a question to the owner, and remembers it."""

from sqlalchemy import Connection

from shared.conversation.dialogue import Awaiting, Question, Setting
from shared.flows.audience import voice_for
from shared.messages.chat.questions import question_message
from shared.store import chat_scene, outbox
from shared.thesis.writes import Write


def ask(db: Connection, question: Question, *, chat: str | None, trace: str) -> None:
    chat_scene.remember(db, question, chat=chat, trace=trace)
    outbox.post(db, question_message(question, voice_for(db, chat)), chat=chat, trace=trace)


def propose(db: Connection, change: Write | Setting, *, chat: str, trace: str) -> None:
    """A skill cannot prove who asked, so its write waits for the owner's yes."""
    write, setting = (change, None) if isinstance(change, Write) else (None, change)
    ask(db, Question(Awaiting.APPROVAL, write=write, setting=setting), chat=chat, trace=trace)
