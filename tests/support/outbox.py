"""Puts messages in the outbox, and delivers them as a new command would."""

from datetime import timedelta

from shared import clock
from shared.flows.delivery import Courier
from shared.messages.message import Kind, Message
from shared.store import outbox
from shared.store.database import reading, writing
from tests.standins.gateway import GROUP


def post(text, kind=Kind.ANSWER, *, chat=GROUP, trace="trace", **details):
    with writing() as db:
        outbox.post(db, Message(kind, text, **details), chat=chat, trace=trace)


def deliver():
    Courier().deliver()


def ask(question, *arguments, **options):
    with reading() as db:
        return question(db, *arguments, **options)


def skip(**span):
    clock.travel_to(clock.now() + timedelta(**span))
