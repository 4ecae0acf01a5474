"""Runs one random history: the readings that a sync would get, and the truth behind them."""

from dataclasses import dataclass
from datetime import timedelta

from tests.support.brokerage import activity, events, shapes, trading
from tests.support.brokerage.books import cents
from tests.support.brokerage.world import MONEY_FUND, World

ACTIVE_SYNCS = 12
# A change is due at once when it shows plainly, and otherwise within this many sound syncs of showing in full.
PATIENCE = 3
FAULTS = (*shapes.GLITCHES, "no transactions")
HAPPENINGS = {
    trading.open_position: 4,
    trading.add: 3,
    trading.small_add: 9,
    trading.trim: 3,
    trading.close: 2,
    trading.reverse: 0.5,
    trading.buy_twice: 1.5,
    trading.round_trip: 2,
    trading.switch_accounts: 2,
    trading.sell_everything: 0.7,
    trading.park_cash: 1.5,
    trading.buy_bill: 1.5,
    trading.move_cash: 2,
    trading.phantom: 2,
    events.split: 4,
    events.reinvest: 3,
    events.rename: 1.5,
    events.merger: 1.5,
    events.cash_merger: 1,
    events.spin_off: 1.5,
    events.transfer: 2,
    events.transfer_in: 1.5,
    events.adjust_basis: 1,
}
NEVER_LISTED = (trading.open_position, trading.add, trading.trim, trading.close, events.split)


@dataclass(frozen=True)
class History:
    readings: list  # one a sync; None where the reply held no account, which the reader takes for an outage
    faults: list  # one dict a sync
    episodes: list
    holdings: dict  # symbol -> quantity at the end, without money funds


class Simulator:
    def __init__(self, seed):
        self.world = World(seed)
        self.random = self.world.random
        self.readings, self.faults = [], []
        self._spells = {}  # account -> (fault, its last sync)
        self._unseen = set()  # accounts with no baseline yet, before which a trade is nobody's to report

    def run(self):
        world = self.world
        for _ in range(self.random.randint(1, 3)):
            self._link_account()
        while world.sync <= ACTIVE_SYNCS or world.open or world.sync <= world.window.last_due:
            if world.sync:
                self._pass_time()
                self._act()
            self._sync()
        holdings = {held.symbol: world.quantity(held) for held in world.held() if held.symbol != MONEY_FUND}
        return History(self.readings, self.faults, world.episodes, holdings)

    def _link_account(self):
        """It comes with a past, of which the last purchase may still be on its way to the transaction list."""
        world = self.world
        account = world.open_account(world.between(30_000, 90_000, 2))
        for days in self.random.sample([400, 90, 30, 20, 3, 0], self.random.randint(2, 4)):
            security, quantity = trading.new_holding(world)
            if self.random.random() < 0.3 and (shared := world.pick(long_only=True)):
                security, quantity = shared, trading.worth(world, shared)
            price = cents(world.price(security) * (world.between(0.6, 1.2) if days and not security.maturity else 1))
            at = world.now - timedelta(days=days, minutes=20)
            bought = activity.fill(world.books, at, account, security, quantity, price, world.serial())
            world.show(None, world.happen(bought), "together" if days else "late")
        self._unseen.add(account)

    def _is_calm(self):
        return not self.world.open and self.world.sync > self.world.window.last_due and not self._spells

    def _pass_time(self):
        world = self.world
        hours = self.random.choices([1, 17, 65, 21 * 24], [16, 3, 1, 3 if self._is_calm() else 0])[0]
        world.gap = timedelta(hours=hours)
        world.now += world.gap
        for security in world.held():
            if security.asset_type != "FIXED_INCOME" and security.symbol != MONEY_FUND:
                factor = world.between(0.99, 1.01)
                world.books.reprice(security, factor)
                world.window.books.reprice(security, factor)

    def _act(self):
        world = self.world
        follow_ups, world.next_sync = world.next_sync, []
        for follow_up in follow_ups:
            follow_up()
        # A change that is never listed has only its cash to vouch for it, so it has the stage to itself.
        is_alone = any(not episode.listed and episode.name != "basis" for episode in world.open)
        if self._unseen or is_alone or world.sync > ACTIVE_SYNCS:
            return
        chance = self.random.random() if self._is_calm() else 1
        if chance < 0.12:
            self._link_account()
        elif chance < 0.3:
            self.random.choice(NEVER_LISTED)(world, "never")
        else:
            events.fall_due(world)
            count = self.random.choice([0, 1, 1, 1, 2, 3])
            for happen in self.random.choices(list(HAPPENINGS), list(HAPPENINGS.values()), k=count):
                happen(world)

    def _faults(self):
        world = self.world
        if world.sync <= ACTIVE_SYNCS and self.random.random() < 0.12:
            self._spells[world.account()] = (self.random.choice(FAULTS), world.sync + self.random.choice([0, 0, 1, 2]))
        self._spells = {account: spell for account, spell in self._spells.items() if spell[1] >= world.sync}
        spared = "no transactions" if any(episode.needs_transactions for episode in world.open) else None
        return {account: fault for account, (fault, _) in self._spells.items() if fault != spared}

    def _sync(self):
        world, faults = self.world, self._faults()
        reading = world.window.read(world.sync, world.now, faults)
        self.readings.append(reading if reading.accounts else None)
        self.faults.append(faults)
        if not faults:
            self._unseen.clear()
        total = world.window.total()
        for episode in world.open:
            episode.totals.append(total)
            episode.plain &= not faults
            episode.sound_syncs += not faults and world.sync >= episode.shown_by
            if episode.plain or episode.sound_syncs >= PATIENCE:
                episode.last = world.sync
        world.open = [episode for episode in world.open if episode.last is None]
        world.sync += 1
