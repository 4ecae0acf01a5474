"""The portfolio and its changes, as tables and as JSON."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from producers.cli import output
from shared.messages.names import display_name
from shared.messages.portfolio import accounts_behind
from shared.messages.voice import Voice
from shared.portfolio.changes import Change, Leg
from shared.portfolio.positions import Account, Portfolio, Position, account_label
from shared.portfolio.totals import cash_of, known_sum, value_of

NOTHING_YET = "No account has been read yet. Run `pm-cli portfolio sync`, or add `--csv FILE` to import an export."


def _weight(portfolio: Portfolio, value: Decimal | None) -> Decimal | None:
    weight = portfolio.weight_pct(value)
    return None if weight is None else round(weight, 4)


def _position_document(held: Position, portfolio: Portfolio) -> dict[str, object]:
    figures = {"quantity": held.quantity, "market_value": held.market_value, "cost_basis": held.cost_basis}
    return vars(held.instrument) | figures | {"weight_pct": _weight(portfolio, held.market_value)}


def account_document(account: Account) -> dict[str, object]:
    return {
        "ends_in": account.key[-4:],
        "nickname": account.nickname,
        "as_of": account.as_of,
        "total_value": value_of(account),
        "cash": cash_of(account),
    }


def portfolio_document(portfolio: Portfolio | None) -> dict[str, object]:
    if portfolio is None:
        return {"as_of": None, "total_value": None, "cash": None, "reserve": None, "positions": [], "accounts": []}
    return {
        "as_of": portfolio.as_of,
        "total_value": portfolio.total_value,
        "cash": portfolio.cash,
        "reserve": known_sum(bill.market_value for bill in portfolio.bills),
        "positions": [_position_document(held, portfolio) for held in portfolio.positions],
        "accounts": [account_document(account) for account in portfolio.accounts],
    }


def change_document(change: Change) -> dict[str, object]:
    return {"symbol": change.symbol} | {name: value for name, value in vars(change).items() if name != "instrument"}


def figure(value: Decimal | None, places: int = 2) -> str:
    return output.UNKNOWN if value is None else f"{value:,.{places}f}"


def _quantity(value: Decimal) -> str:
    return figure(value, 4).rstrip("0").rstrip(".")


def moment(when: datetime, voice: Voice) -> str:
    return f"{when.astimezone(voice.zone):%Y-%m-%d %H:%M %Z}"


def _dated(portfolio: Portfolio, voice: Voice) -> str:
    behind = (f"; {account_label(each)} as of {moment(each.as_of, voice)}" for each in accounts_behind(portfolio))
    return f"As of {moment(portfolio.as_of, voice)}{''.join(behind)}"


def portfolio_table(portfolio: Portfolio | None, voice: Voice) -> str:
    if portfolio is None:
        return NOTHING_YET
    english = replace(voice, language="en")

    def row(name: str, value: Decimal | None, quantity: str = "", cost: str = "") -> list[str]:
        return [name, quantity, figure(value), cost, figure(portfolio.weight_pct(value), 1)]

    def position_row(held: Position, indent: str = "") -> list[str]:
        name = indent + display_name(held.instrument, english)
        return row(name, held.market_value, _quantity(held.quantity), figure(held.cost_basis))

    rows = [*map(position_row, portfolio.holdings), row("Cash", portfolio.cash)]
    if bills := portfolio.bills:
        rows.append(row("Reserve", known_sum(bill.market_value for bill in bills)))
        rows += [position_row(bill, "  ") for bill in bills]
    rows.append(row("Total", portfolio.total_value))
    headers = ["Position", "Quantity", "Value (USD)", "Cost (USD)", "Weight %"]
    return f"{output.table(headers, rows, right=(1, 2, 3, 4))}\n\n{_dated(portfolio, voice)}"


def _leg(leg: Leg) -> str:
    price = "" if leg.fill_price is None else f" at {figure(leg.fill_price, 4 if leg.fill_price < 1 else 2)}"
    return f"{leg.account} {'+' if leg.quantity > 0 else ''}{_quantity(leg.quantity)}{price}"


def _change_row(change: Change, voice: Voice) -> list[str]:
    return [
        f"{change.at.astimezone(voice.zone):%Y-%m-%d}",
        display_name(change.instrument, voice),
        change.kind.replace("_", " ") + (f" from {change.former_symbol}" if change.former_symbol else ""),
        _quantity(change.quantity_before),
        _quantity(change.quantity_after),
        "yes" if change.flagged else "",
        "; ".join(map(_leg, change.legs)),
    ]


def changes_table(changes: Sequence[Change], portfolio: Portfolio | None, voice: Voice) -> str:
    english = replace(voice, language="en")
    headers = ["Date", "Position", "Change", "Before", "After", "Flagged", "Accounts"]
    rows = [_change_row(change, english) for change in changes]
    listed = output.table(headers, rows, right=(3, 4)) if rows else "No changes recorded."
    return f"{listed}\n\n{_dated(portfolio, voice) if portfolio else NOTHING_YET}"
