"""Records a reading of the broker, and says what the user should hear about it apart from opinions."""

from dataclasses import dataclass

from sqlalchemy import Connection

from shared import clock
from shared.errors import BadInput
from shared.market.hours import NEW_YORK
from shared.messages import accounts as account_wording
from shared.messages import events
from shared.messages.message import Kind, Message
from shared.messages.portfolio import portfolio_text
from shared.messages.voice import Voice
from shared.portfolio.changes import Change
from shared.portfolio.positions import Account, Portfolio, account_label
from shared.portfolio.reading import Reading, Source
from shared.portfolio.reconciler.identity import recognise
from shared.portfolio.reconciler.reconcile import outdated, reconcile
from shared.portfolio.reconciler.state import Book, Doubt, State
from shared.preferences import Preferences
from shared.store import books, changes, portfolio, transactions

_TITLE_TIME = "%Y-%m-%d %H:%M ET"


@dataclass(frozen=True)
class Outcome:
    changes: list[Change]
    baseline: bool
    new_accounts: list[str]
    doubts: list[Doubt]  # all that is being held back
    portfolio: Portfolio | None
    doubts_to_tell: list[Doubt]  # those that have only now lasted long enough
    corrected: list[Change]  # recorded earlier, and now under their right kind


def _refuse_older(stored: list[Book], reading: Reading) -> None:
    if reading.source is Source.EXPORT and (older := outdated(stored, reading)):
        seen, held = older[0]
        raise BadInput(
            f"This export is older than what is stored: it shows account {account_label(held)} as of "
            f"{seen.as_of.astimezone(NEW_YORK):{_TITLE_TIME}}, and the stored positions are from "
            f"{held.as_of.astimezone(NEW_YORK):{_TITLE_TIME}}. Nothing was changed. Export a new one from Schwab."
        )


def _is_closed(account: Account) -> bool:
    return account.cash is not None or account.total_value is not None


def _refuse_cut_short(stored: list[Book], reading: Reading) -> None:
    """On its own such a file could be a list that was typed. Beside the last one, it has lost its end."""
    if reading.source is not Source.EXPORT or len(reading.accounts) != 1 or _is_closed(seen := reading.accounts[0]):
        return
    key = recognise(stored, [seen], reading.source)[seen.key]
    last = next((book.account for book in stored if book.key == key and book.notes.source is Source.EXPORT), None)
    listed = {held.symbol for held in seen.positions}
    if last and _is_closed(last) and (gone := sum(held.symbol not in listed for held in last.positions)):
        raise BadInput(
            f"This export is cut short: it has no cash row and no total row, unlike the last one of account "
            f"{account_label(last)}, and {gone} of its positions would read as sold. Nothing was changed. "
            "Export a new one from Schwab or, if you typed it, add its 'Cash & Cash Investments' row."
        )


def _refuse_unusable(stored: list[Book], reading: Reading) -> None:
    _refuse_older(stored, reading)
    _refuse_cut_short(stored, reading)


def check_importable(db: Connection, reading: Reading) -> None:
    _refuse_unusable(books.load(db), reading)


def record(db: Connection, reading: Reading, prefs: Preferences) -> Outcome:
    """Stores accounts, positions and transactions. The changes are the caller's to store."""
    stored = books.load(db)
    _refuse_unusable(stored, reading)
    before = State(tuple(stored), books.load_memory(db), tuple(transactions.near(db, reading)))
    result = reconcile(before, reading, prefs, now=clock.now())
    books.save(db, result.state, before)
    transactions.remove(db, result.withdrawn)
    transactions.add(db, result.added)
    relabelled = [changes.relabel(db, correction) for correction in result.corrections]
    told = {book.key for book in stored if book.notes.doubt and book.notes.doubt.lasting}
    return Outcome(
        result.changes,
        result.baseline,
        result.new_accounts,
        result.doubts,
        result.state.portfolio,
        doubts_to_tell=[doubt for doubt in result.doubts if doubt.lasting and doubt.account not in told],
        corrected=[change for change in relabelled if change],
    )


def notices(outcome: Outcome, voice: Voice) -> list[Message]:
    accounts = {account.key: account for account in outcome.portfolio.accounts} if outcome.portfolio else {}
    lines = [account_wording.linked(outcome.new_accounts, voice)] if outcome.new_accounts else []
    lines += [
        account_wording.doubted(accounts[doubt.account], doubt.suspicion, voice) for doubt in outcome.doubts_to_tell
    ]
    about_accounts = [Message(Kind.NOTICE, line) for line in lines]
    commented_on = [change for change in outcome.corrected if change.flagged]
    return about_accounts + events.notices(outcome.changes, commented_on, voice)


def portfolio_message(db: Connection, voice: Voice) -> Message:
    return Message(Kind.ANSWER, portfolio_text(portfolio.load(db), voice))
