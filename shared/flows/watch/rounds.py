"""Decides what a round changes and says, and then does it."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from sqlalchemy import Connection

from shared.flows.audience import TERMINAL, main_chat
from shared.flows.ledger.following import LAST_DIGEST, LAST_QUESTION
from shared.flows.watch.sight import Survey
from shared.market.hours import is_stale
from shared.messages.digest import digest
from shared.messages.events import notices
from shared.messages.message import Message
from shared.messages.thesis import alarms, questions
from shared.store import ledger, ledger_digest, markers, outbox
from shared.thesis import lifecycle, schedule, watching
from shared.thesis.context import Asking
from shared.thesis.digest import week_in_brief
from shared.thesis.episodes import Episode, Status
from shared.thesis.watching import Sight

_MORNING = timedelta(hours=9)  # a date counts from then, or an hourly cron would write at midnight


@dataclass
class Round:
    seen: Survey
    changed: dict[int | str, Episode] = field(default_factory=dict)  # by id; by symbol while it has none
    messages: dict[str, Message] = field(default_factory=dict)
    marks: list[str] = field(default_factory=list)  # markers to set to the present

    @property
    def episodes(self) -> list[Episode]:
        return list(({episode.id: episode for episode in self.seen.episodes} | self.changed).values())

    @property
    def is_idle(self) -> bool:
        return not (self.changed or self.messages or self.marks)

    def change(self, episode: Episode) -> None:
        self.changed[episode.id or episode.symbol] = episode


def _check_conditions(this: Round, sight: Sight) -> None:
    seen, now = this.seen, this.seen.voice.now
    today, raised = (now.astimezone(seen.voice.zone) - _MORNING).date(), []
    for episode in this.episodes:
        if episode.status is Status.OPEN and (episode.conditions or episode.horizon):
            after, alarm = watching.watch(episode, seen.holdings.get(episode.symbol), sight, now, today)
            raised += [alarm] if alarm else []
            if after is not episode:
                this.change(after)
    if raised:
        quote = sight.quotes.get(seen.benchmark)
        index = quote if quote and not is_stale(quote.at, now) else None
        this.messages["alarm"] = alarms.message(raised, index, seen.voice, in_terminal=main_chat() is TERMINAL)


def _ask(this: Round) -> None:
    seen, now, in_terminal = this.seen, this.seen.voice.now, main_chat() is TERMINAL
    owing = schedule.in_turn(this.episodes, seen.holdings)
    if due := schedule.to_remind(owing, now):
        for asking in (Asking.OUTCOME, Asking.THESIS):
            if group := [episode for episode in due if episode.owed is asking]:
                this.messages[asking] = questions.reminder(group, asking, seen.voice, in_terminal=in_terminal)
        for episode in due:
            this.change(replace(episode, remind_at=None))
        this.marks.append(LAST_QUESTION)
    elif (seen.last_question_at is None or now - seen.last_question_at >= schedule.DAY) and (
        in_turn := schedule.next_question(owing, seen.last_written_at)
    ):
        this.messages["question"] = questions.question_of_the_day(in_turn, seen.voice, in_terminal=in_terminal)
        this.change(schedule.asked(in_turn, now, remind=False))
        this.marks.append(LAST_QUESTION)


def _sum_up_the_week(db: Connection, this: Round, sight: Sight) -> None:
    seen, now = this.seen, this.seen.voice.now
    week = week_in_brief(
        [change for change in ledger_digest.uncovered(db) if not notices([change], [], seen.voice)],
        schedule.in_turn(ledger.owing(db), seen.holdings),
        this.episodes,
        {symbol: sight.fundamentals[symbol] for symbol in seen.holdings if symbol in sight.fundamentals},
        now,
    )
    if week.has_news:
        this.messages["digest"] = digest(week, seen.voice, in_terminal=main_chat() is TERMINAL)
    for episode in week.rechecks:
        this.change(replace(episode, rechecked_at=now))
    this.marks.append(LAST_DIGEST)


def decide(db: Connection, seen: Survey, sight: Sight) -> Round:
    """Only reads."""
    this = Round(seen)
    for episode in lifecycle.out_of_step(seen.episodes, seen.holdings, seen.voice.now):
        this.change(episode)
    _check_conditions(this, sight)
    _ask(this)
    if seen.digest_is_due:
        _sum_up_the_week(db, this, sight)
    return this


def carry_out(db: Connection, this: Round, trace: str) -> None:
    for episode in this.changed.values():
        ledger.save(db, episode)
    for marker in this.marks:
        markers.put(db, marker, this.seen.voice.now)
    if LAST_DIGEST in this.marks:
        ledger_digest.mark_covered(db)
    for name, message in this.messages.items():
        outbox.post(db, message, chat=main_chat(), trace=trace, key=f"watch:{trace}:{name}")
