"""Words an opinion, logs it and posts it, in the transaction that ends its job."""

from dataclasses import replace

from sqlalchemy import Connection

from shared import codec
from shared.flows.audience import voice_for
from shared.judgment.case import Attempt, Brief
from shared.judgment.reply import Commentary
from shared.judgment.verdicts import OVER_BUDGET
from shared.messages.message import Kind, Message
from shared.messages.opinion import Prose, word_opinion
from shared.store import jobs, opinions, outbox


def publish(db: Connection, job: jobs.Job, brief: Brief, attempt: Attempt, commentary: Commentary | None) -> None:
    jobs.finish(db, job)
    log_and_post(db, job.trace, brief, attempt, commentary)


def log_and_post(db: Connection, trace: str, brief: Brief, attempt: Attempt, commentary: Commentary | None) -> None:
    voice = replace(voice_for(db, brief.chat), language=brief.bundle.language)
    if commentary:
        prose = Prose.of_model(commentary)
    else:
        assert attempt.fallback_reason is not None
        repeated = attempt.fallback_reason == OVER_BUDGET == opinions.last_verdict(db)
        prose = Prose.of_code(brief, attempt.fallback_reason, voice, already_said=repeated)
    message = word_opinion(brief, prose, voice)
    discreet = word_opinion(brief, prose, replace(voice, show_amounts=False)) if voice.show_amounts else None
    opinion_id = opinions.add(
        db,
        trace=trace,
        change_id=brief.change_id,
        symbol=brief.instrument.symbol,
        created_at=voice.now,
        fallback_reason=attempt.fallback_reason,
        cost_usd=attempt.cost_usd,
        prompt_tokens=attempt.completion and attempt.completion.prompt_tokens,
        completion_tokens=attempt.completion and attempt.completion.completion_tokens,
        citations=list(prose.cited),
        text=message.text,
        text_without_amounts=discreet and discreet.text,
        bundle=codec.dump(brief.bundle),
        attempt=codec.dump(attempt),
    )
    outbox.post(db, replace(message, opinion_id=opinion_id), chat=brief.chat, trace=trace)


def decline(db: Connection, job: jobs.Job, chat: str | None, text: str) -> None:
    """End a request that cannot be answered, telling whoever asked."""
    jobs.finish(db, job, {"bad_input": True}, error=text)
    if chat is not None:
        outbox.post(db, Message(Kind.ANSWER, text), chat=chat, trace=job.trace)
