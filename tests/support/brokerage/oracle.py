"""Judges reported changes against a history's truth, at the default thresholds."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from shared.portfolio.changes import TRADES, ChangeKind
from tests.support.brokerage.books import ZERO

QUANTITY, COST, WEIGHT = Decimal("0.05"), Decimal("0.02"), Decimal("0.01")
# Within a tenth of a threshold either answer stands: prices move between a fill and the sync that measures it.
OVER, UNDER = Decimal("1.1"), Decimal("0.9")
ROUNDING = Decimal("0.001")


@dataclass(frozen=True)
class Mistake:
    kind: str  # false, missed, twice or wrong
    detail: str


@dataclass
class Drift:
    """Small trades since the last opinion, which count toward the next."""

    net: Decimal = ZERO
    gross: Decimal = ZERO
    cost: Decimal = ZERO
    base: Decimal | None = None  # the position when they began
    certain: bool = True  # False once a merger or an opinion on cost leaves open whether they still count

    def scaled(self, scale):
        return Drift(self.net * scale, self.gross * scale, self.cost, self.base and self.base * scale, self.certain)


def _sizes(episode):
    bought = sum(fill.quantity for fill in episode.fills if fill.quantity > 0)
    sold = -sum(fill.quantity for fill in episode.fills if fill.quantity < 0)
    return max(bought, sold) * episode.fill_scale, (bought + sold) * episode.fill_scale


def _verdicts(episode, drift):
    """Whether the episode must get an opinion, and whether it may."""
    if not episode.before or not episode.after:
        return True, True
    larger_side, gross = _sizes(episode)
    bases = [abs(episode.after - drift.net), abs(drift.base)]
    least_moved = abs(drift.net) if drift.certain else larger_side - (drift.gross - gross)
    moved = least_moved if episode.net else larger_side
    worth, most_worth = larger_side * episode.unit_value, drift.gross * episode.unit_value
    # Nothing is a share of a portfolio whose debt exceeds its holdings.
    must = moved > max(bases) * QUANTITY * OVER or (
        min(episode.totals) > 0 and worth > max(episode.totals) * WEIGHT * OVER
    )
    may = drift.gross > min(bases) * QUANTITY * UNDER or most_worth > min(episode.totals) * WEIGHT * UNDER
    return must, must or may or drift.cost > COST * UNDER


def _kind(before, after):
    if before == after:
        return ChangeKind.ROUND_TRIP
    if not before or not after:
        return ChangeKind.CLOSED if before else ChangeKind.OPENED
    if before * after < 0:
        return ChangeKind.REVERSED
    return ChangeKind.INCREASED if abs(after) > abs(before) else ChangeKind.REDUCED


def _check_legs(episode, change):
    """For an opinion that covers this episode's fills and no others."""
    sides = defaultdict(list)
    for fill in episode.fills:
        sides[fill.account[-3:], fill.quantity > 0].append(fill)
    legs = {(leg.account[-3:], leg.quantity > 0): leg for leg in change.legs}
    if episode.plain and legs.keys() != sides.keys():
        yield "wrong", "its legs are not the accounts and sides traded"
    for side, leg in legs.items():
        if (fills := sides.get(side)) is None:
            yield "false", "a leg that nobody traded"
        elif leg.fill_price is None:
            if episode.plain:
                yield "wrong", "no fill price, though the transactions were there"
        elif not episode.listed:
            yield "wrong", "a fill price with no transaction behind it"
        elif episode.fill_scale == 1:
            prices = [fill.price for fill in fills]
            mean = sum(fill.price * fill.quantity for fill in fills) / sum(fill.quantity for fill in fills)
            low, high = (mean, mean) if episode.plain else (min(prices), max(prices))
            if not low - 10 * ROUNDING <= leg.fill_price <= high + 10 * ROUNDING:
                yield "wrong", f"fill price {leg.fill_price}, not {mean:.4f}"


def _check_opinions(episode, flagged, drift):
    moved = sum(change.quantity_after - change.quantity_before for change in flagged)
    is_alone = drift.certain and drift.gross == _sizes(episode)[1]
    # A purchase made before a split may be told in the shares of either side of it.
    sizes = (drift.net, drift.net / episode.fill_scale)
    # The fraction that a reverse split pays in cash belongs to the old shares as much as to the new.
    tolerance = 1 if episode.fill_scale < 1 else ROUNDING
    if drift.certain and all(abs(moved - size) > tolerance for size in sizes):
        yield "wrong", f"reported {moved} traded, not {drift.net}"
    if is_alone and len(flagged) == 1:
        if flagged[0].kind is not (kind := _kind(episode.after - drift.net, episode.after)):
            yield "wrong", f"called {flagged[0].kind}, not {kind}"
        yield from _check_legs(episode, flagged[0])


