"""What the user does: trades, theses and questions, each one recognisable in the stand-ins' records."""

import itertools
import json
import string
from collections import Counter
from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from shared.flows.sync import request_sync
from shared.logs import new_trace
from shared.store.database import writing
from shared.store.tables.changes import changes
from tests.standins.gateway import OWNER

SHARES, PRICE = 100_000, 100
BUSY_SYMBOLS = 8  # few, so that the comments on one symbol crowd each other
PERCENTS = range(10, 80)  # a symbol's trades grow in size, so the size tells which one a message is about


def _symbols(prefix):
    return (prefix + "".join(letters) for letters in itertools.product(string.ascii_uppercase, repeat=2))


class Traffic:
    def __init__(self, rig, chance, changes_wanted):
        self._rig, self._chance = rig, chance
        held = itertools.islice(_symbols("TR"), BUSY_SYMBOLS + changes_wanted // 20)
        self._shares = dict.fromkeys(held, SHARES)
        self._unused = _symbols("ZQ")
        self.trades = []  # (symbol, percent)
        self.questions = {}  # symbol: whether the question was acknowledged
        self.theses = {}  # text: whether it was acknowledged
        self.chat_theses = {}  # symbol: text

    def open_account(self):
        rig = self._rig
        rig.schwab.open_account(cash=10**9)
        for symbol in [*self._shares, "SPY"]:
            rig.yahoo.list(symbol, PRICE)
        for symbol in self._shares:
            rig.schwab.hold(symbol, SHARES, PRICE)
        assert rig.pm("prefs", "set", "language", "en") and rig.pm("prefs", "set", "monthly_budget_usd", "1000")

    def sync(self):
        return self._rig.pm("portfolio", "sync")

    def request_sync(self):
        """What the command stores and enqueues, without the cost of a process."""
        if not self._rig.switches.full_disk.exists():
            with suppress(OperationalError), writing() as db:
                request_sync(db, trace=new_trace())

    def unread_symbols(self):
        """Two trades between syncs would be one change, so a symbol rests until its last trade is stored."""
        stored = Counter(self._rig.read(lambda db: db.scalars(select(changes.c.symbol)).all()))
        return set(Counter(symbol for symbol, _ in self.trades) - stored)

    def trade(self, how_many):
        made, resting = Counter(symbol for symbol, _ in self.trades), self.unread_symbols()
        busy = [symbol for symbol in self._shares if made[symbol] < len(PERCENTS)][:BUSY_SYMBOLS]
        free = [symbol for symbol in busy if symbol not in resting]
        for symbol in self._chance.sample(free, min(how_many, len(free))):
            percent, shares = PERCENTS[made[symbol]], self._shares[symbol]
            quantity = round(shares * percent / 100) * (-1 if shares > SHARES else 1)
            self._rig.schwab.trade(symbol, quantity, PRICE)
            self._shares[symbol] += quantity
            self.trades.append((symbol, percent))

    def write_thesis(self):
        text = f"its customers stay, note {len(self.theses)}"
        self.theses[text] = False
        self.theses[text] = self._rig.pm("thesis", "add", self._chance.choice(list(self._shares)), "--text", text)

    def _chat(self, text):
        """Every message is handed over twice, as after a reconnection."""
        message = json.dumps({"text": text, "sender": OWNER, "message_id": text})
        handed_over = [self._rig.pm("chat", stdin=message) for _ in range(2)]
        return any(handed_over)

    def chat_thesis(self):
        if symbol := next(self._unused, None):
            self._rig.yahoo.list(symbol, PRICE)
            text = self.chat_theses[symbol] = f"its customers stay, note {len(self.theses)}"
            self.theses[text] = self._chat(f"thesis {symbol}: {text}")

    def ask(self):
        if symbol := next(self._unused, None):
            if self._chance.random() < 0.8:  # the rest are symbols that nobody knows
                self._rig.yahoo.list(symbol, PRICE)
            self.questions[symbol] = self._chat(f"what do you think of {symbol}?")
