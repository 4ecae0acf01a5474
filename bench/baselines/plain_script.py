"""The product as a cron script: one fresh process that takes the same steps, one after another.

    python -m bench.baselines.plain_script opine SYMBOL
    python -m bench.baselines.plain_script sync

It has no command-line library and no queue. Its cache, model client, guard, log and delivery are the product's,
so it imports yfinance only on a miss and schwab-py only to sync.
"""

import sys

from shared import codec
from shared.flows.audience import main_chat
from shared.flows.delivery import Courier
from shared.flows.opinions.consult import consult
from shared.flows.opinions.freeze import freeze
from shared.flows.opinions.gather import gather
from shared.flows.opinions.publish import log_and_post
from shared.judgment.case import Case
from shared.judgment.request import Request
from shared.logs import new_trace
from shared.steps import Step
from shared.store import jobs, portfolio
from shared.store.database import reading, writing


def comment_on(case, trace):
    case = Case(case.request, case.trade, gather(case))
    with reading() as db:
        brief = freeze(db, case)
    attempt, commentary = consult(brief.bundle)
    with writing() as db:
        log_and_post(db, trace, brief, attempt, commentary)


def flagged_changes(trace):
    from shared.flows.sync import take_in
    from shared.services.schwab.reader import read_accounts

    with reading() as db:
        read_through = portfolio.transactions_read_through(db)
    seen = read_accounts(read_through)
    with writing() as db:
        take_in(db, seen, trace)
        # Recording a reading leaves its work as jobs, and this script is about to do it.
        left = jobs.of_trace(db, trace)
        for job in left:
            jobs.finish(db, job)
    return [codec.load(Case, job.payload) for job in left if job.step is Step.MARKET]


def main(verb, symbol=None):
    trace = new_trace()
    for case in flagged_changes(trace) if verb == "sync" else [Case(Request(symbol, main_chat()))]:
        comment_on(case, trace)
    Courier().deliver()


if __name__ == "__main__":
    main(*sys.argv[1:])
