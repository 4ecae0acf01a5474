from typing import Any

from sqlalchemy import Connection

from shared import codec
from shared.flows.opinions.publish import publish
from shared.judgment.case import Attempt, Brief
from shared.judgment.verdicts import INTERRUPTED
from shared.store import jobs
from shared.store.database import writing


def job_for(db: Connection, dead_letter: dict[str, Any]) -> int:
    return int(dead_letter["args"][0])


def run(job: jobs.Job) -> None:
    brief = codec.load(Brief, job.payload["brief"])
    attempt = codec.load(Attempt, job.payload.get("attempt", {"fallback_reason": INTERRUPTED, "detail": job.error}))
    with writing() as db:
        publish(db, job, brief, attempt, None)
