"""The names of the actors and their queues."""

from enum import StrEnum


class Step(StrEnum):
    SYNC = "sync"
    WATCH = "watch"  # the ledger's round after a sync: conditions, reminders, the digest
    ANSWER = "answer"  # one chat message
    MARKET = "market"
    IMPACT = "impact"
    JUDGMENT = "judgment"
    FALLBACK = "fallback"
    DELIVERY = "delivery"
    UPKEEP = "upkeep"  # once a day: a backup, and forgetting finished jobs


OPINION_STEPS = (Step.MARKET, Step.IMPACT, Step.JUDGMENT, Step.FALLBACK)
# A question takes these steps on queues of its own, so it never waits behind a rebalance.
LANED_STEPS = (Step.MARKET, Step.IMPACT, Step.JUDGMENT)


def queue_of(step: Step, *, asked: bool) -> str:
    return f"{step}-asked" if asked and step in LANED_STEPS else str(step)
