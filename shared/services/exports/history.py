"""The rows of a Transactions export, from either of its two formats."""

import json
import re
from collections.abc import Iterator
from typing import Any

from shared.errors import BadInput
from shared.services.exports.accounts import account_named
from shared.services.exports.sheet import EXPORT_AGAIN, Header, Record, keyword, rows_of, tidy

_REQUIRED = ("date", "action", "symbol", "quantity", "amount")
_COLUMNS = {column: column for column in (*_REQUIRED, "description", "price")} | {"qty": "quantity"}
_TITLE = re.compile(r"transactions for account (.{1,200}?)(?: as of |$)", re.IGNORECASE)
_TOTAL_ROWS = {"transactions total", "total", "totals", "grand total"}

Entry = tuple[str | None, Record]  # with the account that the title above it names


def _require_columns(found: dict[str, Any], place: str) -> None:
    if missing := [column for column in _REQUIRED if column not in found]:
        raise BadInput(f"{place} has no {missing[0]} column. {EXPORT_AGAIN}")


def csv_entries(text: str, separator: str) -> Iterator[Entry]:
    account = header = None
    for row in rows_of(text, separator):
        labels = {cell.strip().lower() for cell in row.cells}
        if len(labels) <= 2 and (title := _TITLE.match(row.text)):
            account = name.key if (name := account_named(title[1])) else None
        elif len(labels.intersection(_REQUIRED)) >= 3:
            header = Header(row, _COLUMNS)
            _require_columns(header.columns, f"The header on line {row.line}")
        elif header and (labels.isdisjoint(_TOTAL_ROWS) or header.cell(row, "action")):
            yield account, header.record(row)
    if header is None:
        raise BadInput(
            f"This is not a Transactions export from Schwab: no header names Date, Action and Symbol. {EXPORT_AGAIN}"
        )


def _listed(text: str) -> list[Any]:
    try:
        document = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The JSON is cut off or damaged ({error}). {EXPORT_AGAIN}") from None
    fields = {keyword(name): value for name, value in document.items()} if isinstance(document, dict) else {}
    if not isinstance(listed := fields.get("brokeragetransactions"), list):
        raise BadInput(
            f"This is not a Transactions export from Schwab: it has no BrokerageTransactions list. {EXPORT_AGAIN}"
        )
    return listed


def json_entries(text: str) -> Iterator[Entry]:
    for number, item in enumerate(_listed(text), start=1):
        place = f"Transaction {number}"
        fields = item.items() if isinstance(item, dict) else ()
        cells = {
            column: "" if value is None else tidy(str(value))
            for name, value in fields
            if (column := _COLUMNS.get(keyword(name)))
        }
        _require_columns(cells, place)
        yield None, Record(place, cells)
