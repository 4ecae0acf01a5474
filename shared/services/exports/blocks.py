"""A Positions file as one block of rows per account, each checked for being whole."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from shared import clock
from shared.errors import BadInput
from shared.services.exports.accounts import AccountName, account_named
from shared.services.exports.dates import CLOCK_TOLERANCE, title_moment
from shared.services.exports.sheet import EXPORT_AGAIN, Header, Record, Row, keyword, tidy

_SPELLINGS = {
    "symbol": ("symbol",),
    "description": ("description", "name"),
    "quantity": ("quantity", "qty", "qtyquantity"),
    "price": ("price",),
    "market value": ("marketvalue", "mktval", "mktvalmarketvalue"),
    "cost basis": ("costbasis",),
    "cost per share": ("costshare",),
    "share of the account": ("%ofaccount", "%ofacct", "%ofacct%ofaccount"),
    "asset type": ("securitytype", "assettype"),
}
_COLUMNS = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_TITLE = re.compile(r"positions for (?:account )?(.{1,200}?) as of (.{1,80})", re.IGNORECASE)
_TITLE_CELLS = 3  # without its quotes, a title is split at its commas
_CASH_ROWS = {"cashcashinvestments", "cashmoneymarket", "futurescash"}
_TOTAL_ROWS = {"accounttotal", "positionstotal"}
# A sum that someone added below the table, and a figure that is neither a holding nor cash.
_IGNORED_ROWS = {"total", "totals", "grandtotal", "futurespositionsmarketvalue"}


@dataclass
class Block:
    line: int
    name: AccountName
    as_of: datetime
    one_of_many: bool
    header: Header | None = None
    holdings: list[Record] = field(default_factory=list)
    cash: list[Record] = field(default_factory=list)
    total: Record | None = None

    @property
    def is_closed(self) -> bool:
        return bool(self.cash or self.total)

    def begin_table(self, row: Row) -> None:
        if self.header is not None:
            raise BadInput(f"Line {row.line} begins another table, but no line names its account. {EXPORT_AGAIN}")
        self.header = Header(row, _COLUMNS)
        if "quantity" not in self.header.columns:
            raise BadInput(
                f"The header on line {row.line} has no quantity column. On Schwab's Positions page, add "
                "Quantity to the table's columns, then export again."
            )

    def add(self, row: Row, header: Header) -> None:
        label = keyword(header.cell(row, "symbol"))
        if label in _TOTAL_ROWS:
            self.total = header.record(header.padded(row))
        elif label not in _IGNORED_ROWS:
            (self.cash if label in _CASH_ROWS else self.holdings).append(header.record(row))


def _as_of(row: Row, text: str) -> datetime:
    if (moment := title_moment(text)) is None:
        raise BadInput(f"Line {row.line}: the title's date {text!r} is not a date. {EXPORT_AGAIN}")
    if moment > clock.now() + CLOCK_TOLERANCE:
        raise BadInput(
            f"Line {row.line}: the title's date {text!r} is in the future, and would make every later export "
            "look old. Correct it, or check this computer's clock."
        )
    return moment


def _account_line(row: Row, header: Header | None) -> AccountName | None:
    """It may have been split at a comma, or have a note beside it."""
    is_holding = header and header.cell(row, "symbol") and header.cell(row, "quantity")
    if is_holding or sum(map(bool, row.cells)) > _TITLE_CELLS:
        return None
    return account_named(row.text) or account_named(tidy(row.cells[0]))


def _split(rows: Iterable[Row]) -> list[Block]:
    blocks: list[Block] = []
    as_of = None
    for row in rows:
        block = blocks[-1] if blocks else None
        if sum(map(bool, row.cells)) <= _TITLE_CELLS and (title := _TITLE.match(row.text)):
            as_of = _as_of(row, title[2])
            if name := account_named(title[1]):
                blocks.append(Block(row.line, name, as_of, one_of_many=False))
        elif as_of and (name := _account_line(row, block.header if block else None)):
            blocks.append(Block(row.line, name, as_of, one_of_many=True))
        elif "symbol" in (cell.strip().lower() for cell in row.cells):
            if block is None:
                raise BadInput(
                    f"Nothing above the header on line {row.line} gives the account and the date, as in "
                    f"'Positions for account Individual ...123 as of 02:19 PM ET, 2026/05/11'. {EXPORT_AGAIN}"
                )
            block.begin_table(row)
        elif block and block.header:
            block.add(row, block.header)
    return blocks


def _is_cut_short(block: Block, *, others_are_closed: bool, alone: bool) -> bool:
    if block.is_closed:
        return False
    # Schwab's own files, known by the comma that ends each line, always close. A list that was typed may not.
    as_downloaded = block.header is not None and block.header.ends_in_a_separator and len(block.holdings) > 1
    return not block.holdings or as_downloaded or others_are_closed or (block.one_of_many and alone)


def blocks_of(rows: Iterable[Row]) -> list[Block]:
    if not (blocks := _split(rows)):
        raise BadInput(f"This is not a Positions export from Schwab: it has no title and no table. {EXPORT_AGAIN}")
    any_closed = any(block.is_closed for block in blocks)
    first_lines: dict[str, int] = {}
    for block in blocks:
        if _is_cut_short(block, others_are_closed=any_closed, alone=len(blocks) == 1):
            raise BadInput(
                f"The account that begins on line {block.line} is cut off: it has no cash row and no total row, "
                f"and whatever is missing would read as sold. {EXPORT_AGAIN}"
            )
        if (first := first_lines.setdefault(block.name.key, block.line)) != block.line:
            raise BadInput(
                f"The accounts on lines {first} and {block.line} end in the same three digits, which is all that "
                "tells accounts apart. Keep only one of them in the file."
            )
    return blocks
