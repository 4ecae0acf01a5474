"""What it costs to leave the product running."""

import time
from statistics import median

from sqlalchemy import func, select

from bench.accounts import ACCOUNTS, HELD, PRICE, SHARES, household, symbols
from bench.figures import Figure, at_most
from bench.timing import MEGABYTE, PATIENCE_SECONDS
from shared import clock
from shared.conversation.heard import Form, Heard
from shared.flows.conversation.claiming import accept
from shared.logs import new_trace
from shared.steps import Step
from shared.store import jobs, opinions, outbox
from shared.store.database import engine, reading, writing
from shared.store.tables.jobs import jobs as jobs_table
from tests.standins.gateway import GROUP
from tests.support.servers import eventually

JOBS, WARM_UP_JOBS = 10_000, 3_000  # the page caches and the heap take that long to fill
GROWTH_MB = 2  # the allocator's own wandering; a leak of 200 bytes a job would pass it
IDLE_SECONDS = 20
QUIET_SYNCS = 50


def _is_idle():
    with reading() as db:
        return not (jobs.due(db) or jobs.running(db) or outbox.is_due(db))


def _jobs_done():
    with reading() as db:
        return db.scalar(select(func.count()).where(jobs_table.c.state == jobs.State.DONE))


def _work_through(house, count):
    """Syncs with their watch rounds, chat messages and opinions. Returns the workers' memory along the way."""
    goal, held, sizes = _jobs_done() + count, symbols(20), []
    while _jobs_done() < goal:
        already = len(house.gateway.messages)
        for symbol in held[:10]:
            house.ask(symbol)
            with writing() as db:
                accept(db, Heard(f"precio de {symbol}", clock.now(), GROUP, False, (), Form.TEXT, False), None)
                jobs.add(db, Step.SYNC, {}, trace=new_trace(), subject="sync", serial="sync")
        house.arrivals(already, 20)
        eventually(_is_idle, PATIENCE_SECONDS, "the workers")
        for standin in (house.schwab, house.yahoo, house.model, house.gateway):
            standin.requests.clear()
        sizes.append(_pss_mb(house))
    return sizes


def _pss_mb(house):
    return sum(process.memory_full_info().pss for process in house.workers.processes) / MEGABYTE


def _idle_percent(house):
    def used():
        return sum(sum(process.cpu_times()[:2]) for process in house.workers.processes)

    before = used()
    time.sleep(IDLE_SECONDS)
    return (used() - before) / IDLE_SECONDS * 100


def workers(_):
    with household() as house, house.start_workers().inside():
        already = len(house.gateway.messages)
        for verb in (f"revisá {HELD}", "informe"):  # which load the chart and page libraries for good
            house.chat(verb)
        assert all(sent.attachment for sent in house.arrivals(already, 2))
        _work_through(house, WARM_UP_JOBS)
        sizes = _work_through(house, JOBS)
        with reading() as db:
            assert not jobs.parked(db) and not any(spend.fallback_reason for spend in opinions.spending(db))
        idle = _idle_percent(house)
    first, last = median(sizes[:5]), median(sizes[-5:])
    yield at_most("All `pm-cli up` processes, warm: PSS", max(sizes), 400, " MB")
    yield at_most("The same, idle: share of a core", idle, 1, "%", places=2)
    growth = f"{first:.1f} MB to {last:.1f} MB"
    yield Figure(f"The same, over {JOBS:,} jobs", growth, f"no growth (under {GROWTH_MB} MB)", last - first < GROWTH_MB)


def peak(_):
    with household() as house:
        house.empty_the_cache()  # so that yfinance and pandas are loaded too
        house.schwab.trade(HELD, SHARES, PRICE)
        runs = []
        house.opinion_seconds(HELD, lambda: runs.append(house.pm("portfolio", "sync")) or runs[0].started)
    yield at_most("One in-process sync with an opinion: peak memory", runs[0].peak_mb, 250, " MB")


def _stored_bytes(house):
    """The database with its indexes, the rest of the home folder, and the workers' log."""
    with engine().connect() as db:
        db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return sum(path.stat().st_size for path in house.folder.rglob("*") if path.is_file())


def quiet(_):
    with household() as house, house.start_workers().inside():
        house.sync_seconds()
        logs = (house.model.requests, house.yahoo.requests, house.schwab.requests, house.gateway.messages)
        before, stored = [len(log) for log in logs], _stored_bytes(house)
        for _ in range(QUIET_SYNCS):
            house.sync_seconds()
        model, yahoo, schwab, sent = (len(log) - count for log, count in zip(logs, before, strict=True))
        grown = (_stored_bytes(house) - stored) / QUIET_SYNCS
    yield at_most("A sync that finds nothing: model calls, Yahoo requests and messages", model + yahoo + sent, 0)
    yield at_most(f"The same: Schwab requests, for {len(ACCOUNTS)} accounts", schwab / QUIET_SYNCS, 2 + len(ACCOUNTS))
    yield at_most("The same: stored", grown, 999, " bytes")
