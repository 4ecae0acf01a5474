"""What the user of a simulated account does. Each function does nothing when there is nothing to do it to."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from tests.support.brokerage import activity
from tests.support.brokerage.world import MONEY_FUND, SHARES, is_reserve

TRADED = (*SHARES, "OPTION", "FIXED_INCOME")
MINUTE = timedelta(minutes=1)


def lot(security, quantity):
    """The nearest size that can be traded, and never nothing."""
    step = {"FIXED_INCOME": Decimal(1000), "MUTUAL_FUND": Decimal("0.001")}.get(security.asset_type, Decimal(1))
    return max(round(abs(quantity) / step), 1) * step * (1 if quantity > 0 else -1)


def worth(world, security, low=6000, high=20_000):
    return lot(security, world.between(low, high) / world.price(security) / security.multiplier)


def ends(world):
    return (world.now + timedelta(days=world.random.choice([1, 3, 6, 200]))).date()


def new_option(world):
    underlying, expiry = world.pick(("EQUITY",), long_only=True) or world.issue(), ends(world)
    strike = round(world.price(underlying) * world.between(0.95, 1.05)) * 1000 + world.serial() * 10
    side = world.random.choice("PC")
    symbol = f"{underlying.symbol.replace('/', ''):<6}{expiry:%y%m%d}{side}{strike:08}"
    option = world.issue("OPTION", world.between(1, 9, 2), symbol, f"{underlying.name} {expiry} {side}", expiry)
    world.underlyings[option] = underlying
    return option


def new_bond(world):
    due = ends(world)
    name = f"ACME CORP 4.5%{due:%y} DUE {due:%m/%d/%y}"
    return world.issue("FIXED_INCOME", world.between(97, 101, 2), f"037833{world.serial():03}", name, due)


def new_holding(world):
    """A security, and a signed quantity of it."""
    kind = world.random.choice([*SHARES, "EQUITY", "EQUITY", "short", "OPTION", "FIXED_INCOME"])
    if kind == "OPTION":
        return new_option(world), Decimal(world.random.choice([-2, -1, 1, 3]))
    security = new_bond(world) if kind == "FIXED_INCOME" else world.issue("EQUITY" if kind == "short" else kind)
    return security, worth(world, security) * (-1 if kind == "short" else 1)


def order(world, episode, at, account, security, quantity):
    """One order, in up to three fills."""
    parts = [quantity]
    for _ in range(world.random.choice([0, 0, 1, 2])):
        if abs(part := lot(security, parts[-1] * world.between(0.2, 0.6))) < abs(parts[-1]):
            parts[-1:] = [part, parts[-1] - part]
    seconds = (at + timedelta(seconds=index) for index in range(len(parts)))
    return [entry for part in parts for entry in world.fill(episode, next(seconds), account, security, part)]


def _trade(world, name, security, account, quantity, timing=None):
    timing = timing or world.timing()
    episode = world.begin(name, security)
    world.show(episode, order(world, episode, world.moment(timing), account, security, quantity), timing)
    return episode


def _holder(world, security):
    account = world.random.choice(world.books.holders(security))
    return account, world.books.holding(account, security).quantity


def open_position(world, timing=None):
    security, quantity = new_holding(world)
    if not (security.maturity and security.maturity <= (world.now + timedelta(days=1)).date()):
        _trade(world, "open", security, world.account(), quantity, timing)


def add(world, timing=None):
    if security := world.pick(TRADED):
        # Doubling is the purchase most like a split.
        part = world.random.choice([world.between(0.1, 0.8), Decimal(1)])
        _trade(world, "add", security, world.account(), lot(security, world.quantity(security) * part), timing)


def small_add(world):
    """Always to the same holding where possible, so that they accumulate."""
    shares = [security for security in world.held() if security.asset_type in SHARES and not is_reserve(security)]
    if shares and world.is_free((security := min(shares, key=lambda held: held.symbol)).symbol):
        quantity = round(world.quantity(security) * world.between(0.015, 0.025), 3)
        timing = world.random.choice(["together", "together", "together", None])
        _trade(world, "small add", security, _holder(world, security)[0], quantity, timing)


def trim(world, timing=None):
    if security := world.pick(TRADED):
        account, held = _holder(world, security)
        part = world.random.choice([world.between(0.02, 0.9), Decimal("0.5")])
        _trade(world, "trim", security, account, -min(lot(security, held * part), held, key=abs), timing)


def close(world, timing=None):
    if security := world.pick(TRADED):
        account, held = _holder(world, security)
        _trade(world, "close", security, account, -held, timing)


def reverse(world):
    if (security := world.pick(("EQUITY",))) and len(world.books.holders(security)) == 1:
        account, held = _holder(world, security)
        _trade(world, "reverse", security, account, -held - lot(security, held * world.between(0.3, 0.9)))


def buy_twice(world):
    """The same purchase in two syncs running, the second perhaps before the first is fully shown."""
    if security := world.pick(long_only=True):
        account, quantity = world.account(), lot(security, world.quantity(security) * world.between(0.2, 0.5))
        episode = _trade(world, "buy twice", security, account, quantity)
        episode.orders, episode.plain, episode.shown_by = 2, False, max(episode.shown_by, world.sync + 1)

        def again():
            timing = world.timing()
            world.show(episode, order(world, episode, world.moment(timing), account, security, quantity), timing)

        world.next_sync.append(again)


def round_trip(world):
    security = world.random.choice([world.pick(long_only=True), None]) or world.issue()
    timing, account, quantity = world.timing(), world.account(), worth(world, security, 9000)
    episode, at = world.begin("round trip", security), world.moment(timing)
    bought = order(world, episode, at, account, security, quantity)
    world.show(episode, bought + order(world, episode, at + MINUTE, account, security, -quantity), timing)


def switch_accounts(world):
    if (security := world.pick(long_only=True)) and len(world.books.accounts) > 1:
        source, held = _holder(world, security)
        target = world.random.choice([number for number in world.books.accounts if number != source])
        timing = world.timing()
        episode, at = world.begin("switch accounts", security), world.moment(timing)
        sold = order(world, episode, at, source, security, -held)
        world.show(episode, sold + order(world, episode, at + MINUTE, target, security, held), timing)


def sell_everything(world):
    account, timing = world.account(), world.timing()
    holdings = dict(world.books.accounts[account].holdings)
    soon = (world.now + timedelta(days=2)).date()
    if all(world.is_free(held.symbol) and not (held.maturity and held.maturity <= soon) for held in holdings):
        for security, holding in holdings.items():
            if is_reserve(security):
                move_reserve(world, account, security, -holding.quantity, timing)
            else:
                _trade(world, "sell everything", security, account, -holding.quantity, timing)


def move_reserve(world, account, security, quantity, timing):
    episode = world.begin("reserve", security, event=None if security.symbol == MONEY_FUND else "reserve")
    bought = (account, security, quantity, world.price(security), world.serial())
    world.show(episode, world.happen(activity.fill(world.books, world.moment(timing), *bought)), timing)


def park_cash(world):
    if world.is_free(MONEY_FUND):
        fund = world.issue("MUTUAL_FUND", Decimal(1), MONEY_FUND, "SCHWAB PRIME ADVANTAGE MONEY INVESTOR")
        account = world.account()
        quantity = -world.books.holding(account, fund).quantity or world.between(2000, 15_000, 2)
        move_reserve(world, account, fund, quantity, world.timing())


def buy_bill(world):
    due = ends(world) + timedelta(days=1)
    name = f"US TREASURY BILL{due:%y}U S T BILL DUE {due:%m/%d/%y}"
    bill = world.issue("FIXED_INCOME", world.between(98, 99.9, 2), f"912797{world.serial():03}", name, due)
    move_reserve(world, world.account(), bill, worth(world, bill), world.timing())


def move_cash(world):
    timing = world.timing()
    moved = activity.cash_movement(world.moment(timing), world.account(), world.between(-4000, 12_000, 2))
    world.show(None, world.happen(moved), timing)


def phantom(world):
    """A fill that is listed and then withdrawn, or never becomes valid. No share moves."""
    if security := world.pick(long_only=True):
        account, held = _holder(world, security)
        quantity = world.random.choice([-held, worth(world, security)])
        [entry] = activity.fill(world.books, world.moment(), account, security, quantity, world.price(security))
        episode = world.begin("phantom", security, plain=False)
        episode.shown_by += world.random.randint(1, 3)
        status = world.random.choice(["VALID", "VALID", "PENDING", "INVALID"])
        entry = replace(entry, order_id=world.serial())
        world.window.list(world.sync, entry, withdrawn=episode.shown_by, status=status)
