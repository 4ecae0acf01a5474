"""The weekly Schwab login, from the phone."""

from shared import clock
from shared.conversation.heard import Form, Heard
from shared.errors import BadInput, PmError
from shared.flows.audience import voice_for
from shared.flows.sync import request_sync
from shared.logs import new_trace
from shared.messages.chat import login as wording
from shared.services.schwab.login import finish_login
from shared.store import chat as stored
from shared.store import outbox
from shared.store.database import writing


def exchange(redirect: str, *, chat: str | None, direct: bool, message_id: str | None) -> str:
    """Done here and now, since the code lasts about 30 s and may not be stored. Returns the trace to follow."""
    with writing() as db:
        if earlier := stored.trace_of(db, message_id):
            return earlier
        trace = new_trace()
        stored.keep(db, Heard("", clock.now(), chat, direct, form=Form.LOGIN), message_id=message_id, trace=trace)
    failure = None
    try:
        finish_login(redirect)
    except PmError as error:
        failure = error
    with writing() as db:
        voice = voice_for(db, chat)
        if failure is None:
            outbox.post(db, wording.logged_in(voice, direct=direct), chat=chat, trace=trace)
            request_sync(db, trace=trace)
        else:
            refused = isinstance(failure, BadInput)
            outbox.post(db, wording.not_logged_in(voice, refused=refused), chat=chat, trace=trace)
    return trace
