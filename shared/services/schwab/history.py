"""Reads a stretch of one account's transactions, within Schwab's limits."""

import logging
from datetime import datetime, timedelta

from shared.errors import SchwabUnavailable
from shared.services.schwab.api import Api
from shared.services.schwab.payloads import Row, readable

log = logging.getLogger(__name__)

ROW_CAP = 3000  # Schwab keeps the newest and does not say that it dropped the rest
LONGEST_WINDOW = timedelta(days=364)
_SEAM = timedelta(seconds=1)  # windows overlap, since nothing says whether an edge is inside


def _window(api: Api, account_hash: str, start: datetime, end: datetime) -> list[Row]:
    rows = api.transactions(account_hash, start, end + _SEAM)
    if len(rows) < ROW_CAP:
        return readable(Row, rows)
    if end - start <= _SEAM:
        raise SchwabUnavailable("Schwab lists more transactions in one second than it will return.")
    middle = start + (end - start) / 2
    return _window(api, account_hash, middle, end) + _window(api, account_hash, start, middle)


def read_history(api: Api, account_hash: str, start: datetime, end: datetime) -> tuple[list[Row], datetime]:
    """The rows, and from when they are complete: later than `start` if Schwab would not go so far back."""
    reached = max(start, end - LONGEST_WINDOW)
    rows = _window(api, account_hash, reached, end)
    while reached > start:
        earlier = max(start, reached - LONGEST_WINDOW)
        try:
            rows += _window(api, account_hash, earlier, reached)
        except SchwabUnavailable as error:
            log.warning("No transactions were read from before %s: %s", reached.date(), error)
            break
        reached = earlier
    return rows, reached
