"""Everything one sync asks of Schwab."""

import logging
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta

from shared import clock
from shared.errors import SchwabUnavailable
from shared.portfolio.reading import Reading, Source, Transaction
from shared.services.schwab.accounts import account_of
from shared.services.schwab.api import Api, Rejected, connected
from shared.services.schwab.directory import Hashes, keys_for
from shared.services.schwab.history import LONGEST_WINDOW, read_history
from shared.services.schwab.payloads import AccountReply, Row, SecuritiesAccount, readable
from shared.services.schwab.transactions import transactions_of

log = logging.getLogger(__name__)

OVERLAP = timedelta(days=14)  # rows are posted late under their own date, and can be withdrawn
AHEAD = timedelta(days=1)  # our clock may run behind Schwab's
FIRST_HISTORY = 4 * LONGEST_WINDOW - AHEAD  # for purchase dates, in four requests


def _account_replies(api: Api) -> dict[str, SecuritiesAccount]:
    replies = [reply.securities_account for reply in readable(AccountReply, api.accounts())]
    listings = Counter(reply.account_number for reply in replies)
    # Nothing says which of two listings of one account is right, and a missing account changes nothing.
    if trusted := {reply.account_number: reply for reply in replies if listings[reply.account_number] == 1}:
        return trusted
    raise SchwabUnavailable("Schwab showed no usable account. If this lasts, log in again and tick your accounts.")


def _rows(api: Api, hashes: Hashes, number: str, start: datetime, end: datetime) -> tuple[list[Row], datetime]:
    if (remembered := hashes.of(number)) is None:
        raise SchwabUnavailable("Schwab does not offer this account's transactions.")
    try:
        return read_history(api, remembered, start, end)
    except Rejected:
        if (current := hashes.of(number, refused=True)) is None or current == remembered:
            raise
        return read_history(api, current, start, end)


def read_accounts(since: Mapping[str, datetime]) -> Reading:
    """`since` is how far each known account's transactions have been read."""
    transactions: list[Transaction] = []
    complete_from = {}
    with connected() as api:
        now = clock.now()
        replies = _account_replies(api)
        keys, hashes = keys_for(replies, since), Hashes(api)
        for number, key in keys.items():
            start = min(since[key], now) - OVERLAP if key in since else now - FIRST_HISTORY
            try:
                rows, complete_from[key] = _rows(api, hashes, number, start, now + AHEAD)
            except SchwabUnavailable as error:
                log.warning("One account's transactions could not be read: %s", error)
            else:
                transactions += transactions_of(rows, key)
    accounts = tuple(account_of(reply, keys[number], now) for number, reply in replies.items())
    return Reading(Source.API, accounts, tuple(transactions), complete_from)
