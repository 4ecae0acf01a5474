"""The reconciler against a simulator that was written without sight of it.

To follow one failing history sync by sync: python -m tests.support.brokerage SEED
"""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from shared.portfolio.changes import Change, ChangeKind
from tests.support.brokerage.oracle import mistakes
from tests.support.brokerage.replay import replay
from tests.support.brokerage.simulator import FAULTS, Simulator

BATCH = 100
LAST_DECIMAL = Decimal("1e-9")  # each account's quantity is read to ten places, and mergers can leave more
RARE = {
    "a merger of unknown cost beside cash in lieu": 20177,
    "a merger of unknown cost beside a round trip's gain": 20976,
    "a rename in a partial reply": 20324,
    "one share bought after a reverse split": 20212,
    "a round trip whose fills come in batches": 20404,
    "a purchase of the same size as one before the baseline": 20812,
    "a small purchase while the total is negative": 20283,
    "a quantity with eleven decimals": 20170,
    "a split that adds as many shares as a purchase before the baseline": 50584,
}


@pytest.fixture(scope="module")
def histories():
    return [Simulator(seed).run() for seed in range(BATCH)]


def problems_of(seed):
    history = Simulator(seed).run()
    changes, holdings = replay(history)
    yield from (f"seed {seed}, {mistake.kind}: {mistake.detail}" for mistake in mistakes(history, changes))
    if holdings != pytest.approx(history.holdings, rel=0, abs=LAST_DECIMAL):
        yield f"seed {seed}: the last positions are not the broker's"


@pytest.mark.parametrize("first_seed", range(0, 1000, BATCH))
def test_no_trade_is_false_missed_or_reported_twice(first_seed):
    problems = [problem for seed in range(first_seed, first_seed + BATCH) for problem in problems_of(seed)]
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize("case", RARE)
def test_nor_in_a_rare_history(case):
    assert list(problems_of(RARE[case])) == []


def test_the_histories_hold_every_kind_of_happening_and_fault(histories):
    episodes = [episode for history in histories for episode in history.episodes]
    trades = {"open", "add", "small add", "trim", "close", "reverse", "buy twice", "round trip", "switch accounts"}
    events = {"split", "reinvestment", "renamed", "merger", "cash merger", "spin-off", "transfer", "transfer in"}
    others = {"sell everything", "expiry", "assignment", "maturity", "reserve", "basis", "phantom"}
    assert {episode.name for episode in episodes} == trades | events | others
    assert {episode.name for episode in episodes if not episode.plain} == trades | events | others
    assert {fault for history in histories for faults in history.faults for fault in faults.values()} == set(FAULTS)


def snapshot_diff(history):
    previous = None
    for reading in history.readings:
        held = Counter()
        for position in (
            position for account in (reading.accounts if reading else ()) for position in account.positions
        ):
            held[position.instrument] += position.quantity
        moves = [] if previous is None else [(one, previous[one], held[one]) for one in {*previous, *held}]
        yield [
            Change(instrument, ChangeKind.INCREASED, None, Decimal(before), Decimal(after), flagged=True)
            for instrument, before, after in moves
            if abs(after - before) * 20 > abs(before)
        ]
        previous = held


def kinds_of_mistake(histories, report):
    return {mistake.kind for history in histories for mistake in mistakes(history, list(report(history)))}


def test_the_oracle_fails_a_plain_snapshot_diff_on_every_count(histories):
    assert kinds_of_mistake(histories, snapshot_diff) == {"false", "missed", "twice", "wrong"}


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda change: [], "missed"),
        (lambda change: [change, change], "twice"),
        (lambda change: [replace(change, flagged=True)], "false"),
        (lambda change: [replace(change, quantity_before=change.quantity_before + 1)], "wrong"),
    ],
)
def test_the_oracle_notices_a_right_answer_that_was_spoiled(histories, spoil, kind):
    def spoiled(history):
        return [[spoilt for change in changes for spoilt in spoil(change)] for changes in replay(history)[0]]

    assert kind in kinds_of_mistake(histories[:5], spoiled)
