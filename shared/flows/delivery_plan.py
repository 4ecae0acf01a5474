"""What may go out next: the order of trade comments, and which messages travel together."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from shared import clock
from shared.messages.grouping import is_late
from shared.messages.message import Kind
from shared.messages.posted import Posted
from shared.processes import has_exited
from shared.settings import settings
from shared.store import jobs, outbox, sends
from shared.store.sends import Send

GROUP_WAIT = timedelta(seconds=60)


@dataclass(frozen=True)
class Batch:
    messages: list[Posted]
    is_rebalance: bool


@dataclass(frozen=True)
class Plan:
    sends: list[Send]  # frozen, with nothing ahead of them
    batches: list[Batch]  # ready to be frozen, answers first
    waiting: list[Posted]  # every message in hand, but for a rebalance that is still gathering


def _lanes(messages: Iterable[Posted]) -> set[Hashable]:
    """Whatever shares a lane goes out in order: the comments on one symbol, and the parts of one message."""
    return {
        (message.chat, message.symbol) if message.kind is Kind.TRADE and message.symbol else message.id
        for message in messages
    }


def _is_being_sent(send: Send, now: datetime) -> bool:
    if send.lease is None or send.due_at < now:
        return False
    # Only in-process does a pid prove much: workers may be in a container.
    return settings().redis_url is not None or not has_exited(int(send.lease.partition(":")[0]))


def _company(message: Posted, now: datetime) -> tuple[str, str, Hashable]:
    if message.attachment_name is None:
        if message.grouped:
            return "rebalance", message.chat, message.trace
        if message.held or is_late(message, now):
            return "backlog", message.chat, None
    return "alone", message.chat, message.id


def _batches(db: Connection, pending: list[Posted], busy: set[Hashable], now: datetime) -> tuple[list[Batch], set[int]]:
    """The batches that can go, and the ids of the messages whose rebalance is still gathering."""
    members: dict[tuple[str, str, Hashable], list[Posted]] = {}
    first_in_lane: dict[Hashable, object] = dict.fromkeys(busy)
    behind: set[int] = set()
    for message in pending:
        company, (lane,) = _company(message, now), _lanes([message])
        members.setdefault(company, []).append(message)
        if first_in_lane.setdefault(lane, company) != company:
            first_in_lane[lane] = None
            behind.add(message.id)
    batches: list[Batch] = []
    gathering: set[int] = set()
    for (sort, _, _), messages in members.items():
        free = [message for message in messages if message.id not in behind]
        can_wait = sort == "rebalance" and now - messages[0].created_at < GROUP_WAIT
        if can_wait and jobs.opinions_in_progress(db, messages[0].trace):
            gathering.update(message.id for message in messages)
        elif free and not (can_wait and free != messages):
            batches.append(Batch(free, is_rebalance=sort == "rebalance"))
    return sorted(batches, key=lambda batch: batch.messages[0].kind is not Kind.ANSWER), gathering


def make_plan(db: Connection) -> Plan | None:
    """None while another process is sending: it looks again when it is done, so it will find what we would."""
    now, unfinished = clock.now(), sends.unfinished(db)
    if any(_is_being_sent(send, now) for send in unfinished):
        return None
    busy: set[Hashable] = set()
    free = []
    for send in unfinished:
        if busy.isdisjoint(lanes := _lanes(send.carries)):
            free.append(send)
        busy |= lanes
    pending = outbox.pending(db)
    batches, gathering = _batches(db, pending, busy, now)
    waiting = [message for send in unfinished for message in send.carries]
    return Plan(free, batches, waiting + [message for message in pending if message.id not in gathering])
