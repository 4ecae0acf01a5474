"""Turns one reading of the broker into changes, notices and an opinion job per flagged change."""

from dataclasses import replace

from sqlalchemy import Connection

from shared import codec
from shared.flows import ledger
from shared.flows import portfolio as reconciling
from shared.flows.audience import main_chat, voice_for
from shared.judgment.case import Case, Totals, Trade
from shared.judgment.request import Request
from shared.messages.message import Kind, Message
from shared.messages.portfolio import baseline_summary
from shared.portfolio.changes import Change, ChangeKind
from shared.portfolio.positions import Portfolio
from shared.portfolio.reading import Reading
from shared.steps import Step
from shared.store import changes, jobs, outbox, portfolio, prefs
from shared.thesis.context import Asking

MAX_SEPARATE_COMMENTS = 5  # more is a rebalance, and travels as a group
_API_SYNC = "Schwab sync"


def request_sync(db: Connection, *, trace: str, export: Reading | None = None) -> str:
    """The trace to follow. A read of Schwab that is still waiting serves for this request too."""
    if export is None and (waiting := jobs.waiting_trace(db, Step.SYNC, _API_SYNC)):
        return waiting
    payload, subject = ({"export": codec.dump(export)}, "import") if export else ({}, _API_SYNC)
    jobs.add(db, Step.SYNC, payload, trace=trace, subject=subject, serial="sync")
    return trace


def start_watch(db: Connection, trace: str) -> None:
    jobs.add(db, Step.WATCH, {}, trace=trace, subject="thesis watch", serial="watch")


def _announce_baseline(db: Connection, now: Portfolio, trace: str) -> None:
    voice = voice_for(db, main_chat())
    message = Message(Kind.NOTICE, baseline_summary(now, voice))
    if first := ledger.begin_watching(db, now, voice):
        question, symbol = first
        message = replace(message, text=f"{message.text}\n\n{question}", symbol=symbol, topic=Asking.THESIS)
    outbox.post(db, message, chat=main_chat(), trace=trace)


def _totals(held: Portfolio) -> Totals:
    return Totals(held.as_of, held.total_value, held.cash)


def _follow_changes(db: Connection, found: list[Change], before: Portfolio, now: Portfolio, trace: str) -> int:
    found = [replace(c, flagged=False) if c.flagged and ledger.is_routine(db, c) else c for c in found]
    flagged = sum(change.flagged for change in found)
    split = {change.symbol for change in found if change.kind is ChangeKind.SPLIT}
    for change in found:
        change_id = changes.add(db, change, trace=trace)
        thesis = ledger.follow(db, change, now)
        ledger.rejoin(db, change, now)
        if change.flagged:
            # After a split the previous sync's price is of a different share.
            earlier = None if change.symbol in split else before.position(change.symbol)
            value_before = (earlier.unit_value if earlier else None) or change.unit_value
            grouped = flagged > MAX_SEPARATE_COMMENTS
            trade = Trade(change_id, change, thesis, _totals(before), _totals(now), value_before, grouped)
            case = codec.dump(Case(Request(change.symbol, main_chat()), trade))
            jobs.add(db, Step.MARKET, case, trace=trace, subject=change.symbol, serial=f"trade:{change.symbol}")
    return flagged


def take_in(db: Connection, seen: Reading, trace: str) -> dict[str, object]:
    """All in one transaction, so that a change is stored together with the promise to comment on it."""
    before = portfolio.load(db)
    outcome = reconciling.record(db, seen, prefs.load(db))
    now, flagged = outcome.portfolio, 0
    if now is not None:
        if outcome.baseline:
            _announce_baseline(db, now, trace)
        for change in outcome.corrected:
            ledger.correct(db, change, now)
        flagged = _follow_changes(db, outcome.changes, before or now, now, trace)
        start_watch(db, trace)
    for notice in reconciling.notices(outcome, voice_for(db, main_chat())):
        outbox.post(db, notice, chat=main_chat(), trace=trace)
    return {"baseline": outcome.baseline, "changes": len(outcome.changes), "flagged": flagged}
