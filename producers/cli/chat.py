from contextlib import suppress

from producers.chat import incoming, reception
from producers.cli import output
from producers.cli.options import Wait
from producers.dispatch import hand_off, see_through
from shared.errors import BadInput


def command(wait: Wait = False) -> None:
    """Take one WhatsApp message, as {text, sender, message_id, reply_to_id, chat} on standard input.

    Prints whether it was for pm-cli. The answer goes to the chat.
    """
    verdict = reception.receive(incoming.read())
    if verdict.trace and wait:
        with suppress(BadInput):  # an unknown symbol, say: the chat has been told
            see_through(verdict.trace, wait=True, as_json=True)
    elif verdict.trace:
        hand_off()
    output.show_json({"handled": verdict.handled})
