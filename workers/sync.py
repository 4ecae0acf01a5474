from importlib import import_module

from shared import codec
from shared.errors import BadInput, SchwabError
from shared.flows import health, sync
from shared.portfolio.reading import Reading, Source
from shared.store import jobs, portfolio
from shared.store.database import reading, writing


def warm_up() -> None:
    import_module("shared.services.schwab.reader")


def _read(job: jobs.Job) -> Reading:
    if "export" in job.payload:
        return codec.load(Reading, job.payload["export"])
    from shared.services.schwab.reader import read_accounts

    with reading() as db:
        read_through = portfolio.transactions_read_through(db)
    return read_accounts(read_through)


def run(job: jobs.Job) -> None:
    try:
        seen = _read(job)
        with writing() as db:
            health.note_good_sync(db, job.trace, through_api=seen.source is Source.API)
            jobs.finish(db, job, sync.take_in(db, seen, job.trace))
    except BadInput as error:
        with writing() as db:
            jobs.finish(db, job, {"bad_input": True}, error=str(error))
    except SchwabError as error:
        # The next hourly sync is the retry.
        with writing() as db:
            health.note_failed_sync(db, job.trace, error)
            sync.start_watch(db, job.trace)
            jobs.finish(db, job, error=str(error))
    else:
        health.call_heartbeat()
