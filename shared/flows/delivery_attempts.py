"""One attempt at a send: what is committed before it, and what its outcome leads to.

A send that may have arrived is tried with the same key while the gateway remembers that key, then once more
under a new key and marked as a possible repeat, and then it is parked.
"""

import logging
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from shared import clock
from shared.flows.audience import owner_chat, voice_for
from shared.flows.delivery_plan import Batch
from shared.messages import grouping
from shared.services.openclaw.route import Fate, Readiness, Receipt
from shared.store import outbox, sends
from shared.store.sends import Send

KEY_WINDOW = timedelta(minutes=4)  # the gateway keeps a key for five, and the attempt itself takes time
MAX_REFUSALS = 4  # for each of a send's two keys

log = logging.getLogger(__name__)


def freeze(db: Connection, batch: Batch) -> Send:
    pack = grouping.rebalance if batch.is_rebalance else grouping.in_full
    return sends.freeze(db, pack(batch.messages, voice_for(db, batch.messages[0].chat)))


def _park(db: Connection, send: Send, error: str) -> None:
    trace = send.carries[0].trace
    log.error("Parked message %s (trace %s): %s", send.id, trace, error)
    sends.park(db, send, error)
    # One notice to a trace, so a notice that is parked in its turn starts no chain.
    notice = grouping.parked_notice(voice_for(db, owner_chat()))
    outbox.post(db, notice, chat=owner_chat(), trace=trace, key=f"parked:{trace}")


def made_safe_to_try(db: Connection, send: Send, readiness: Readiness) -> Send | None:
    """The send as it can go now without an unmarked duplicate. None: it was parked, or broken up."""
    if send.attempts == 0 or (tried_at := send.first_tried_at) is None:
        return send
    since = readiness.remembers_since
    is_remembered = since is not None and since <= tried_at and clock.now() - tried_at < KEY_WINDOW
    if is_remembered and send.refusals < MAX_REFUSALS:
        return send
    if send.is_repeat:
        _park(db, send, send.error or "Its sender died before openclaw answered.")
        return None
    voice = voice_for(db, send.chat)
    if send.refusals and len(send.carries) > 1:
        # The gateway may object to only one of them.
        sends.discard(db, send)
        for message in send.carries:
            parts = grouping.in_full([message], voice)
            marked = [replace(part, text=grouping.marked_as_repeat(part.text, tried_at, voice)) for part in parts]
            sends.freeze(db, marked, is_repeat=True)
        return None
    return sends.start_over(db, send, grouping.marked_as_repeat(send.text, tried_at, voice))


def _can_thaw(db: Connection, send: Send) -> bool:
    is_untouched = send.attempts == 1 and not send.is_repeat
    return is_untouched and len(sends.unfinished(db)) == 1 and sends.stands_alone(db, send)


def record(db: Connection, send: Send, receipt: Receipt) -> None:
    if receipt.fate in (Fate.SENT, Fate.QUEUED):
        sends.mark_delivered(db, send, queued=receipt.fate is Fate.QUEUED, gateway_id=receipt.message_id)
    elif receipt.fate is Fate.NOT_SENT and _can_thaw(db, send):
        sends.thaw(db, send)
    elif receipt.fate is Fate.NOT_SENT:
        sends.put_back(db, replace(send, attempts=send.attempts - 1), receipt.problem)
    else:
        send = replace(send, refusals=send.refusals + (receipt.fate is Fate.REFUSED))
        if send.is_repeat and send.refusals >= MAX_REFUSALS:
            _park(db, send, receipt.problem)
        else:
            sends.put_back(db, send, receipt.problem)
