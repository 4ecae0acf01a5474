from datetime import UTC, datetime, timedelta

import pytest

from shared import clock
from shared.flows import ledger
from shared.flows.audience import voice_for
from shared.store.database import writing
from shared.thesis.writes import Write
from tests.standins.gateway import GROUP

A_TUESDAY = datetime(2027, 3, 2, 16, tzinfo=UTC)


class Investor:
    """Holds NVDA, KO and VTI, largest first, and reads the terminal."""

    def __init__(self, pm, schwab, yahoo):
        self.pm, self.schwab, self.yahoo = pm, schwab, yahoo
        clock.travel_to(A_TUESDAY)
        schwab.link(logged_in_at=A_TUESDAY + timedelta(days=999))
        schwab.open_account(cash=50_000)
        for symbol, quantity, price in (("NVDA", 150, 200), ("KO", 300, 50), ("VTI", 20, 250)):
            schwab.hold(symbol, quantity, price)
            yahoo.list(symbol, price)
        yahoo.list("SPY", 500)

    def sync(self, *options, **later):
        clock.travel_to(clock.now() + timedelta(**later or {"minutes": 1}))
        done = self.pm("portfolio", "sync", "--json", *options)
        assert done.code == 0, done.err
        return done.err.strip()

    def thesis(self, *arguments):
        done = self.pm("thesis", *arguments)
        assert done.code == 0, done.err
        return done.out

    def says(self, verb, text="", *symbols, **more):
        with writing() as db:
            return ledger.apply(db, Write(verb, symbols, text, from_chat=True, **more), voice_for(db, GROUP))

    def watches(self, symbol, *conditions):
        options = [part for condition in conditions for part in ("--breaks-if", condition)]
        return self.thesis("add", symbol, "--text", "Porque sí", *options)

    def shown(self, symbol):
        return self.pm("thesis", "show", symbol, "--json").json

    def owed(self):
        return [(row["symbol"], row["owed"]) for row in self.pm("thesis", "pending", "--json").json]

    def price(self, symbol, price):
        self.schwab.set_price(symbol, price)
        self.yahoo.set_price(symbol, price)


@pytest.fixture
def newcomer(pm, schwab, yahoo):
    return Investor(pm, schwab, yahoo)


@pytest.fixture
def me(newcomer):
    """Past day one, with no questions left."""
    newcomer.sync()
    newcomer.thesis("skip", "NVDA", "KO", "VTI")
    return newcomer
