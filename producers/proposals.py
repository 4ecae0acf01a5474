"""`--deliver` on a command that writes: the change waits in the chat for the owner's yes."""

from producers.cli import output
from producers.cli.options import delivery_chat
from producers.dispatch import see_through
from shared.conversation.dialogue import Setting
from shared.errors import BadInput
from shared.flows.conversation import asking
from shared.logs import new_trace
from shared.settings import settings
from shared.store.database import writing
from shared.thesis.writes import Write


def propose(change: Write | Setting, *, as_json: bool = False) -> None:
    chat, trace = delivery_chat(), new_trace()
    if settings().owner is None:
        raise BadInput("Only the owner can confirm a change, and PM_OWNER is not set. Run `pm-cli setup`.")
    with writing() as db:
        asking.propose(db, change, chat=chat, trace=trace)
    see_through(trace, wait=False, silent=True)
    if as_json:
        output.show_json({"queued": True, "proposed": True})
    else:
        output.show("Nothing is changed yet. The proposal goes to the chat, for the owner to confirm there.")
