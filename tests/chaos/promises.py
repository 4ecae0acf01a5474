"""Holds a finished run to the promises. What was sent and what was paid for come from the stand-ins' records."""

import re
from collections import Counter
from itertools import pairwise

from sqlalchemy import select

from shared.store import jobs, outbox
from shared.store.tables.changes import changes
from shared.store.tables.ledger import entries
from shared.store.tables.opinions import opinions

_COMMENT = re.compile(r"^(\w+): you \w+ the position by (\d+)", re.MULTILINE)
_ANSWER = re.compile(r"(\w+): a second opinion|I cannot find (\w+)|I wrote down your thesis for (\w+)")
_PROMPT = re.compile(r'affected_ticker: "(\w+)"(?:.*position_delta_pct: [+-](\d+))?', re.DOTALL)
_SET_ASIDE = "I could not confirm that a message was delivered"


def subjects(text):
    """What a message tells of: (symbol, percent) for a trade, and (symbol, None) for a question or a thesis."""
    trades = [(symbol, int(percent)) for symbol, percent in _COMMENT.findall(text)]
    return trades + [("".join(groups), None) for groups in _ANSWER.findall(text)]


def is_marked(sent):
    return sent.text.startswith("↻ Possible repeat")


def _told(messages):
    return [subject for sent in messages for subject in subjects(sent.text)]


def _repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def _paid_for(call):
    symbol, percent = _PROMPT.search(call.json["messages"][-1]["content"]).groups()
    return symbol, percent and int(percent)


def unreported(rig):
    """What is parked with no word of it on WhatsApp. A notice that is parked itself has no one left to report it."""
    parked_jobs, parked_messages = rig.read(lambda db: (jobs.parked(db), outbox.parked(db)))
    said = "\n".join(message.text for message in [*rig.gateway.messages, *parked_messages])
    silent = [f"job {job.id}" for job in parked_jobs if f"set it aside ({job.subject})" not in said]
    return silent + [f"message {message.id}" for message in parked_messages if _SET_ASIDE not in said]


def out_of_order(messages):
    trades = sorted((told for told in dict.fromkeys(_told(messages)) if told[1]), key=lambda told: told[0])
    return [later for earlier, later in pairwise(trades) if earlier > later]


def _wrongly_logged(rig, traffic):
    joined = select(opinions.c.text).join(changes, changes.c.id == opinions.c.change_id)
    logged = Counter(trade for text in rig.read(lambda db: db.scalars(joined).all()) for trade in subjects(text))
    flagged = rig.read(lambda db: db.scalars(select(changes.c.id).where(changes.c.flagged)).all())
    made = Counter(traffic.trades)
    miscounted = [] if len(flagged) == len(made) else [f"{len(flagged)} flagged changes for {len(made)} trades"]
    return [*miscounted, *(made - logged), *(logged - made)]


def _wrongly_kept(rig, traffic, told):
    stored = rig.read(lambda db: db.scalars(select(entries.c.text)).all())
    kept = Counter(text.rpartition(": ")[2] for text in stored)  # a chat message is kept whole
    acknowledged = {text for text, succeeded in traffic.theses.items() if succeeded}
    acknowledged |= {text for symbol, text in traffic.chat_theses.items() if (symbol, None) in told}
    return [text for text in traffic.theses if kept[text] > 1 or (text in acknowledged and not kept[text])]


def broken(rig, traffic):
    """Each promise with what broke it, once whatever was parked has been retried."""
    messages = rig.gateway.messages
    told = set(_told(messages))
    owed = [symbol for symbol, acknowledged in traffic.questions.items() if acknowledged]
    owed += [symbol for symbol, text in traffic.chat_theses.items() if traffic.theses[text]]
    return {
        "none lost": [each for each in [*traffic.trades, *((symbol, None) for symbol in owed)] if each not in told],
        "one logged opinion per change": _wrongly_logged(rig, traffic),
        "no second model call": _repeated(map(_paid_for, rig.model.calls)),
        "no unmarked duplicate": _repeated(_told(sent for sent in messages if not is_marked(sent))),
        "acknowledged thesis entries on disk, once": _wrongly_kept(rig, traffic, told),
        "a command that fails says why": rig.broken_commands,
    }
