"""One account's positions against its transactions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from decimal import Decimal

from shared.portfolio.journal import MAX_DAYS_APART, Entry
from shared.portfolio.positions import DEBT, Account, AssetClass, Instrument, Position
from shared.portfolio.reading import Activity, Source
from shared.portfolio.reconciler import splits
from shared.portfolio.reconciler.matching import Open, Settlement, part_of, summing_to, total
from shared.portfolio.reconciler.shift import ZERO, Shift, near, not_held, same
from shared.portfolio.reconciler.state import Book, Guess, Move, Notes
from shared.portfolio.totals import known_sum

_CONVERSIONS = (Activity.SPLIT, Activity.RENAME, Activity.MERGER)


@dataclass
class Explained:
    book: Book  # as it was before the reading
    seen: Account
    shifts: list[Shift] = field(default_factory=list)  # only positions with something to explain
    held_back: list[Shift] = field(default_factory=list)
    waiting: list[Entry] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    settlements: list[Settlement] = field(default_factory=list)

    def hold_back(self, shifts: Sequence[Shift]) -> None:
        symbols = {shift.symbol for shift in shifts}
        self.shifts = [shift for shift in self.shifts if shift.symbol not in symbols]
        self.held_back += shifts

    @property
    def announced(self) -> list[Move]:
        """What the waiting transactions will do."""
        told = ((entry, entry.transaction.instrument) for entry in self.waiting)
        return [as_move(entry, self.seen.key, instrument) for entry, instrument in told if instrument]


def is_news(entry: Entry, notes: Notes) -> bool:
    return entry.transaction.at >= notes.news_from.replace(microsecond=0)


def _may_be_news(entry: Entry, notes: Notes) -> bool:
    """Dated before we began to watch, yet new to a list we had read, or too near to tell from an export's date."""
    if entry.source is Source.API:
        return notes.read_through is not None and not notes.total_is_live
    days = 0.5 if entry.transaction.activity is Activity.TRADE else MAX_DAYS_APART
    return entry.transaction.at >= notes.news_from - timedelta(days=days)


def as_move(entry: Entry, account: str, instrument: Instrument) -> Move:
    told = entry.transaction
    return Move(account, instrument, told.activity, told.quantity, told.at, told.price)


def _under_our_symbols(entries: Sequence[Entry], book: Book, held: dict[str, Position]) -> dict[str, list[Entry]]:
    """The old leg of a corporate action names a CUSIP: it belongs to the position that gave up that many shares."""
    before = {position.symbol: position for position in book.account.positions}
    known = before.keys() | held.keys() | {guess.move.symbol for guess in book.notes.guesses}
    givers = {
        round(-position.quantity, 3): symbol
        for symbol, position in before.items()
        if symbol not in held or held[symbol].quantity != position.quantity
    }
    guessed = (guess.move for guess in book.notes.guesses if guess.move.symbol not in held)
    givers = {round(move.quantity, 3): move.symbol for move in guessed} | givers
    new_legs = defaultdict(list)
    for entry in entries:
        if entry.transaction.activity is Activity.SPLIT and entry.symbol in before:
            new_legs[entry.transaction.at].append(entry.symbol)
    by_symbol = defaultdict(list)
    for entry in entries:
        told, symbol = entry.transaction, entry.symbol or ""
        if symbol not in known and told.activity in _CONVERSIONS:
            siblings = new_legs[told.at] if told.activity is Activity.SPLIT else []
            symbol = (siblings[0] if len(siblings) == 1 else givers.get(round(told.quantity, 3))) or symbol
        by_symbol[symbol].append(entry)
    return by_symbol


def _cost_denies(shift: Shift, entries: Sequence[Entry]) -> bool:
    """A purchase from before we began to watch may be of the same size as a new one, but hardly at the same price."""
    are_fills = all(each.source is Source.API and each.transaction.activity is Activity.TRADE for each in entries)
    paid = known_sum(entry.transaction.amount for entry in entries)
    return bool(are_fills and shift.grew and shift.cost_change and paid and not near(shift.cost_change, -paid, "0.002"))


