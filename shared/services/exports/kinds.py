"""Tells Schwab's exports apart, so that the wrong one is refused by name."""

import re
from enum import Enum

from shared.errors import BadInput
from shared.services.exports.sheet import keyword, opening


class Export(Enum):
    POSITIONS = "a Positions export. Pass it with --csv"
    TRANSACTIONS = "a Transactions export. Pass it with --transactions"
    EQUITY_AWARDS = "an Equity Awards export, which pm-cli does not read. Export the brokerage account instead"
    BANK = "a Schwab Bank export, which pm-cli does not read. Export the brokerage account instead"
    LOTS = "a list of tax lots or realized gains, which pm-cli does not read. Export Positions or History instead"
    API_REPLY = "a reply of Schwab's API, not an export. Export Positions or History from Schwab's website"


# Each kind's telling names, of columns or of JSON fields. The first kind with a full set wins.
_SIGNS = (
    (Export.TRANSACTIONS, {"brokeragetransactions"}),
    (Export.API_REPLY, {"transferitems"}),
    (Export.API_REPLY, {"securitiesaccount"}),
    (Export.EQUITY_AWARDS, {"feesandcommissions"}),
    (Export.EQUITY_AWARDS, {"disbursementelection"}),
    (Export.EQUITY_AWARDS, {"awarddate"}),
    (Export.EQUITY_AWARDS, {"transactiondetails"}),
    (Export.BANK, {"postedtransactions"}),
    (Export.BANK, {"runningbalance"}),
    (Export.BANK, {"withdrawal", "deposit"}),
    (Export.LOTS, {"closeddate"}),
    (Export.LOTS, {"opendate"}),
    (Export.TRANSACTIONS, {"date", "action"}),
)


def _kind_of(text: str) -> Export | None:
    names = set(map(keyword, re.split(r'[",;|\t\r\n]', opening(text))))
    if any(name.startswith("positionsfor") for name in names):
        return Export.POSITIONS
    if found := next((kind for kind, signs in _SIGNS if signs <= names), None):
        return found
    return Export.POSITIONS if "symbol" in names and not names & {"date", "action"} else None


def refuse_other_kinds(text: str, wanted: Export) -> None:
    if (kind := _kind_of(text)) not in (None, wanted):
        raise BadInput(f"This is {kind.value}.")
