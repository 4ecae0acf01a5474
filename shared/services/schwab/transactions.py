"""One account's transaction rows as Transactions, each named for what it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

from shared.portfolio.instruments import classify
from shared.portfolio.positions import DEBT, Instrument
from shared.portfolio.reading import Activity, Transaction
from shared.services.schwab.payloads import Item, Row
from shared.services.schwab.securities import in_our_units, instrument_of

# The first match wins. Schwab glues XXX to the front of a corporate action's wording.
_WORDINGS = [
    (re.compile(pattern), activity)
    for pattern, activity in [
        (r"DUE TO EXPIRATION", Activity.EXPIRY),
        (r"DUE TO (ASSIGNMENT|EXERCISE)", Activity.ASSIGNMENT),
        (r"REINVEST", Activity.REINVESTMENT),
        (r"SPIN[ -]?OFF", Activity.SPIN_OFF),
        (r"SPLIT|STOCK DIV", Activity.SPLIT),
        (r"MERGER", Activity.MERGER),
        (r"(NAME|SYMBOL|CUSIP) CHANGE", Activity.RENAME),
        (r"TRANSFER|JOURNAL|\bACATS?\b", Activity.TRANSFER),
    ]
]
_REDEEMED = re.compile(r"MATUR|REDEMPTION|REDEEMED|CALLED")
_PAYER = re.compile(r"~([A-Z][A-Z./]{0,7})$")  # "Ordinary Dividend~BND"
_BOOKKEEPING = ("MEMORANDUM", "MARGIN_CALL", "SMA_ADJUSTMENT")  # their amounts are not cash
_PAIRED = (Activity.SPLIT, Activity.MERGER, Activity.RENAME)


def _activity(row: Row, item: Item, instrument: Instrument, quantity: Decimal) -> Activity:
    if row.type == "TRADE" and row.order_id:
        return Activity.TRADE
    # The text often starts with the company's name, and ENERGY TRANSFER is no transfer.
    text = " ".join((row.description or "").upper().split()).replace((instrument.name or "").upper(), "")
    if instrument.asset_class in DEBT and quantity < 0:
        is_due = instrument.maturity is not None and instrument.maturity <= row.time.date()
        if is_due or _REDEEMED.search(text):
            return Activity.MATURITY
    named = next((activity for wording, activity in _WORDINGS if wording.search(text)), None)
    if row.type in ("TRADE", "MONEY_MARKET") and row.net_amount != 0 and (row.net_amount or item.cost):
        # Shares that changed hands for cash were traded, even by assignment.
        return Activity.REINVESTMENT if named is Activity.REINVESTMENT else Activity.TRADE
    return named or (Activity.TRANSFER if row.type == "JOURNAL" else Activity.OTHER)


def _cash_row(row: Row, account: str, items: list[Item]) -> Transaction:
    payer = _PAYER.search(row.description or "")
    instrument = instrument_of(items[0].instrument) if items else classify(payer[1]) if payer else None
    at = row.time.astimezone(UTC)
    return Transaction(row.activity_id, account, at, Activity.CASH, instrument, Decimal(0), None, row.net_amount)


def _legs(row: Row, account: str) -> Iterator[Transaction]:
    # Fees come as legs of their own, usually first and not always marked as fees.
    items = [i for i in row.transfer_items or [] if i.instrument.asset_type != "CURRENCY" and i.instrument.identifier]
    moving = [(item, item.amount) for item in items if item.amount]
    if not moving and row.type not in _BOOKKEEPING:
        yield _cash_row(row, account, items)
    for index, (item, units) in enumerate(moving):
        instrument = instrument_of(item.instrument)
        amount = row.net_amount if len(moving) == 1 else item.cost
        quantity = in_our_units(instrument, units, item.cost, amount)
        key = f"{row.activity_id}:{index}" if index else row.activity_id
        activity = _activity(row, item, instrument, quantity)
        price = item.price or None
        yield Transaction(key, account, row.time.astimezone(UTC), activity, instrument, quantity, price, amount)


def _symbol(leg: Transaction) -> str | None:
    return leg.instrument.symbol if leg.instrument else None


def _with_partners_named(legs: list[Transaction]) -> list[Transaction]:
    """Of a corporate action's two rows, posted at one instant, only the old leg says what happened."""
    unnamed = [leg for leg in legs if leg.activity is Activity.OTHER]
    old_legs = [leg for leg in legs if leg.activity in _PAIRED and leg.quantity < 0]
    if len(unnamed) == 2 and not old_legs and unnamed[0].quantity == -unnamed[1].quantity:
        # Shares that leave and come back are a move between the cash and margin sides.
        pair = Activity.TRANSFER if _symbol(unnamed[0]) == _symbol(unnamed[1]) else Activity.RENAME
        return [replace(leg, activity=pair) if leg.activity is Activity.OTHER else leg for leg in legs]
    by_symbol = {_symbol(leg): leg.activity for leg in old_legs}
    kinds = set(by_symbol.values())
    # With more arrivals than old legs, or two kinds of action, nothing says which arrival is whose.
    is_plain = len(kinds) == 1 and sum(leg.quantity > 0 for leg in unnamed) <= len(old_legs)
    guess = kinds.pop() if is_plain else Activity.OTHER
    return [
        replace(leg, activity=by_symbol.get(_symbol(leg), guess))
        if leg.activity is Activity.OTHER and leg.quantity > 0
        else leg
        for leg in legs
    ]


def transactions_of(rows: Iterable[Row], account: str) -> list[Transaction]:
    """Oldest first. Overlapping windows may repeat a row, and one that is not VALID has not happened."""
    by_instant: dict[datetime, list[Transaction]] = defaultdict(list)
    for row in {row.activity_id: row for row in rows if row.status == "VALID"}.values():
        by_instant[row.time].extend(_legs(row, account))
    return [leg for instant in sorted(by_instant) for leg in _with_partners_named(by_instant[instant])]