def _shown_by(shift: Shift, entries: Sequence[Entry], notes: Notes) -> list[Entry]:
    """The transactions that the position now shows. Adds the split that makes them add up, if one does."""
    news = [entry for entry in entries if is_news(entry, notes)]
    if not shift.unexplained:
        return summing_to(ZERO, news)
    if exact := summing_to(shift.delta, news):
        return exact
    split = [entry for entry in news if entry.transaction.activity is Activity.SPLIT]
    rest = [entry for entry in news if entry.transaction.activity is not Activity.SPLIT]
    if splits.guess_split(shift):
        return summing_to(ZERO, rest)
    exact = summing_to(shift.delta, [each for each in entries if is_news(each, notes) or _may_be_news(each, notes)])
    if exact and not _cost_denies(shift, exact):
        return exact
    if split and splits.price_follows(shift, total(split)):
        return split + part_of(shift.delta - total(split), rest)
    if total(rest) and splits.guess_split(shift, total(rest)):
        return rest
    return part_of(shift.delta, rest)


def _in_these_units(before: Position, after: Position) -> Position:
    """Sources count bonds in dollars or in thousands. A thousandfold change that keeps the value is only that."""
    thousandfold = before.quantity in (after.quantity * 1000, after.quantity / 1000)
    if thousandfold and after.instrument.asset_class in DEBT and near(after.market_value, before.market_value, "0.5"):
        return replace(before, quantity=after.quantity)
    return before


def _by_symbol(guesses: Iterable[Guess]) -> dict[str, list[Guess]]:
    grouped = defaultdict(list)
    for guess in guesses:
        grouped[guess.move.symbol].append(guess)
    return grouped


def _differs(before: Position | None, after: Position | None) -> bool:
    if before is None or after is None:
        return True
    if before.quantity == after.quantity and before.cost_basis == after.cost_basis:
        return False
    cost_change = abs((after.cost_basis or ZERO) - (before.cost_basis or ZERO))
    return not same(before.quantity, after.quantity) or cost_change > Decimal("0.01")


def _shift(seen: Account, before: Position | None, after: Position | None, instrument: Instrument) -> Shift:
    after = after or not_held(instrument)
    return Shift(seen.key, _in_these_units(before, after) if before else not_held(instrument), after, seen.as_of)


def explain(book: Book, seen: Account, *, positions_were_read: bool = True) -> Explained:
    result = Explained(book, seen)
    before, after = ({held.symbol: held for held in account.positions} for account in (book.account, seen))
    entries, guesses = _under_our_symbols(book.notes.waiting, book, after), _by_symbol(book.notes.guesses)
    moved = {symbol for symbol in before.keys() | after.keys() if _differs(before.get(symbol), after.get(symbol))}
    result.guesses = [
        guess for guess in book.notes.guesses if not (guess.move.symbol in moved or guess.move.symbol in entries)
    ]
    for symbol in sorted(moved | entries.keys()):
        held = after.get(symbol) or before.get(symbol)
        unsettled = Open(entries.get(symbol, ()), guesses.get(symbol, ()), book.notes.news_from)
        instrument = held.instrument if held else _named_by(unsettled)
        if any(each and each.instrument.asset_class is AssetClass.CASH for each in (held, before.get(symbol))):
            continue
        shift = _shift(seen, before.get(symbol), after.get(symbol), instrument)
        unsettled.settle_late(by_date=True)
        if positions_were_read:
            shown = _shown_by(shift, [each for each in unsettled.entries if _is_due(each, seen)], book.notes)
            unsettled.take(shown)
            shift.moves += [as_move(entry, seen.key, instrument) for entry in shown]
            shift.entries = shown
            result.shifts.append(shift)
        unsettled.settle_late(by_date=False)
        unsettled.settle_in_part()
        result.waiting += [entry for entry in unsettled.entries if _keeps(entry, book.notes, positions_were_read)]
        result.guesses += unsettled.guesses
        result.settlements += unsettled.settlements
    return result


def _named_by(unsettled: Open) -> Instrument:
    told = [guess.move.instrument for guess in unsettled.guesses]
    return next(filter(None, [*told, *(entry.transaction.instrument for entry in unsettled.entries)]))


def _is_due(entry: Entry, seen: Account) -> bool:
    """A transactions file may run later than the positions file that follows it."""
    return entry.source is Source.API or entry.earliest <= seen.as_of


def _keeps(entry: Entry, notes: Notes, positions_were_read: bool) -> bool:
    return is_news(entry, notes) or (not positions_were_read and _may_be_news(entry, notes))
