"""What happens to a simulated account without the user trading, sometimes with a trade on top."""

from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

from tests.support.brokerage import activity
from tests.support.brokerage.books import Entry, cents
from tests.support.brokerage.trading import MINUTE, lot, order, worth

STOCK = ("EQUITY",)


def _cusip(world):
    return world.random.choice([None, None, f"45678A{world.serial():03}"])


def _purchase(world, episode, at, security):
    quantity = lot(security, world.quantity(security) * world.between(0.2, 0.7))
    return order(world, episode, at, world.random.choice(world.books.holders(security)), security, quantity)


def split(world, timing=None):
    if not (security := world.pick(("EQUITY", "COLLECTIVE_INVESTMENT"))):
        return
    ratios = [(2, 1), (3, 1), (3, 2), (4, 1), (10, 1)]
    if all(holding.quantity >= 30 for holding in world.holdings(security)):
        ratios += [(1, 2), (1, 5), (1, 8), (1, 10)]
    new, old = map(Decimal, world.random.choice(ratios))
    trade = None if timing else world.random.choice([None, None, None, "before", "after"])
    timing = timing or world.timing()
    episode, at = world.begin("split", security, event="split", scale=new / old), world.moment(timing)
    entries = []
    if trade == "before":
        entries += _purchase(world, episode, at, security)
        episode.fill_scale = episode.scale
        episode.unit_value /= episode.scale
    entries += world.happen(activity.split(world.books, at + MINUTE, security, new, old, _cusip(world)))
    world.books.reprice(security, old / new)
    if trade == "after":
        entries += _purchase(world, episode, at + 2 * MINUTE, security)
    episode.after = world.quantity(security)
    lag = world.show(episode, entries, timing)
    world.window.at_sync(world.sync + lag, lambda: world.window.books.reprice(security, old / new))


def reinvest(world):
    if security := world.pick(long_only=True):
        timing, account = world.timing(), world.random.choice(world.books.holders(security))
        episode, at = world.begin("reinvestment", security, event="reinvestment"), world.moment(timing)
        # A fund's yearly distribution can be well over the threshold for a trade.
        part = world.random.choice([world.between(0.003, 0.02), world.between(0.06, 0.1)])
        bought = (round(world.books.holding(account, security).quantity * part, 4), world.price(security))
        entries = world.happen(activity.reinvestment(world.books, at, account, security, *bought))
        if world.random.random() < 0.2:
            entries += _purchase(world, episode, at + MINUTE, security)
        world.show(episode, entries, timing)


def _exchange(world, event, security, successor, ratio, wording):
    timing = world.timing()
    episode = world.begin(event, successor, event=event, former=security.symbol, scale=ratio)
    entries = activity.exchange(world.books, world.moment(timing), security, successor, ratio, wording, _cusip(world))
    world.show(episode, world.happen(entries), timing)


def rename(world):
    if security := world.pick(STOCK, long_only=True):
        wording = world.random.choice(["XXXNAME CHANGE", ""])
        _exchange(world, "renamed", security, world.issue(price=world.price(security)), Decimal(1), wording)


def merger(world):
    if security := world.pick(STOCK, long_only=True):
        acquirer = world.random.choice([world.pick(STOCK, long_only=True), None])
        acquirer = world.issue() if acquirer in (None, security) else acquirer
        ratio = round(world.price(security) / world.price(acquirer), 4)
        _exchange(world, "merger", security, acquirer, ratio, "XXXMANDATORY MERGER EFF")


def cash_merger(world):
    if security := world.pick(STOCK, long_only=True):
        timing = world.random.choice(["together", "early"])
        episode = world.begin("cash merger", security, event="merger", scale=Decimal(0), needs_transactions=True)
        world.show(episode, world.happen(activity.cash_merger(world.books, world.moment(timing), security)), timing)


