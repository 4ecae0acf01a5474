"""Whether time grows with history, or faster than the number of positions.

A process's start would hide much, so the work is also timed inside the workers, from its enqueue.
"""

from contextlib import ExitStack
from functools import partial

from bench.accounts import HELD, household
from bench.figures import within
from bench.household import MODELS_WORDS
from bench.timing import in_turns

ROUNDS = 5


def _sync(house):
    run = house.pm("portfolio", "sync", "--wait")
    assert "No change" in run.out, run.out
    return run.seconds


def _sync_in_workers(house):
    with house.inside():
        return house.sync_seconds()


def _opine(house):
    return house.opinion_seconds(HELD, lambda: house.pm("judgment", "opine", HELD).started)


def _opine_in_workers(house):
    return house.opinion_seconds(HELD, partial(house.ask, HELD))


def _history(house):
    run = house.pm("judgment", "history", "--since", "7d")
    assert MODELS_WORDS in run.out, run.out
    return run.seconds


WORK = {
    "`sync --wait`": _sync,
    "a sync in the workers": _sync_in_workers,
    "`opine`": _opine,
    "an opinion in the workers": _opine_in_workers,
    "a week's `history`": _history,
}


def _compare(title, larger, times):
    with ExitStack() as stack:
        houses = [stack.enter_context(each).start_workers() for each in (larger, household(500))]
        for work, measure in WORK.items():
            yield within(f"{title}: {work}", *in_turns([partial(measure, house) for house in houses], ROUNDS), times)


def history(_):
    return _compare("Ten years of history against none", household(500, history=True), 1.5)


def positions(_):
    return _compare("5,000 positions against 500", household(5000), 12)
