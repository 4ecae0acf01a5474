from shared.flows import watch
from shared.store import jobs
from shared.store.database import reading, writing


def run(job: jobs.Job) -> None:
    with reading() as db:
        seen = watch.survey(db)
    sight = watch.look(seen)
    with reading() as db:
        is_idle = watch.decide(db, seen, sight).is_idle
    with writing() as db:
        if not is_idle:
            # Decided again, since the user may have written while Yahoo was answering.
            watch.carry_out(db, watch.decide(db, watch.survey(db), sight), job.trace)
        jobs.finish(db, job)
