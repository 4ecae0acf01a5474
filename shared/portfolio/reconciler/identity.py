"""Which stored account a source means. Exports give three digits, or only a nickname."""

from collections import Counter
from collections.abc import Iterable, Sequence

from shared.portfolio.journal import Entry
from shared.portfolio.positions import SUFFIX_LENGTH, Account
from shared.portfolio.reading import Source
from shared.portfolio.reconciler.state import Book


def _digits_agree(book: Book, key: str) -> bool:
    known = max(book.key, book.notes.api_key or "", key=lambda digits: (digits.isdigit(), len(digits)))
    return key == book.key or (min(len(key), len(known)) >= SUFFIX_LENGTH and _ends_alike(key, known))


def _ends_alike(one: str, other: str) -> bool:
    return one.endswith(other) or other.endswith(one)


def _overlap(one: Account, other: Account) -> float:
    """The share of their holdings that two accounts have in common."""
    mine, theirs = ({held.symbol for held in account.positions} for account in (one, other))
    return len(mine & theirs) / max(len(mine), len(theirs), 1)


def _likeness(book: Book, seen: Account, source: Source) -> tuple[bool, bool, float] | None:
    """Higher is likelier. None where they cannot be one account."""
    if source is Source.API and book.notes.api_key:
        return (True, True, 2) if book.notes.api_key == seen.key else None
    same_name = seen.nickname is not None and seen.nickname == book.account.nickname
    if seen.key.isdigit() and (book.key.isdigit() or book.notes.api_key):
        return (True, same_name, _overlap(book.account, seen)) if _digits_agree(book, seen.key) else None
    overlap = _overlap(book.account, seen)
    both_masked = not (seen.key.isdigit() or book.key.isdigit())
    same_mask = seen.key == book.key and (book.notes.named_by_user or not seen.nickname)
    if same_name or same_mask or (overlap > 0.5 and not both_masked):
        return False, same_name, overlap
    return None


def recognise(books: Sequence[Book], accounts: Sequence[Account], source: Source) -> dict[str, str]:
    """Our key for each of a reading's accounts. One we do not know keeps its own, if that is free."""
    candidates = [
        (likeness, seen.key, book.key)
        for seen in accounts
        for book in books
        if (likeness := _likeness(book, seen, source))
    ]
    keys: dict[str, str] = {}
    for _, theirs, ours in sorted(candidates, reverse=True):
        if theirs not in keys and ours not in keys.values():
            keys[theirs] = ours
    taken = {book.key for book in books}
    for seen in accounts:
        if seen.key not in keys:
            keys[seen.key] = f"{len(taken)}-{seen.key}" if seen.key in taken else seen.key
            taken.add(keys[seen.key])
    return keys


def key_for(books: Sequence[Book], key: str) -> str:
    """For an account that a transaction names."""
    agreeing = [book.key for book in books if key == book.notes.api_key] or [
        book.key for book in books if _digits_agree(book, key)
    ]
    return agreeing[0] if len(agreeing) == 1 else key


def likeliest_owner(books: Sequence[Book], entries: Iterable[Entry]) -> str | None:
    """A transactions file that names no account is that of the one holding most of what it mentions."""
    symbols = {entry.symbol for entry in entries}
    held = Counter({book.key: sum(each.symbol in symbols for each in book.account.positions) for book in books})
    leaders = held.most_common(2)
    return leaders[0][0] if leaders and (len(leaders) == 1 or leaders[0][1] > leaders[1][1]) else None