def spin_off(world):
    if parent := world.pick(STOCK, long_only=True):
        share, ratio = world.between(0.05, 0.3, 2), world.random.choice([Decimal("0.25"), Decimal("0.5"), Decimal(1)])
        child, timing = world.issue(price=cents(world.price(parent) * share / ratio)), world.timing()
        episode = world.begin("spin-off", child, event="spin_off", also=(parent.symbol,))
        entries = world.happen(activity.spin_off(world.books, world.moment(timing), parent, child, ratio, share))
        world.books.reprice(parent, 1 - share)
        lag = world.show(episode, entries, timing)
        world.window.at_sync(world.sync + lag, lambda: world.window.books.reprice(parent, 1 - share))


def transfer(world):
    """Between accounts, or out to another broker. Each side has its own lag."""
    if security := world.pick(long_only=True):
        source = world.random.choice(world.books.holders(security))
        target = world.random.choice([None, *2 * [number for number in world.books.accounts if number != source]])
        held = world.books.holding(source, security).quantity
        quantity = world.random.choice([held, min(held, lot(security, held / 2))])
        episode = world.begin("transfer", security, event="transfer")
        entries = activity.transfer(world.books, world.moment("late"), security, quantity, source, target)
        for entry in world.happen(entries):
            world.show(episode, [entry], world.timing())
        if not world.quantity(security):
            episode.scale = Decimal(0)


def transfer_in(world):
    security, timing = world.random.choice([world.pick(long_only=True), None]) or world.issue(), world.timing()
    episode = world.begin("transfer in", security, event="transfer")
    arrival = (security, worth(world, security), None, world.account())
    world.show(episode, world.happen(activity.transfer(world.books, world.moment(timing), *arrival)), timing)


def adjust_basis(world):
    """A wash sale or a corrected basis: cost moves, and nothing is listed."""
    if (security := world.pick(long_only=True)) and world.average_cost(security):
        account = world.random.choice(world.books.holders(security))
        moved = cents(world.average_cost(security) * world.quantity(security) * world.between(0.06, 0.15))
        episode = world.begin("basis", security, event="cost_changed")
        world.show(episode, world.happen([Entry(account, world.now, "", security, cost=moved)]), "never")


def _deliverable(world, option):
    """The shares that each holder would receive or give up, unless that would need a short or an adjusted contract."""
    underlying = world.underlyings[option]
    altered = any(underlying.symbol in one.symbols and (one.scale != 1 or one.former) for one in world.episodes)
    per_contract = 100 if option.symbol[12] == "C" else -100
    shares = {one: world.books.holding(one, option).quantity * per_contract for one in world.books.holders(option)}
    is_covered = all(world.books.holding(one, underlying).quantity + moved > 0 for one, moved in shares.items())
    is_possible = is_covered and not altered and world.is_free(underlying.symbol) and world.quantity(underlying) >= 0
    return shares if is_possible else {}


def _end_option(world, option, at, timing):
    underlying, shares = world.underlyings[option], _deliverable(world, option)
    if shares and world.random.random() < 0.8:
        episode = world.begin("assignment", option, event="assigned", also=(underlying.symbol,))
        cause = "Exercise" if world.quantity(option) > 0 else "Assignment"
    else:
        episode, cause, shares = world.begin("expiry", option, event="expired"), "Expiration", {}
    entries = activity.option_removal(world.books, at, option, cause)
    for account, quantity in shares.items():
        entries += activity.fill(world.books, at, account, underlying, quantity, Decimal(option.symbol[13:]) / 1000)
    world.show(episode, world.happen(entries), timing)


def fall_due(world):
    for security in world.held():
        closes = security.maturity and datetime.combine(security.maturity, time(21), UTC)
        if closes and closes + timedelta(hours=1) <= world.now and world.is_free(security.symbol):
            timing, at = world.timing(), world.moment("late")
            if security.asset_type == "OPTION":
                _end_option(world, security, at, timing)
            else:
                episode = world.begin("maturity", security, event="matured")
                world.show(episode, world.happen(activity.maturity(world.books, at, security)), timing)
