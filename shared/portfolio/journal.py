"""Transactions seen so far: which are new, which were taken back, and which two sources both report."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import combinations

from shared.market.hours import market_day
from shared.portfolio.positions import SUFFIX_LENGTH
from shared.portfolio.reading import Activity, Source, Transaction

MAX_DAYS_APART = 4  # one source dates a Friday's event on the Monday, or after a holiday
# Schwab returns some rows by a date other than the one they show, so a window's edge proves nothing.
WINDOW_EDGE = timedelta(days=1)


@dataclass(frozen=True)
class Entry:
    source: Source
    transaction: Transaction

    @property
    def identity(self) -> tuple[Source, str | None, str]:
        return self.source, self.suffix, self.transaction.key

    @property
    def suffix(self) -> str | None:
        return self.transaction.account and self.transaction.account[-SUFFIX_LENGTH:]

    @property
    def symbol(self) -> str | None:
        return self.transaction.instrument.symbol if self.transaction.instrument else None

    @property
    def earliest(self) -> datetime:
        """An export's noon stands for any time that day."""
        return self.transaction.at - timedelta(hours=12 if self.source is Source.EXPORT else 0)


def unseen(known: Iterable[Entry], listed: Iterable[Entry]) -> list[Entry]:
    seen = {entry.identity for entry in known}
    return list({entry.identity: entry for entry in listed if entry.identity not in seen}.values())


def absent(known: Iterable[Entry], listed: Iterable[Entry], read_since: Mapping[str, datetime]) -> list[Entry]:
    """What the API showed before and would have shown again, had it not been taken back."""
    shown = {entry.identity for entry in listed}
    return [
        entry
        for entry in known
        if entry.source is Source.API
        and (since := read_since.get(entry.transaction.account or "")) is not None
        and entry.transaction.at > since + WINDOW_EDGE
        and entry.identity not in shown
    ]


def _rank(entry: Entry) -> int:
    """Lower is better informed: the API has times, and some exports do not even name the account."""
    return 0 if entry.source is Source.API else 1 if entry.suffix else 2


def _size(entry: Entry) -> Decimal:
    return entry.transaction.quantity or entry.transaction.amount or Decimal(0)


Bundles = dict[Hashable, list[list[Entry]]]


def _singly(entries: Iterable[Entry]) -> Iterable[list[Entry]]:
    return ([entry] for entry in entries)


def _by_day(entries: Iterable[Entry]) -> Iterable[list[Entry]]:
    """One source may list an order's fills apart, and the other as one row."""
    days = defaultdict(list)
    for entry in entries:
        is_cash = entry.transaction.activity is Activity.CASH
        days[entry.suffix, entry.symbol, market_day(entry.transaction.at), is_cash, _size(entry) > 0].append(entry)
    return days.values()


def _signature(bundle: list[Entry], *, with_account: bool, days_off: int = 0) -> Hashable:
    first = bundle[0]
    day = market_day(first.transaction.at) + timedelta(days=days_off)
    size = round(sum(map(_size, bundle), Decimal(0)), 3)
    return with_account and first.suffix, first.symbol, first.transaction.activity is Activity.CASH, size, day


def _may_be_dated_apart(one: Entry, other: Entry) -> bool:
    """Two purchases of one size in one week are two purchases, unless they were at one price too."""
    prices = one.transaction.price, other.transaction.price
    if one.transaction.activity is not Activity.TRADE or prices[0] is None or prices[1] is None:
        return True
    return abs(prices[0] - prices[1]) < Decimal("0.01")


def _pairs(better: Sequence[Entry], worse: Sequence[Entry]) -> Iterator[tuple[list[Entry], list[Entry]]]:
    with_account, paired = bool(worse[0].suffix), set[int]()
    apart = [sign * days for days in range(1, MAX_DAYS_APART + 1) for sign in (1, -1)]
    passes: list[tuple[Callable[[Iterable[Entry]], Iterable[list[Entry]]], list[int]]]
    passes = [(_singly, [0]), (_by_day, [0]), (_singly, apart)]
    for bundled, offsets in passes:
        offered: Bundles = defaultdict(list)
        for bundle in bundled(entry for entry in better if id(entry) not in paired):
            offered[_signature(bundle, with_account=with_account)].append(bundle)
        for bundle in bundled([entry for entry in worse if id(entry) not in paired]):
            for days_off in offsets:
                alike = offered.get(_signature(bundle, with_account=with_account, days_off=days_off))
                if alike and (not days_off or _may_be_dated_apart(alike[-1][0], bundle[0])):
                    paired.update(map(id, [*alike[-1], *bundle]))
                    yield alike.pop(), bundle
                    break


def _twins(entries: Iterable[Entry]) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """Each pair is one real event as two sources tell it, the better informed first."""
    ranks = defaultdict(list)
    for entry in entries:
        ranks[_rank(entry)].append(entry)
    for better, worse in combinations(sorted(ranks), 2):
        yield from _pairs(ranks[better], ranks[worse])


def once(entries: Sequence[Entry]) -> list[Entry]:
    """Each real event once. Identical rows from one source are separate events."""
    repeats = {id(entry) for _, worse in _twins(entries) for entry in worse}
    return [entry for entry in entries if id(entry) not in repeats]


def untold(known: Sequence[Entry], fresh: Sequence[Entry]) -> list[Entry]:
    """The fresh entries that no other source has told us already."""
    if not fresh:
        return []
    told = {id(entry) for pair in _twins([*known, *fresh]) for side in pair for entry in side}
    return [entry for entry in fresh if id(entry) not in told]
