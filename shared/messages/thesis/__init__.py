"""The ledger's wording."""

from shared.messages.thesis.pages import entry_line, outcome_word
from shared.messages.thesis.questions import asking_lines
from shared.messages.thesis.receipts import describe_write

__all__ = ["asking_lines", "describe_write", "entry_line", "outcome_word"]
