from shared.flows.conversation import answering
from shared.store import jobs
from shared.store.database import writing


def run(job: jobs.Job) -> None:
    answer = answering.prepare(job.payload["message"])
    with writing() as db:
        answering.carry_out(db, answer, job.trace)
        jobs.finish(db, job)
