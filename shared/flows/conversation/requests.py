"""Works out the answer to a request. It may wait on Yahoo, so it runs before the transaction that sends it."""

from dataclasses import dataclass

from shared.conversation.dialogue import Awaiting, Question
from shared.conversation.heard import Heard
from shared.conversation.periods import parse_period
from shared.conversation.phrasings import Want
from shared.conversation.requests import NEED_A_SYMBOL, Intent
from shared.errors import BadInput, SchwabError
from shared.flows import ledger, market, opinions
from shared.flows.audience import owner_chat, voice_for
from shared.flows.portfolio import portfolio_message
from shared.judgment.request import Request
from shared.messages.chat import login, remarks
from shared.messages.message import Message
from shared.messages.voice import Voice
from shared.portfolio.size import Measure, Side, parse_size
from shared.store import outbox
from shared.store.database import reading
from shared.thesis.writes import Verb, Write

# "1500 de NVDA" is as likely to be dollars.
SURELY_SHARES = 500


@dataclass(frozen=True)
class Post:
    message: Message
    chat: str | None


Effect = Post | Request | Write | Question


def _what_if(intent: Intent, chat: str | None) -> Request | Question:
    unsure = Question(Awaiting.SIZE, intent)
    try:
        idea = parse_size(intent.side or Side.BUY, intent.size or "")
    except BadInput:
        return unsure
    has_unit = any(character.isalpha() for character in intent.size or "")
    if idea.measure is Measure.SHARES and not has_unit and (idea.size or 0) >= SURELY_SHARES:
        return unsure
    return Request(intent.symbols[0], chat, idea)


def _privately(want: Want, heard: Heard, voice: Voice) -> list[Effect]:
    """The report holds amounts, and a login link is the owner's alone."""
    chat = heard.chat if heard.direct else owner_chat()
    with reading() as db:
        private = voice_for(db, chat)
    message = _report(private) if want is Want.REPORT else _login_link(private)
    return [Post(message, chat), *([] if heard.direct else [Post(remarks.sent_privately(voice), heard.chat)])]


def _report(voice: Voice) -> Message:
    from shared.flows.review import report_message

    return report_message(voice)


def _login_link(voice: Voice) -> Message:
    from shared.services.schwab.login import start_login

    try:
        return login.link(start_login(), voice)
    except (BadInput, SchwabError):
        return login.not_set_up(voice)


def _explanation(heard: Heard, voice: Voice) -> list[Message]:
    quoted: list[int | None] = [quote.opinion_id for quote in heard.quotes if quote.opinion_id]
    if heard.quotes and not quoted:
        return [remarks.sources(voice)]
    with reading() as db:
        meant = quoted or [outbox.last_opinion_shown(db, heard.chat)]
        return [opinions.explain_message(db, voice, opinion_id) for opinion_id in meant]


def _from_the_store(intent: Intent, voice: Voice) -> Message:
    symbol = next(iter(intent.symbols), None)
    with reading() as db:
        if intent.want is Want.HISTORY:
            since, until = parse_period(intent.period, voice.now, voice.zone) if intent.period else (None, None)
            return opinions.history_message(db, voice, symbol, since, until)
        if intent.want is Want.THESIS:
            return ledger.thesis_message(db, intent.symbols[0], voice)
        pages = {
            Want.PORTFOLIO: portfolio_message,
            Want.PENDING: ledger.pending_message,
            Want.THESES: ledger.list_message,
        }
        return pages[intent.want](db, voice)


def _messages(intent: Intent, heard: Heard, voice: Voice) -> list[Message]:
    if intent.want is Want.HELP:
        return [remarks.help_page(voice)]
    if intent.want is Want.EXPLAIN:
        return _explanation(heard, voice)
    if intent.want is Want.QUOTE:
        return [market.quote_message(intent.symbols[0], voice)]
    if intent.want is Want.REVIEW:
        from shared.flows.review import review_message

        return [review_message(intent.symbols[0], voice)]
    return [_from_the_store(intent, voice)]


def prepare(intent: Intent, heard: Heard, voice: Voice) -> list[Effect]:
    if intent.want is Want.UNDO:
        return [Write(Verb.UNDO, intent.symbols)]
    if len(intent.symbols) > 1 or (intent.want in NEED_A_SYMBOL and not intent.symbols):
        return [Question(Awaiting.SYMBOL, intent)]
    if intent.want is Want.OPINION:
        return [Request(intent.symbols[0], heard.chat)]
    if intent.want is Want.WHAT_IF:
        return [_what_if(intent, heard.chat)]
    if intent.want in (Want.REPORT, Want.LOGIN):
        return _privately(intent.want, heard, voice)
    return [Post(message, heard.chat) for message in _messages(intent, heard, voice)]
