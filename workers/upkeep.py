from datetime import timedelta

from shared import clock
from shared.store import jobs
from shared.store.database import writing

# Long enough for a waiting command to read the result, and for a repeated request to be recognised.
KEEP_FINISHED_JOBS = timedelta(days=1)


def run(job: jobs.Job) -> None:
    with writing() as db:
        jobs.forget_done(db, before=clock.now() - KEEP_FINISHED_JOBS)
        jobs.finish(db, job)
