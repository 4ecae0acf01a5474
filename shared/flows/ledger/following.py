"""Keeps episodes in step with what the broker shows."""

from dataclasses import replace

from sqlalchemy import Connection

from shared import clock
from shared.flows.audience import TERMINAL, main_chat
from shared.messages.thesis.questions import question_of_the_day
from shared.messages.voice import Voice
from shared.portfolio.changes import Change, ChangeKind
from shared.portfolio.positions import Portfolio
from shared.portfolio.reading import Activity
from shared.store import changes, ledger, markers, transactions
from shared.thesis import lifecycle, schedule, splits
from shared.thesis.context import ThesisContext
from shared.thesis.episodes import Episode, Status
from shared.thesis.holdings import holdings_of, quoted, takes_a_thesis
from shared.thesis.routine import is_usual_purchase

LAST_QUESTION, LAST_DIGEST = "ledger.last_question", "ledger.last_digest"


def begin_watching(db: Connection, portfolio: Portfolio, voice: Voice) -> tuple[str, str] | None:
    """Gives every holding an episode. Returns the first question, and the symbol it is about."""
    now, holdings = clock.now(), holdings_of(portfolio)
    for episode in lifecycle.out_of_step(ledger.current(db), holdings, now):
        ledger.save(db, episode)
    markers.put(db, LAST_DIGEST, now)
    if (first := schedule.next_question(schedule.in_turn(ledger.owing(db), holdings), now)) is None:
        return None
    ledger.save(db, schedule.asked(first, now, remind=False))
    markers.put(db, LAST_QUESTION, now)
    return question_of_the_day(first, voice, in_terminal=main_chat() is TERMINAL, first=True).text, first.symbol


def _live(db: Connection, symbol: str) -> Episode | None:
    return next((episode for episode in ledger.named(db, symbol) if episode.closed_at is None), None)


def is_routine(db: Connection, change: Change) -> bool:
    episode = _live(db, change.symbol) if change.kind is ChangeKind.INCREASED else None
    if episode is None or not episode.is_plan or episode.status is not Status.OPEN:
        return False
    paid_before = [
        -past.amount
        for past in transactions.of_symbols(db, [change.symbol])
        if past.activity is Activity.TRADE and past.quantity > 0 and past.amount and past.at.date() < change.at.date()
    ]
    return is_usual_purchase(change, changes.own(db, change.symbol), paid_before)


def _asking(db: Connection, episode: Episode, change: Change) -> ThesisContext:
    """A trade's comment carries the question. Anything else waits its turn among the daily ones."""
    asking = episode.owed if change.flagged and episode.asked_at is None else None
    if asking:
        episode = schedule.asked(episode, clock.now(), remind=True)
        markers.put(db, LAST_QUESTION, clock.now())
    ledger.save(db, episode)
    terminal_symbol = episode.symbol if asking and main_chat() is TERMINAL else None
    return replace(lifecycle.context_of(episode, clock.now().date()), asking=asking, terminal_symbol=terminal_symbol)


def _open(db: Connection, change: Change) -> ThesisContext:
    earlier = ledger.named(db, change.symbol)
    waiting = _live(db, change.symbol)
    if waiting and waiting.verdict:
        ledger.save(db, lifecycle.end(waiting, change.at, wants_outcome=False))
        waiting = None
    opened = _asking(db, lifecycle.begin(waiting, change), change)
    return replace(opened, last_lesson=lifecycle.last_lesson(earlier))


def _close(db: Connection, change: Change) -> ThesisContext:
    episode = ledger.latest(db, change.symbol)
    if episode is None or episode.opened_at is None:
        return ThesisContext()
    wants_outcome = lifecycle.wants_outcome(episode, change.kind)
    return _asking(db, lifecycle.end(episode, change.at, wants_outcome=wants_outcome), change)


def _rename(db: Connection, change: Change, former: str) -> None:
    old, new = _live(db, former), _live(db, change.symbol)
    if old and new:  # as when the rename reaches one account before another
        spare = old if new.held and (new.thesis or not old.thesis) else new
        ledger.save(db, lifecycle.end(spare, change.at, wants_outcome=False))
    for episode in ledger.named(db, former):
        ledger.save(db, lifecycle.renamed(episode, change.instrument))


def _rescale_parent(db: Connection, change: Change, parent_symbol: str, portfolio: Portfolio) -> None:
    """The parent's price drops by what was spun off, and nobody lost that."""
    episode, parent = _live(db, parent_symbol), portfolio.position(parent_symbol)
    if episode and parent and parent.market_value and change.unit_value:
        spun_off = (change.quantity_after - change.quantity_before) * change.unit_value
        ratio = 1 + abs(spun_off / parent.market_value)
        price = quoted(parent.instrument, parent.market_value, parent.quantity)
        ledger.save(db, splits.after_spin_off(episode, change.at.date(), ratio, price))


def _follow_event(db: Connection, change: Change, portfolio: Portfolio) -> None:
    former, same_company = change.former_symbol, change.kind in (ChangeKind.RENAMED, ChangeKind.SPLIT)
    if former and same_company:
        _rename(db, change, former)
    elif former and change.kind is ChangeKind.SPIN_OFF and not change.repeat:
        _rescale_parent(db, change, former, portfolio)
    elif former and change.kind is ChangeKind.MERGER and (bought_out := _live(db, former)) and bought_out.held:
        ledger.save(db, lifecycle.end(bought_out, change.at, wants_outcome=bought_out.thesis is not None))
    if same_company and change.split_ratio and (episode := _live(db, change.symbol)):
        price = quoted(change.instrument, change.unit_value)
        ledger.save(db, splits.after_brokers_split(episode, change.at.date(), change.split_ratio, price))


def follow(db: Connection, change: Change, portfolio: Portfolio) -> ThesisContext:
    if not takes_a_thesis(change.instrument):
        return ThesisContext()
    _follow_event(db, change, portfolio)
    before, after = change.quantity_before, change.quantity_after
    if before * after < 0:
        closing = _close(db, change)
        _open(db, replace(change, flagged=change.flagged and closing.asking is None))
        return closing
    if before and not after:
        return _close(db, change)
    if after and not before and change.kind is not ChangeKind.RENAMED:
        return _open(db, change)
    return context(db, change.symbol)


def context(db: Connection, symbol: str) -> ThesisContext:
    known = ledger.named(db, symbol)
    live = next((episode for episode in known if episode.status is not Status.CLOSED), None)
    now = lifecycle.context_of(live, clock.now().date()) if live else ThesisContext()
    return now if live and live.held else replace(now, last_lesson=lifecycle.last_lesson(known))
