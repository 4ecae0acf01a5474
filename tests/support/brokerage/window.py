"""What the broker shows at each sync, which can run behind what happened or be plain wrong."""

import itertools
from collections import defaultdict

from shared.portfolio.reading import Reading, Source
from shared.services.schwab.accounts import account_of
from shared.services.schwab.payloads import AccountReply, Row, readable
from shared.services.schwab.reader import FIRST_HISTORY, OVERLAP
from shared.services.schwab.transactions import transactions_of
from tests.support.brokerage import shapes
from tests.support.brokerage.books import Books


class Window:
    def __init__(self):
        self.books = Books()
        self.last_due = 0  # the sync by which it will have caught up
        self._rows = defaultdict(dict)  # account -> activity id -> row
        self._due = defaultdict(list)  # sync -> what changes then
        self._ids = itertools.count(1)
        self._read_through = {}

    def total(self):
        return sum(map(self.books.total, self.books.accounts))

    def at_sync(self, sync, change):
        self._due[sync].append(change)
        self.last_due = max(self.last_due, sync)

    def settle(self, sync, entries):
        self.at_sync(sync, lambda: self.books.settle(entries))

    def list(self, sync, entry, *, withdrawn=None, status="VALID"):
        [row] = readable(Row, [shapes.transaction(entry, next(self._ids), status)])
        rows = self._rows[entry.account]
        self.at_sync(sync, lambda: rows.update({row.activity_id: row}))
        if withdrawn is not None:
            self.at_sync(withdrawn, lambda: rows.pop(row.activity_id))

    def read(self, sync, now, faults):
        """`faults` maps an account to one of shapes.GLITCHES, or to "no transactions"."""
        for change in self._due.pop(sync, []):
            change()
        reply = [shapes.account(self.books, number) for number in self.books.accounts]
        for number, fault in faults.items():
            if fault in shapes.GLITCHES:
                reply = shapes.glitched(reply, number, fault)
        accounts, transactions, since = [], [], {}
        for wrapper in readable(AccountReply, reply):
            number = wrapper.securities_account.account_number
            key = number[-3:]
            accounts.append(account_of(wrapper.securities_account, key, now))
            if faults.get(number) != "no transactions":
                since[key] = self._read_through[key] - OVERLAP if key in self._read_through else now - FIRST_HISTORY
                transactions += transactions_of([r for r in self._rows[number].values() if r.time >= since[key]], key)
                self._read_through[key] = now
        return Reading(Source.API, tuple(accounts), tuple(transactions), since)
