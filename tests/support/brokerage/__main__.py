"""Prints one history sync by sync: what happened, what the broker showed, and what was reported."""

import sys

from tests.support.brokerage.oracle import mistakes
from tests.support.brokerage.replay import replay
from tests.support.brokerage.simulator import Simulator


def _facts(reading):
    for account in reading.accounts if reading else ():
        yield f"{account.key} cash {account.cash}"
        for held in account.positions:
            yield f"{account.key} holds {held.quantity} {held.symbol} costing {held.cost_basis}"
    for row in reading.transactions if reading else ():
        symbol = row.instrument.symbol if row.instrument else ""
        yield f"{row.account} row {row.key} {row.at:%m-%d %X} {row.activity} {row.quantity} {symbol} for {row.amount}"


def main(seed):
    history = Simulator(seed).run()
    changes, _ = replay(history)
    shown = set()
    for sync, reading in enumerate(history.readings):
        print(f"\nsync {sync}", reading and reading.accounts[0].as_of, history.faults[sync] or "")
        for episode in (episode for episode in history.episodes if episode.first == sync):
            print(f"  TRUTH {episode.name} {sorted(episode.symbols)}, traded {episode.net}")
        previous, shown = shown, set(_facts(reading))
        for fact in sorted(previous ^ shown):
            print("  +" if fact in shown else "  -", fact)
        for change in changes[sync]:
            moved = f"{change.quantity_before} -> {change.quantity_after}"
            print(f"  REPORTED {change.symbol} {change.kind} {moved}", "flagged" * change.flagged)
    for mistake in mistakes(history, changes):
        print(f"\n{mistake.kind}: {mistake.detail}")


main(int(sys.argv[1]))
