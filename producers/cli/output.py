"""How commands print. Labels in the terminal are English; messages are in the user's language."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from datetime import date
from decimal import Decimal

# Text from users, models and the broker must not drive the terminal.
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
UNKNOWN = "?"


def show(text: str, *, aside: bool = False) -> None:
    print(_CONTROL_CHARACTERS.sub("", text), file=sys.stderr if aside else sys.stdout)


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, date):
        return value.isoformat()
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def show_json(document: object) -> None:
    print(json.dumps(document, default=_plain, ensure_ascii=False))


def table(headers: Sequence[str], rows: Sequence[Sequence[str]], *, right: Sequence[int] = ()) -> str:
    """Aligned columns of ready-made text. `right` lists the columns that hold numbers."""
    lines = [headers, *([" ".join(cell.splitlines()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pattern = "  ".join(f"{{:{'>' if index in right else '<'}{width}}}" for index, width in enumerate(widths))
    return "\n".join(pattern.format(*line).rstrip() for line in lines)


@contextmanager
def progress(label: str) -> Iterator[Callable[[str], object]]:
    """A spinner on standard error, where that is a terminal. Call the result to change its label."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console

    with Console(stderr=True).status(label) as status:
        yield status.update


def acknowledge(*, as_json: bool) -> None:
    if as_json:
        show_json({"queued": True})
    else:
        show("The answer goes straight to the chat. There is nothing to add.")
