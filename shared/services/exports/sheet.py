"""A file as rows of cells, and cells by the name of their column."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from shared.errors import BadInput

MAX_MEGABYTES = 20
EXPORT_AGAIN = "Export the file again and use it as downloaded."

_SEPARATORS = ",;\t|"
_OPENING_CHARACTERS = 20_000  # room for any titles and the header
_OTHER_FORMATS = {b"PK\x03\x04": "a spreadsheet or a zip", b"\xd0\xcf\x11\xe0": "a spreadsheet", b"%PDF": "a PDF"}


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        """A title's own comma splits it in two once its quotes are gone."""
        return ", ".join(filter(None, map(tidy, self.cells)))


@dataclass(slots=True)
class Record:
    place: str  # "Line 12", for messages
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refusal(self, column: str, problem: str) -> BadInput:
        return BadInput(f"{self.place}: the {column} {self[column][:40]!r} {problem}")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """One command may read two files, so a refusal says which."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path.name}: {error}") from None


def read_text(path: Path) -> str:
    limit = MAX_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{error.strerror}. Check the path and its permissions.") from None
    if len(content) > limit:
        raise BadInput(f"The file is over {MAX_MEGABYTES} MB. Export one account, or fewer dates, at a time.")
    if kind := _OTHER_FORMATS.get(content[:4]):
        raise BadInput(f"This is {kind}, not a CSV file. Use the file that Schwab exports, or save it as CSV UTF-8.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("The file is not UTF-8 text. Save it as CSV UTF-8, or export it again.") from None
    if not text or text.isspace():
        raise BadInput(f"The file is empty. {EXPORT_AGAIN}")
    return text


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable() and "  " not in cell:
        return cell.strip()
    words = unicodedata.normalize("NFKC", cell).split()
    return "".join(filter(str.isprintable, " ".join(words)))


@lru_cache(maxsize=1024)
def keyword(cell: str) -> str:
    """A header or an action without its case, spacing and punctuation: `Qty (Quantity)` is `qtyquantity`."""
    return re.sub(r"[^a-z0-9%$]", "", tidy(cell).lower())


def opening(text: str) -> str:
    return text[:_OPENING_CHARACTERS]


def separator_of(text: str) -> str:
    """The one that stands beside the Symbol column's name."""
    lines = opening(text).splitlines()
    for line in (line for line in lines if "symbol" in keyword(line)):
        for separator in _SEPARATORS:
            if separator in line and "symbol" in map(keyword, line.split(separator)):
                return separator
    return ","


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Every row that holds something."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise BadInput(
            f"Line {reader.line_num} is cut off or its quotes are broken ({error}). {EXPORT_AGAIN}"
        ) from None


class Header:
    """Users choose the columns and their order, so they are found by name."""

    def __init__(self, row: Row, spellings: Mapping[str, str]) -> None:
        names = [keyword(cell) for cell in row.cells]
        self.ends_in_a_separator = not row.cells[-1]
        self._width = max(index for index, cell in enumerate(row.cells) if cell.strip()) + 1
        self.columns: dict[str, int] = {}
        for index, name in enumerate(names):
            if (column := spellings.get(name)) and self.columns.setdefault(column, index) != index:
                raise BadInput(f"Line {row.line} names the {column} column twice. Remove one of them.")

    def cell(self, row: Row, column: str) -> str:
        """From a row that may be shorter than the header."""
        index = self.columns[column]
        return tidy(row.cells[index]) if index < len(row.cells) else ""

    def padded(self, row: Row) -> Row:
        """A short row without its last cell, which may be cut in two."""
        missing = self._width - len(row.cells)
        return Row(row.line, row.cells[:-1] + [""] * (missing + 1)) if missing > 0 else row

    def record(self, row: Row) -> Record:
        cells = row.cells
        if len(cells) < self._width:
            raise BadInput(
                f"Line {row.line} is cut off, or is not part of the table: it has {len(cells)} of "
                f"{self._width} columns. {EXPORT_AGAIN}"
            )
        if "".join(cells[self._width :]).strip():
            raise BadInput(
                f"Line {row.line} has more cells than the header has columns. "
                "Put quotes around any value that holds a comma."
            )
        return Record(f"Line {row.line}", {column: tidy(cells[index]) for column, index in self.columns.items()})
