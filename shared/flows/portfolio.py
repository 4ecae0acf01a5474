"""Records a reading of the broker, and says what the user should hear about it apart from opinions."""

from dataclasses import dataclass

from sqlalchemy import Connection

from shared import clock
from shared.errors import BadInput
from shared.messages import accounts as account_wording
from shared.messages import events
from shared.messages.message import Kind, Message
from shared.messages.portfolio import portfolio_text
from shared.messages.voice import Voice
from shared.portfolio.changes import Change
from shared.portfolio.journal import NEW_YORK
from shared.portfolio.positions import Portfolio, account_label
from shared.portfolio.reading import Reading, Source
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


def check_importable(db: Connection, reading: Reading) -> None:
    _refuse_older(books.load(db), reading)


def record(db: Connection, reading: Reading, prefs: Preferences) -> Outcome:
    """Stores accounts, positions and transactions. The changes are the caller's to store."""
    stored = books.load(db)
    _refuse_older(stored, reading)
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


def notices(db: Connection, outcome: Outcome, voice: Voice) -> list[Message]:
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
