from datetime import timedelta

from shared import clock
from shared.store import jobs
from shared.store.backup import archive, folder
from shared.store.database import engine, writing

# Long enough for a waiting command to read the result, and for a repeated request to be recognised.
KEEP_FINISHED_JOBS = timedelta(days=1)


def run(job: jobs.Job) -> None:
    archive.write(engine(), folder.new_path(folder.DAILY))
    folder.rotate()  # only once there is a good new one
    with writing() as db:
        jobs.forget_done(db, before=clock.now() - KEEP_FINISHED_JOBS)
        jobs.finish(db, job)