def _check_trade(episode, changes, drift):
    trades = [change for change in changes if change.kind in TRADES]
    flagged = [change for change in changes if change.flagged]
    must, may = _verdicts(episode, drift)
    # A fault in one of two accounts can put a sale and its purchase in different syncs.
    most = max(episode.orders, 1 if episode.plain else len({fill.account for fill in episode.fills}))
    # Until its transactions come, a round trip shows only as a cost that moved.
    is_hidden = not episode.net and not episode.plain
    opinions = [change for change in flagged if change.kind in TRADES]
    if len(flagged) > most or (len(trades) > most and episode.net):
        yield "twice", "reported more than once"
    elif len(opinions) < len(flagged):
        if not is_hidden:
            yield "wrong", "its opinion does not call it a trade"
    elif not trades or (must and not flagged):
        yield "missed", "no opinion" if trades else "not reported"
    elif flagged and not may:
        yield "false", "an opinion on a trade under every threshold"
    elif flagged:
        yield from _check_opinions(episode, flagged, drift)


def _check_event(episode, changes):
    recorded = [change for change in changes if change.kind == episode.event and change.symbol == episode.symbol]
    if episode.event == "cost_changed":
        if (opinions := sum(change.flagged for change in recorded)) != 1:
            yield "twice" if opinions else "missed", f"{opinions} opinions on a cost that moved alone"
    elif episode.plain and episode.event and not recorded:
        yield "wrong", f"not recorded as {episode.event}"
    ratios = [change.split_ratio for change in recorded if change.split_ratio and episode.event == "split"]
    if len(ratios) > 1:
        yield "twice", "one split rescales twice"
    elif ratios and abs(ratios[0] / episode.scale - 1) > 10 * ROUNDING:
        yield "wrong", f"split ratio {ratios[0]}, not {episode.scale}"


def _check(episode, changes, drifts):
    if episode.former:
        inherited = drifts.pop(episode.former, Drift()).scaled(episode.scale)
        own = drifts.get(episode.symbol, Drift())
        both = Drift(ZERO, inherited.gross + own.gross, inherited.cost + own.cost, own.base or inherited.base, False)
        drifts[episode.symbol] = both if episode.event == "merger" and both.gross else inherited
    elif episode.symbol in drifts:
        drifts[episode.symbol] = drifts[episode.symbol].scaled(episode.scale)
    drift = drifts.setdefault(episode.symbol, Drift())
    yield from _check_event(episode, changes)
    if episode.fills:
        drift.base = drift.base or episode.after - episode.net
        drift.net += episode.net
        drift.gross += _sizes(episode)[1]
        drift.cost += episode.cost_move
        yield from _check_trade(episode, changes, drift)
        if any(change.flagged for change in changes):
            del drifts[episode.symbol]
        return
    if episode.event == "cost_changed" and drift.gross:
        drift.certain = False
    if any(change.kind in TRADES or (change.flagged and episode.event != "cost_changed") for change in changes):
        yield "false", "a trade or an opinion, and nobody traded"


def _told(reports):
    return [
        f"sync {sync}: {c.symbol} {c.kind} {c.quantity_before} -> {c.quantity_after}{' flagged' * c.flagged}"
        for sync, c in reports
    ]


def mistakes(history, changes_by_sync):
    unclaimed = [(sync, change) for sync, changes in enumerate(changes_by_sync) for change in changes]
    found, drifts = [], {}
    for episode in history.episodes:
        symbols = episode.symbols
        own = [(sync, c) for sync, c in unclaimed if episode.first <= sync <= episode.last and c.symbol in symbols]
        unclaimed = [report for report in unclaimed if report not in own]
        for kind, detail in _check(episode, [change for _, change in own], drifts):
            where = f"{episode.name} of {episode.symbol} in syncs {episode.first}-{episode.last}"
            found.append(Mistake(kind, f"{where}: {detail}. Reported: {_told(own)}"))
    stray = [(sync, change) for sync, change in unclaimed if change.flagged or change.kind in TRADES]
    return found + [Mistake("false", f"nothing was happening at {line}") for line in _told(stray)]
