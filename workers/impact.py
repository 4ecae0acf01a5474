from shared import codec
from shared.flows.audience import voice_for
from shared.flows.opinions.freeze import freeze
from shared.flows.opinions.publish import decline
from shared.judgment.case import Case
from shared.messages.opinion.heading import obstacle_text
from shared.portfolio.what_if import Obstacle
from shared.steps import Step
from shared.store import jobs
from shared.store.database import reading, writing


def run(job: jobs.Job) -> None:
    case = codec.load(Case, job.payload)
    with reading() as db:
        brief = freeze(db, case)
    with writing() as db:
        if isinstance(brief, Obstacle):
            chat = case.request.chat
            decline(db, job, chat, obstacle_text(brief, case.request.symbol, voice_for(db, chat)))
        else:
            jobs.advance(db, job, Step.JUDGMENT, {"brief": codec.dump(brief)})
