"""Traffic and faults at once, then calm, then the reckoning."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from sqlalchemy import select

from shared.flows import parked
from shared.store import database
from shared.store.tables.opinions import opinions
from tests.chaos import commits, faults, promises
from tests.chaos.traffic import Traffic

MAX_BACKLOG = 40  # or the trades would be over while the workers still lay dead
TICK_SECONDS = 0.4
REBALANCE = 7
MAX_RETRY_ROUNDS = 3


@dataclass(frozen=True)
class Size:
    changes: int
    rounds: int  # how often each kind of fault comes, and each commit point kills
    only: str  # a part of the names of the faults wanted
    patience: float
    seconds: float  # the traffic stops here, whatever is left to do


@dataclass
class Outcome:
    broken: dict  # each promise, with what broke it
    figures: dict = field(default_factory=dict)


def begin(rig, traffic, patience):
    traffic.open_account()
    rig.start_workers()
    assert rig.wait_for(traffic.sync, max(patience, 60)), "the workers did not start"
    assert rig.wait_for(lambda: traffic.sync() and rig.gateway.messages, max(patience, 60)), "no baseline"


def settle(rig, traffic, patience):
    """Whether every trade was read and all work came to an end."""
    read = rig.wait_for(lambda: traffic.sync() and not traffic.unread_symbols(), patience)
    return read and rig.wait_for(lambda: not rig.work_left(), patience)


def reckon(rig, traffic, patience):
    settled = settle(rig, traffic, patience)
    set_aside = Counter(item.kind for item in rig.read(parked.items))
    # A retry comes out of turn by its nature, so these two are judged before it.
    broken = {"order per ticker": promises.out_of_order(rig.gateway.messages)}
    broken["parked work is reported"] = promises.unreported(rig)
    for _ in range(MAX_RETRY_ROUNDS):
        if settled and rig.read(parked.items):
            rig.pm("parked", "retry", "--all")
            settled = settle(rig, traffic, patience)
    broken["stalled work resumes"] = [] if settled else [f"{rig.work_left()} jobs and messages are stuck"]
    _pull_the_plug(rig)
    verdicts = Counter(rig.read(lambda db: db.scalars(select(opinions.c.fallback_reason)).all()))
    figures = {
        "changes": len(traffic.trades),
        "thesis entries acknowledged": f"{sum(traffic.theses.values())} of {len(traffic.theses)}",
        "questions acknowledged": f"{sum(traffic.questions.values())} of {len(traffic.questions)}",
        "model calls": len(rig.model.calls),
        "opinions": {reason or "model": count for reason, count in verdicts.most_common()},
        "WhatsApp messages": len(rig.gateway.messages),
        "marked as possible repeats": sum(map(promises.is_marked, rig.gateway.messages)),
        "parked, then retried": dict(set_aside),
    }
    return Outcome(broken | promises.broken(rig, traffic), figures)


def _pull_the_plug(rig):
    """So that the database is read as a new process finds it after a crash."""
    rig.stop_workers()
    database.close()
    if rig.postgres:
        rig.postgres.stop()
        rig.postgres.start()


class Storm:
    def __init__(self, rig, seed, size):
        self._rig, self._seed, self._size = rig, seed, size
        self._traffic = Traffic(rig, self._chance("traffic"), size.changes)
        self._met, self._unmet, self._kills = [], [], Counter()
        self._began, self._is_over = time.time(), False

    def _chance(self, purpose):
        return random.Random(f"{self._seed} {self._rig.database_name} {purpose}")

    @property
    def _progress(self):
        return len(self._traffic.trades) / self._size.changes

    def _is_out_of_time(self):
        return time.time() - self._began > self._size.seconds or self._rig.silence(self._began) > self._size.patience

    def _inflict(self, lane):
        """The lane's faults in a seeded order, spread over the traffic."""
        chance = self._chance(next(iter(lane)))
        wanted = [name for name in lane if self._size.only in name]
        order = [name for _ in range(self._size.rounds) for name in chance.sample(wanted, len(wanted))]
        for index, name in enumerate(order):
            time.sleep(chance.uniform(0.2, 0.8))
            while self._progress < index / len(order) and not self._is_over:
                time.sleep(0.1)
            met = False
            while not (met or self._is_over):
                met = lane[name](self._rig, chance)
            (self._met if met else self._unmet).append(name)

    def _collect_kills(self):
        traps = self._rig.switches.traps
        if traps.exists():
            sprung = traps.rename(traps.with_name(f"traps {time.monotonic()}"))
            self._kills.update(point.name for point in sprung.iterdir())

    def _live(self, lanes):
        traffic, chance, armed = self._traffic, self._chance("days"), 0
        others = [traffic.sync, traffic.write_thesis, traffic.chat_thesis, traffic.ask]
        while not self._is_out_of_time() and (self._progress < 1 or not all(lane.done() for lane in lanes)):
            if self._size.only in "commit points" and armed < min(self._progress, 0.999) * self._size.rounds:
                self._collect_kills()
                self._rig.switches.traps.mkdir()
                armed += 1
            if self._rig.work_left() < MAX_BACKLOG:
                traffic.trade(REBALANCE if chance.random() < 0.08 else chance.randint(1, 4))
            traffic.request_sync()
            if chance.random() < 0.25:
                chance.choice(others)()
            time.sleep(chance.uniform(0.1, TICK_SECONDS))

    def _fault_figures(self):
        kinds = sorted({point.partition(" ")[2] for point in self._kills})
        reached = {kind.partition(" ")[0] for kind in kinds}
        return {
            "faults": len(self._met),
            "faults by kind": dict(sorted(Counter(self._met).items())),
            "kills at commit points": self._kills.total(),
            "kills before/after each kind of commit": {
                kind: "/".join(str(self._kills[f"{edge} {kind}"]) for edge in commits.EDGES) for kind in kinds
            },
            "workers' commits with no kill": [place for place in commits.places_in("workers") if place not in reached],
        }

    def run(self):
        begin(self._rig, self._traffic, self._size.patience)
        lanes = faults.lanes(self._rig)
        with ThreadPoolExecutor(len(lanes)) as threads:
            running = [threads.submit(self._inflict, lane) for lane in lanes]
            try:
                self._live(running)
            finally:
                self._is_over = True
        for lane in running:
            lane.result()
        self._collect_kills()
        outcome = reckon(self._rig, self._traffic, self._size.patience)
        outcome.figures |= self._fault_figures()
        short = [] if self._progress >= 1 else [f"only {len(self._traffic.trades)} changes"]
        outcome.broken["the run was as hard as planned"] = short + self._unmet
        return outcome
