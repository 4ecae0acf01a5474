"""Questions and confirmations. With `--yes`, or when the input has ended, nothing is asked."""

import difflib
import getpass
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from producers.cli import output


def _read(prompt: str, *, secret: bool = False) -> str | None:
    try:
        return (getpass.getpass if secret and sys.stdin.isatty() else input)(prompt).strip()
    except EOFError:
        output.show("")
        return None


@dataclass(frozen=True)
class Console:
    assume_yes: bool

    def ask(self, question: str, current: str | None, *, secret: bool = False) -> str | None:
        """The answer, or `current` for an empty one. None: there is nobody to ask."""
        if self.assume_yes:
            return None
        shown = f" [{'keep the saved one' if secret else current}]" if current else ""
        answer = _read(f"{question}{shown}: ", secret=secret)
        return None if answer is None else answer or current or ""

    def approves(self, title: str, before: Sequence[str], after: Sequence[str]) -> bool:
        output.show(f"\n{title}")
        for line in list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]:
            if not line.startswith("@@"):
                output.show(f"  {line[0]} {line[1:]}")
        answer = "y" if self.assume_yes else _read("Go ahead? [Y/n] ")
        approved = answer is not None and answer.lower() in ("", "y", "yes", "s", "si", "sí")
        if not approved:
            output.show("Left as it was. Run `pm-cli setup` again, or with --yes, to make this change.")
        return approved
