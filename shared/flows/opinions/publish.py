"""Words an opinion, logs it and posts it, in the transaction that ends its job."""

from dataclasses import replace

from sqlalchemy import Connection

from shared import codec
from shared.flows.audience import voice_for
from shared.judgment.case import Attempt, Brief
from shared.judgment.reply import Commentary
from shared.judgment.verdicts import OVER_BUDGET
from shared.messages.message import Kind, Message
from shared.messages.opinion import Prose, discretion, word_opinion
from shared.messages.voice import Voice
from shared.settings import settings
from shared.store import jobs, opinions, outbox


def publish(db: Connection, job: jobs.Job, brief: Brief, attempt: Attempt, commentary: Commentary | None) -> None:
    jobs.finish(db, job)
    log_and_post(db, job.trace, brief, attempt, commentary)


def _worded(brief: Brief, prose: Prose, voice: Voice) -> dict[str | None, Message]:
    """By chat. Where a group may not see a what-if's weights, the owner is sent them."""
    if not discretion.withholds_weights(brief.bundle, voice):
        return {brief.chat: word_opinion(brief, prose, voice)}
    owner = settings().owner
    pointer = discretion.where_the_weights_are(voice, sent_to_owner=bool(owner))
    pointing = replace(prose, footnote="\n".join(filter(None, (pointer, prose.footnote))))
    public = {brief.chat: word_opinion(brief, pointing, voice)}
    return {**public, owner: word_opinion(brief, prose, replace(voice, show_amounts=True))} if owner else public


def log_and_post(db: Connection, trace: str, brief: Brief, attempt: Attempt, commentary: Commentary | None) -> None:
    voice = replace(voice_for(db, brief.chat), language=brief.bundle.language)
    if commentary:
        prose = Prose.of_model(commentary)
    else:
        assert attempt.fallback_reason is not None
        repeated = attempt.fallback_reason == OVER_BUDGET == opinions.last_verdict(db)
        prose = Prose.of_code(brief, attempt.fallback_reason, voice, already_said=repeated)
    messages = _worded(brief, prose, voice)
    *others, fullest = messages.values()
    discreet = others[0] if others else None
    if voice.show_amounts:
        discreet = word_opinion(brief, prose, replace(voice, show_amounts=False))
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
        text=fullest.text,
        text_without_amounts=discreet and discreet.text,
        bundle=codec.dump(brief.bundle),
        attempt=codec.dump(attempt),
    )
    for chat, message in messages.items():
        outbox.post(db, replace(message, opinion_id=opinion_id), chat=chat, trace=trace)


def decline(db: Connection, job: jobs.Job, chat: str | None, text: str) -> None:
    """End a request that cannot be answered, telling whoever asked."""
    jobs.finish(db, job, {"bad_input": True}, error=text)
    if chat is not None:
        outbox.post(db, Message(Kind.ANSWER, text), chat=chat, trace=job.trace)
