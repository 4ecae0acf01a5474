from dataclasses import replace
from importlib import import_module
from typing import Any

from sqlalchemy import Connection

from shared import codec
from shared.errors import UnknownSymbol
from shared.flows.audience import voice_for
from shared.flows.opinions import ask
from shared.flows.opinions.gather import gather
from shared.flows.opinions.publish import decline
from shared.judgment.case import Case
from shared.judgment.request import Request
from shared.messages.opinion.heading import unknown_symbol_text
from shared.steps import Step
from shared.store import jobs
from shared.store.database import writing


def warm_up() -> None:
    import_module("shared.services.yahoo.client")


def job_for(db: Connection, bare: dict[str, Any]) -> int | None:
    """A question skips the database on its way here, to start sooner, so its row is written now."""
    return ask(db, codec.load(Request, bare["request"]), trace=bare["trace"], key=bare["trace"], wake=False)


def run(job: jobs.Job) -> None:
    case = codec.load(Case, job.payload)
    try:
        enriched = replace(case, markets=gather(case))
    except UnknownSymbol:
        with writing() as db:
            chat = case.request.chat
            decline(db, job, chat, unknown_symbol_text(case.request.symbol, voice_for(db, chat)))
        return
    with writing() as db:
        jobs.advance(db, job, Step.IMPACT, codec.dump(enriched))
