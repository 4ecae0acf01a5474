"""The `judgment` verbs that read the opinion log."""

from typing import Any

from producers.cli import output
from producers.dispatch import deliver_answer, require_workers, see_through
from shared import codec
from shared.errors import BadInput
from shared.flows.audience import TERMINAL, voice_for
from shared.flows.opinions import ask, explain_message, history_message
from shared.judgment.record import Said
from shared.judgment.request import Request
from shared.messages.history import dated
from shared.messages.message import Message
from shared.messages.voice import Voice
from shared.store import opinions, outbox
from shared.store.database import reading, writing


def _document(said: Said, bundle: Any) -> dict[str, object]:
    return {
        "id": said.id,
        "symbol": said.symbol,
        "created_at": said.created_at,
        "source": said.source,
        "fallback_reason": said.fallback_reason,
        "text": said.text,
        "citations": said.citations,
        "facts": bundle["facts"],
    }


def wait_for_opinion(request: Request, trace: str, *, as_json: bool, deliver: bool) -> None:
    require_workers(saved=False)
    with writing() as db:
        ask(db, request, trace=trace)
    see_through(trace, wait=True, as_json=as_json, silent=deliver)
    with reading() as db:
        [(said, bundle)] = opinions.of_trace(db, trace)
    if deliver:
        output.acknowledge(as_json=as_json)
    elif as_json:
        output.show_json(_document(said, bundle))
    elif request.chat is not TERMINAL:
        output.show(said.text)


def show_history(symbol: str | None, period: str | None, *, as_json: bool, deliver: bool) -> None:
    with reading() as db:
        voice = voice_for(db, TERMINAL)
    since = None
    if period:
        from shared.conversation.periods import parse_period

        since, _ = parse_period(period, voice.now, voice.zone)

    def replayed(voice: Voice) -> Message:
        with reading() as db:
            return history_message(db, voice, symbol, since)

    if deliver:
        deliver_answer(replayed, as_json=as_json)
        return
    with reading() as db:
        if as_json:
            output.show_json([_document(*logged) for logged in opinions.with_bundles(db, symbol, since, None)])
        else:
            replays = [dated(said, voice) for said in opinions.said(db, symbol, since, None)]
            output.show(f"\n\n{'─' * 40}\n".join(replays) or "No opinions match.")


def show_explanation(opinion_id: int | None, *, as_json: bool, deliver: bool) -> None:
    from shared.judgment.facts import Bundle
    from shared.messages.opinion.explain import printed_facts

    def explained(voice: Voice) -> Message:
        with reading() as db:
            return explain_message(db, voice, opinion_id)

    with reading() as db:
        if (found := opinions.one(db, opinion_id)) is None:
            raise BadInput("There is no such opinion. `pm-cli judgment history` lists them with their ids.")
        said, bundle = found
        voice = voice_for(db, TERMINAL)
        log = {**opinions.attempt(db, said.id), "delivered_text": outbox.delivered_text(db, said.id)}
    if deliver:
        deliver_answer(explained, as_json=as_json)
    elif as_json:
        printed = printed_facts(said, codec.load(Bundle, bundle), voice)
        output.show_json({**_document(said, bundle), "figures": printed, **log})
    else:
        output.show(explained(voice).text)
