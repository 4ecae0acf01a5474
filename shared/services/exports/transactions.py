"""The Transactions export, as CSV or JSON."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time
from decimal import Decimal
from pathlib import Path

from shared.market.hours import NEW_YORK
from shared.portfolio.reading import Activity, Reading, Source, Transaction
from shared.services.exports import actions, sheet
from shared.services.exports.accounts import account_named
from shared.services.exports.dates import Dates
from shared.services.exports.history import Entry, csv_entries, json_entries
from shared.services.exports.kinds import Export, refuse_other_kinds
from shared.services.exports.numbers import Numbers
from shared.services.exports.securities import instrument_of
from shared.services.exports.sheet import EXPORT_AGAIN, keyword

_NUMBER_COLUMNS = ("quantity", "price", "amount")
_NOON = time(12, tzinfo=NEW_YORK)


def _account_in(file_name: str) -> str | None:
    """Schwab names the file like `Individual_XXX178_Transactions_20250309-115444.csv`."""
    label, *rest = re.split(r"[-_ ]transactions", file_name, flags=re.IGNORECASE)
    # With no mask, digits in a name that the user chose are more likely a date than an account.
    masked = rest and re.search(r"(?i)xxx|\.\.\.", label)
    return name.key if masked and (name := account_named(label)) else None


def _fingerprint(*values: object) -> str:
    """Of values, not of their spelling, and without the description, which Schwab rewrites over time."""
    spelled = (f"{value.normalize():f}" if isinstance(value, Decimal) else str(value) for value in values)
    return hashlib.sha256("|".join(spelled).encode()).hexdigest()[:20]


def _transactions(entries: Sequence[Entry], separator: str, named_account: str | None) -> Iterator[Transaction]:
    records = [record for _, record in entries]
    numbers = Numbers(records, _NUMBER_COLUMNS, separator=separator)
    dates = Dates(records, decimal_commas=numbers.mark == ",")
    repeats: Counter[tuple[str | None, str]] = Counter()
    for titled_account, record in entries:
        posted, effective = dates.read(record)
        action, instrument = keyword(record["action"]), instrument_of(record)
        size, price, amount = (numbers.read(record, column) for column in _NUMBER_COLUMNS)
        if not action or (actions.needs_shares(action) and not (size and instrument)):
            lacking = "symbol or no quantity" if action else "meaning"
            raise record.refusal("action", f"has no {lacking}. {EXPORT_AGAIN}")
        activity, quantity = actions.interpret(action, size if size and instrument else Decimal(), amount)
        if instrument and activity is Activity.TRANSFER:
            instrument = replace(instrument, name=None)  # a transfer's description can name the owner and a bank
        account = titled_account or named_account
        row = _fingerprint(posted, effective, action, instrument and instrument.symbol, quantity, price, amount)
        # An export holds whole days, so identical rows are counted alike in every file that has them.
        repeats[account, row] += 1
        at = datetime.combine(effective, _NOON).astimezone(UTC)
        yield Transaction(f"{row}-{repeats[account, row]}", account, at, activity, instrument, quantity, price, amount)


def read_transactions(path: Path) -> Reading:
    with sheet.naming(path):
        text = sheet.read_text(path)
        refuse_other_kinds(text, Export.TRANSACTIONS)
        if re.match(r"\s*[{\[]", text) or '"BrokerageTransactions"' in sheet.opening(text):
            separator, entries = ",", list(json_entries(text))
        else:
            separator = sheet.separator_of(text)
            entries = list(csv_entries(text, separator))
        found = list(_transactions(entries, separator, _account_in(path.name)))
    if found and found[0].at >= found[-1].at:
        found.reverse()  # Schwab lists the newest first, and only the file's order tells a day's rows apart
    return Reading(Source.EXPORT, transactions=tuple(sorted(found, key=lambda row: row.at)))
