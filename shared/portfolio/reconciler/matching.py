"""Old quantity plus transactions equals the broker's quantity: which transactions, for one position.

Only a position that moves is ever reported, and a transaction only says why it moved. That is why one which comes
early, late or twice cannot report anything again. A round trip, which moves nothing, is the one exception.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import combinations

from shared.portfolio.journal import Entry
from shared.portfolio.reading import Activity
from shared.portfolio.reconciler.shift import ZERO, net, same
from shared.portfolio.reconciler.state import Guess

LAG = timedelta(days=7)  # how far a transaction's date may be from the time its position moved
MAX_SEARCHED = 10  # every subset of this many is tried; of more, only runs from either end


def total(entries: Iterable[Entry]) -> Decimal:
    return sum((entry.transaction.quantity for entry in entries), ZERO)


def without(entries: Iterable[Entry], taken: Iterable[Entry]) -> list[Entry]:
    gone = set(map(id, taken))
    return [entry for entry in entries if id(entry) not in gone]


def _runs(entries: Sequence[Entry], quantity: Decimal) -> Iterator[Sequence[Entry]]:
    for ordered in (entries, entries[::-1]):
        left = total(ordered)
        for length in range(len(ordered), 0, -1):
            if same(left, quantity):
                yield ordered[:length]
            left -= ordered[length - 1].transaction.quantity


def summing_to(quantity: Decimal, entries: Sequence[Entry]) -> list[Entry]:
    """As many of the entries as add up to the quantity, the oldest by preference. Empty if none do."""
    if len(entries) > MAX_SEARCHED:
        return list(next(_runs(entries, quantity), ()))
    subsets = (subset for size in range(len(entries), 0, -1) for subset in combinations(entries, size))
    return list(next((subset for subset in subsets if same(total(subset), quantity)), ()))


def part_of(quantity: Decimal, entries: Iterable[Entry]) -> list[Entry]:
    """Where a transaction is missing: those that bring the position nearer, or leave a round number of shares."""
    taken = []
    for entry in entries:
        rest = quantity - entry.transaction.quantity
        is_nearer = rest * quantity > 0 and abs(rest) < abs(quantity)
        if is_nearer or (same(rest, rest.to_integral_value()) and not same(quantity, quantity.to_integral_value())):
            taken.append(entry)
            quantity = rest
    return taken


@dataclass(frozen=True)
class Settlement:
    guesses: list[Guess]
    entries: list[Entry]

    @property
    def guessed_a_trade(self) -> bool:
        return any(guess.move.activity is Activity.TRADE or guess.withdrawn for guess in self.guesses)


class Open:
    """A position's transactions that it has not shown, and its moves that no transaction has explained."""

    def __init__(self, entries: Iterable[Entry], guesses: Iterable[Guess], watched_since: datetime) -> None:
        self._watched_since = watched_since.replace(microsecond=0)
        self.entries = sorted(entries, key=lambda entry: entry.transaction.at)
        self.guesses = list(guesses)
        self.settlements: list[Settlement] = []

    def take(self, entries: Iterable[Entry]) -> None:
        self.entries = without(self.entries, entries)

    def settle_late(self, *, by_date: bool) -> None:
        """Pair earlier moves with the transactions that have come since, one by one and then all together."""
        for guess in list(self.guesses):
            self._settle([guess], by_date=by_date)
        if len(self.guesses) > 1:
            self._settle(self.guesses, by_date=by_date)

    def settle_in_part(self) -> None:
        """An order's fills can come in over several readings."""
        for index, guess in enumerate(self.guesses):
            if guess.move.activity is Activity.TRADE:
                fills = part_of(guess.move.quantity, self._candidates([guess], by_date=True))
                self.guesses[index] = replace(
                    guess, move=replace(guess.move, quantity=guess.move.quantity - total(fills))
                )
                self.take(fills)

    def _candidates(self, guesses: Sequence[Guess], *, by_date: bool) -> list[Entry]:
        start, end = guesses[0].since - LAG, guesses[-1].move.at + (timedelta() if by_date else LAG)
        in_range = [entry for entry in self.entries if start <= entry.transaction.at and entry.earliest <= end]
        if any(guess.move.activity is Activity.TRADE for guess in guesses):
            return in_range
        # A trade dated after an event that we guessed, or before we began to watch, is not the truth about it.
        return [
            entry
            for entry in in_range
            if entry.transaction.activity is not Activity.TRADE
            or (by_date and entry.transaction.at >= self._watched_since)
        ]

    def _settle(self, guesses: list[Guess], *, by_date: bool) -> None:
        candidates, quantity = self._candidates(guesses, by_date=by_date), net(guess.move for guess in guesses)
        in_time = [entry for entry in candidates if entry.transaction.at >= guesses[0].since]
        if found := summing_to(quantity, in_time) or summing_to(quantity, candidates):
            self.settlements.append(Settlement(guesses, found))
            self.guesses = [guess for guess in self.guesses if guess not in guesses]
            self.take(found)
