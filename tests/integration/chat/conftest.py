import itertools
import json

import pytest

from tests.standins.gateway import GROUP, OWNER


class Phone:
    """Sends WhatsApp messages the way the plugin hands them over, and reads what comes back."""

    def __init__(self, pm, gateway):
        self._pm, self._gateway, self._ids = pm, gateway, itertools.count()

    def payload(self, text, *, quoting=None, sender=OWNER, chat=GROUP, **others):
        quote = {"reply_to_id": quoting.id, "reply_to_body": quoting.raw} if quoting else {}
        fields = {"text": text, "sender": sender, "message_id": f"IN{next(self._ids)}", "chat": chat}
        return json.dumps(fields | quote | others)

    def send(self, text, **details):
        """Whether it was claimed, and the messages that came of it."""
        before = len(self._gateway.messages)
        handled = self._pm("chat", "--wait", stdin=self.payload(text, **details)).json["handled"]
        return handled, self._gateway.messages[before:]

    def ask(self, text, **details):
        handled, [answer] = self.send(text, **details)
        assert handled
        return answer


@pytest.fixture
def phone(pm, gateway):
    return Phone(pm, gateway)


@pytest.fixture
def account(pm, schwab, yahoo, model, gateway):
    """A portfolio after its first sync, whose summary asks about NVDA."""
    schwab.open_account(cash=26_543)
    for symbol, quantity, price in (("NVDA", 137, 200), ("KO", 200, 60), ("VTI", 10, 300)):
        schwab.hold(symbol, quantity, price)
        yahoo.list(symbol, price)
    for symbol, price in (("AMD", 170), ("MSFT", 400), ("SPY", 600)):
        yahoo.list(symbol, price)
    assert pm("portfolio", "sync").code == 0


@pytest.fixture
def trade(pm, account, schwab, gateway):
    """Trades at Schwab, and returns the comment on it."""

    def run(symbol, quantity, price):
        schwab.trade(symbol, quantity, price)
        assert pm("portfolio", "sync").code == 0
        return next(message for message in reversed(gateway.messages) if symbol in message.text.partition("\n")[0])

    return run


@pytest.fixture
def entries(pm):
    def read(symbol):
        shown = pm("thesis", "show", symbol, "--json")
        return [(entry["kind"], entry["text"]) for entry in shown.json["entries"]] if shown.code == 0 else []

    return read
