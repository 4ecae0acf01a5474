"""The Positions export: one account or all, in any of its layouts."""

from collections.abc import Iterable
from datetime import UTC
from decimal import Decimal
from pathlib import Path

from shared.errors import BadInput
from shared.portfolio.positions import MULTIPLIERS, PRICED_PER_SHARE, Account, AssetClass, Instrument, Position
from shared.portfolio.reading import Reading, Source
from shared.portfolio.totals import combined, known_sum
from shared.services.exports import sheet
from shared.services.exports.blocks import Block, blocks_of
from shared.services.exports.kinds import Export, refuse_other_kinds
from shared.services.exports.numbers import Numbers
from shared.services.exports.securities import NO_NUMBER, instrument_of
from shared.services.exports.sheet import EXPORT_AGAIN, Record

_NUMBER_COLUMNS = ("quantity", "price", "market value", "cost basis", "cost per share", "share of the account")
_MIN_SHARE_LISTED_PCT = 90


def _refuse_a_slip_of_a_thousand(record: Record, worked_out: Decimal, value: Decimal) -> None:
    """A spreadsheet set to decimal commas opens 6,000 as six, and saves it so."""
    smaller, larger = sorted((abs(worked_out), abs(value)))
    if smaller and larger > 100 and 990 < larger / smaller < 1010:
        raise record.refusal(
            "quantity",
            f"at a price of {record['price']} is a thousand times off the market value {record['market value']}: "
            f"a spreadsheet has misread a decimal mark. {EXPORT_AGAIN}",
        )


def _unlisted(record: Record) -> Instrument:
    if record["symbol"].upper() != NO_NUMBER:
        raise record.refusal("quantity", f"has no symbol beside it. {EXPORT_AGAIN}")
    return Instrument(NO_NUMBER, AssetClass.OTHER)


def _position(record: Record, numbers: Numbers) -> Position:
    if (quantity := numbers.read(record, "quantity")) is None:
        raise record.refusal("symbol", f"has no quantity, and would read as sold. {EXPORT_AGAIN}")
    instrument = instrument_of(record) or _unlisted(record)
    price, value, cost, unit_cost = (numbers.read(record, column) for column in _NUMBER_COLUMNS[1:5])
    if price and value and instrument.asset_class in MULTIPLIERS:
        _refuse_a_slip_of_a_thousand(record, quantity * price * MULTIPLIERS[instrument.asset_class], value)
    # Not for the rest: an adjusted option or an inflation-linked bond has a multiplier that the file leaves out.
    if instrument.asset_class in PRICED_PER_SHARE:
        value = quantity * price if value is None and price is not None else value
        cost = quantity * unit_cost if cost is None and unit_cost is not None else cost
    if quantity < 0:
        value, cost = value and -abs(value), cost and -abs(cost)
    return Position(instrument, quantity, value, cost)


def _one_per_symbol(rows: Iterable[Position]) -> tuple[Position, ...]:
    by_symbol: dict[str, list[Position]] = {}
    for row in rows:
        if row.quantity:
            by_symbol.setdefault(row.symbol, []).append(row)
    return tuple(position for position in map(combined, by_symbol.values()) if position.quantity)


def _refuse_part_of_an_account(block: Block, numbers: Numbers) -> None:
    listed = known_sum(numbers.read(record, "share of the account") for record in block.holdings)
    if block.holdings and listed is not None and listed < _MIN_SHARE_LISTED_PCT:
        raise BadInput(
            f"The account that begins on line {block.line} is cut off: its rows make up only {listed}% of it, "
            f"and whatever is missing would read as sold. {EXPORT_AGAIN}"
        )


def _account(block: Block, numbers: Numbers) -> Account:
    positions = _one_per_symbol(_position(record, numbers) for record in block.holdings)
    if not block.is_closed:
        _refuse_part_of_an_account(block, numbers)
    balances = [value for record in block.cash if (value := numbers.read(record, "market value")) is not None]
    return Account(
        key=block.name.key,
        nickname=block.name.nickname,
        as_of=block.as_of.astimezone(UTC),
        positions=positions,
        cash=known_sum(balances) if balances else None,
        total_value=numbers.read(block.total, "market value") if block.total else None,
    )


def read_positions(path: Path) -> Reading:
    with sheet.naming(path):
        text = sheet.read_text(path)
        refuse_other_kinds(text, Export.POSITIONS)
        separator = sheet.separator_of(text)
        blocks = blocks_of(sheet.rows_of(text, separator))
        records = (record for block in blocks for record in (*block.holdings, *block.cash))
        numbers = Numbers(records, _NUMBER_COLUMNS, separator=separator)
        return Reading(Source.EXPORT, accounts=tuple(_account(block, numbers) for block in blocks))
