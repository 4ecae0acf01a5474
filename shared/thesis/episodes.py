"""One holding from purchase to sale, with everything the user wrote about it."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from shared.portfolio.positions import Instrument
from shared.thesis.conditions import Condition
from shared.thesis.context import Asking
from shared.thesis.entries import Entry, EntryKind, Horizon

UNSAVED = 0  # the id of an episode, entry or condition that is not stored yet


class Status(StrEnum):
    DRAFT = "draft"  # written before the purchase
    OPEN = "open"
    CLOSED = "closed"  # the position ended, or the user gave the outcome


@dataclass(frozen=True)
class Rescaling:
    """A split or a spin-off that price levels were already adjusted for."""

    day: date
    ratio: Decimal
    seen_by_broker: bool


@dataclass(frozen=True)
class Episode:
    id: int
    instrument: Instrument  # as it is called now
    former_symbols: tuple[str, ...] = ()
    opened_at: datetime | None = None  # None: never held
    inherited: bool = False  # bought before we could see it, so `opened_at` is when we began watching
    closed_at: datetime | None = None  # when the position ended, or a new episode took this one's place
    entry_price: Decimal | None = None  # in today's shares; the average cost, if inherited
    # Asking:
    wants_outcome: bool = False
    asked_at: datetime | None = None  # for what is owed now. None: waiting its turn
    remind_at: datetime | None = None  # of the one reminder, until it is sent
    # Watching:
    announced_horizon: date | None = None
    rechecked_at: datetime | None = None  # when the digest last asked whether the thesis stands
    last_price: Decimal | None = None  # roughly; only to tell a split from a move
    jumped_at: datetime | None = None  # since when the price has looked like an unreported split
    rescalings: tuple[Rescaling, ...] = ()
    # Oldest first, with withdrawn and replaced ones:
    entries: tuple[Entry, ...] = ()
    all_conditions: tuple[Condition, ...] = ()

    @property
    def symbol(self) -> str:
        return self.instrument.symbol

    @property
    def held(self) -> bool:
        return self.opened_at is not None and self.closed_at is None

    @cached_property
    def standing(self) -> tuple[Entry, ...]:
        """The entries that were not withdrawn."""
        withdrawn = {entry.withdraws for entry in self.entries}
        return tuple(entry for entry in self.entries if entry.id not in withdrawn and entry.withdraws is None)

    def latest(self, *kinds: EntryKind) -> Entry | None:
        return next((entry for entry in reversed(self.standing) if entry.kind in kinds), None)

    @property
    def thesis(self) -> Entry | None:
        """The latest wording. A regular plan is a reason too, where no other was given."""
        return self.latest(EntryKind.THESIS, EntryKind.REVISION) or self.latest(EntryKind.PLAN)

    @property
    def verdict(self) -> Entry | None:
        """The entry that holds the outcome, with the lesson as its text."""
        return self.latest(EntryKind.OUTCOME)

    @property
    def is_plan(self) -> bool:
        return self.latest(EntryKind.PLAN) is not None

    @property
    def horizon(self) -> Horizon | None:
        return next((entry.horizon for entry in reversed(self.standing) if entry.horizon), None)

    @property
    def status(self) -> Status:
        if self.closed_at or self.verdict:
            return Status.CLOSED
        return Status.OPEN if self.opened_at else Status.DRAFT

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """Those in force."""
        kept: list[Condition] = []
        for entry in self.standing:
            own = self.conditions_of(entry)
            kept = [old for old in kept if not (entry.replaces_conditions or any(_supersedes(c, old) for c in own))]
            kept += own
        return tuple(kept)

    @property
    def owed(self) -> Asking | None:
        skip = self.latest(EntryKind.SKIP)
        if self.status is Status.OPEN:
            return None if self.thesis or skip else Asking.THESIS
        waved_off = skip is not None and skip.after_the_fact  # a skip from before the sale was about the thesis
        return Asking.OUTCOME if self.wants_outcome and not self.verdict and not waved_off else None

    def is_withdrawn(self, entry: Entry) -> bool:
        return any(later.withdraws == entry.id for later in self.entries)

    def conditions_of(self, entry: Entry) -> list[Condition]:
        return [condition for condition in self.all_conditions if condition.entry_id == entry.id]

    def entry_of(self, condition: Condition) -> Entry:
        return next(entry for entry in self.entries if entry.id == condition.entry_id)


def _supersedes(new: Condition, old: Condition) -> bool:
    """A new floor takes the place of the old floor, and a clear number of an ambiguous one."""
    rule, former = new.watched_rule, old.watched_rule
    if rule and former:
        return (rule.form, rule.above) == (former.form, former.above)
    return not former and (new.text == old.text or bool(new.rule and old.unclear_number))
