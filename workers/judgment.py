from shared import codec
from shared.errors import NoCommentary
from shared.flows.opinions.consult import consult
from shared.flows.opinions.publish import publish
from shared.judgment.case import Brief
from shared.services import model
from shared.steps import Step
from shared.store import jobs
from shared.store.database import writing


def warm_up() -> None:
    model.prepare()


def run(job: jobs.Job) -> None:
    """Raising dead-letters the message, and dramatiq hands the dead letter to the fallback actor."""
    brief = codec.load(Brief, job.payload["brief"])
    attempt, verdict = consult(brief.bundle)
    with writing() as db:
        if not isinstance(verdict, NoCommentary):
            publish(db, job, brief, attempt, verdict)
            return
        jobs.advance(db, job, Step.FALLBACK, {**job.payload, "attempt": codec.dump(attempt)}, wake=False)
    raise verdict
