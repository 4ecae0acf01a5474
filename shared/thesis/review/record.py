"""What the broker has told us about one holding, under all its names."""

from dataclasses import dataclass
from datetime import datetime

from shared.portfolio.changes import Change
from shared.portfolio.positions import Position
from shared.portfolio.reading import Transaction
from shared.thesis.holdings import Holding


@dataclass(frozen=True)
class Record:
    as_of: datetime  # when the portfolio was last read
    position: Position | None = None
    holding: Holding | None = None
    # Oldest first, and of every episode of the symbol:
    transactions: tuple[Transaction, ...] = ()
    changes: tuple[Change, ...] = ()
