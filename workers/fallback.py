from typing import Any

from sqlalchemy import Connection

from shared import codec
from shared.flows.opinions.consult import interrupted
from shared.flows.opinions.publish import publish
from shared.judgment.case import Attempt, Brief
from shared.store import jobs
from shared.store.database import writing


def job_for(db: Connection, dead_letter: dict[str, Any]) -> int:
    return int(dead_letter["args"][0])


def run(job: jobs.Job) -> None:
    brief = codec.load(Brief, job.payload["brief"])
    logged = job.payload.get("attempt")
    attempt = codec.load(Attempt, logged) if logged else interrupted(brief.bundle, job.error)
    with writing() as db:
        publish(db, job, brief, attempt, None)
