from datetime import datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection, Row, or_

from shared.portfolio.changes import Change, ChangeKind, Correction, Leg
from shared.store.packing import pack_instrument, pack_number, unpack_instrument, unpack_number
from shared.store.tables.changes import changes


def _pack_leg(leg: Leg) -> list[str | None]:
    filled_at = leg.filled_at.isoformat() if leg.filled_at else None
    return [leg.account, pack_number(leg.quantity), pack_number(leg.fill_price), filled_at]


def _unpack_leg(account: str, quantity: str, price: str | None, filled_at: str | None) -> Leg:
    return Leg(
        account, Decimal(quantity), unpack_number(price), datetime.fromisoformat(filled_at) if filled_at else None
    )


def _change(row: Row[Any]) -> Change:
    return Change(
        unpack_instrument(row.instrument),
        ChangeKind(row.kind),
        row.at,
        row.quantity_before,
        row.quantity_after,
        row.flagged,
        tuple(_unpack_leg(*leg) for leg in row.legs),
        row.unit_value,
        row.unit_cost_before,
        row.unit_cost_after,
        row.split_ratio,
        row.former_symbol,
        row.repeat,
    )


def add(db: Connection, change: Change, *, trace: str) -> int:
    packed = {"instrument": pack_instrument(change.instrument), "legs": [_pack_leg(leg) for leg in change.legs]}
    row = vars(change) | packed | {"symbol": change.symbol, "trace": trace}
    change_id: int = db.execute(changes.insert().returning(changes.c.id), row).scalar_one()
    return change_id


def between(
    db: Connection, *, symbol: str | None = None, since: datetime | None = None, until: datetime | None = None
) -> list[Change]:
    """The last recorded first. A symbol's include the renames, mergers and spin-offs that came from it."""
    query = changes.select()
    if symbol is not None:
        query = query.where(or_(changes.c.symbol == symbol, changes.c.former_symbol == symbol))
    if since is not None:
        query = query.where(changes.c.at >= since)
    if until is not None:
        query = query.where(changes.c.at < until)
    return [_change(row) for row in sorted(db.execute(query), key=lambda row: -row.id)]


def relabel(db: Connection, correction: Correction) -> Change | None:
    """The change under its right kind. None where it also holds other moves, and so stays as it is."""
    recorded = changes.select().where(changes.c.symbol == correction.instrument.symbol, changes.c.at == correction.at)
    for row in db.execute(recorded).all():
        if row.quantity_after - row.quantity_before == correction.quantity and not row.former_symbol:
            right = {"kind": correction.kind, "split_ratio": correction.split_ratio}
            relabelled = changes.update().where(changes.c.id == row.id).values(right)
            return _change(db.execute(relabelled.returning(changes)).one())
    return None


def own(db: Connection, symbol: str) -> list[Change]:
    """In the order recorded, and without those of what was spun off from it."""
    return [change for change in reversed(between(db, symbol=symbol)) if change.symbol == symbol]
