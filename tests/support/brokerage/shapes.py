"""The books as Schwab's Trader API spells them."""

from datetime import UTC

from tests.support.brokerage.books import ZERO, cents

GLITCHES = ("empty", "partial", "zeroed", "missing")
_DOLLARS = {"assetType": "CURRENCY", "status": "ACTIVE", "symbol": "CURRENCY_USD", "description": "USD currency"}


def _units(security, quantity):
    return float(quantity / 1000 if security.asset_type == "FIXED_INCOME" else quantity)


def instrument(security):
    shape = {"assetType": security.asset_type, "symbol": security.symbol}
    if security.name:
        shape["description"] = security.name
    if security.asset_type == "COLLECTIVE_INVESTMENT":
        shape["type"] = "EXCHANGE_TRADED_FUND"
    if security.asset_type == "OPTION":
        side = "PUT" if security.symbol[12] == "P" else "CALL"
        shape |= {"type": "VANILLA", "putCall": side, "underlyingSymbol": security.symbol[:6].strip()}
    if security.maturity:
        shape["maturityDate"] = f"{security.maturity}T04:00:00.000+00:00"
    return shape


def position(books, security, holding):
    value = books.value(security, holding.quantity)
    shape = {
        "longQuantity": _units(security, max(holding.quantity, ZERO)),
        "shortQuantity": _units(security, max(-holding.quantity, ZERO)),
        "averagePrice": 0,
        "instrument": instrument(security),
        "marketValue": float(value),
    }
    if holding.cost is not None:
        shape["averagePrice"] = round(float(holding.cost / holding.quantity / security.multiplier), 8)
        shape["longOpenProfitLoss" if holding.quantity > 0 else "shortOpenProfitLoss"] = float(value - holding.cost)
    return shape


def account(books, number, *, with_positions=True):
    held = books.accounts[number]
    balances = {
        "cashBalance": float(max(held.cash, ZERO)),
        "marginBalance": float(min(held.cash, ZERO)),
        "shortBalance": 0,
        "liquidationValue": float(books.total(number)),
    }
    shape = {"type": "MARGIN", "accountNumber": number, "currentBalances": balances}
    if with_positions and held.holdings:
        shape["positions"] = [position(books, security, holding) for security, holding in held.holdings.items()]
    return {"securitiesAccount": shape}


def glitched(reply, number, glitch):
    """Spoil one account in a list of them, in one of the ways in GLITCHES."""
    spoiled = []
    for wrapper in reply:
        shape = dict(wrapper["securitiesAccount"])
        if shape["accountNumber"] == number:
            if glitch == "missing":
                continue
            positions = sorted(shape.pop("positions", []), key=lambda row: -abs(row["marketValue"]))
            if glitch == "partial" and positions[1:]:
                shape["positions"] = positions[1::2]
            if glitch == "zeroed":
                shape["currentBalances"] = dict.fromkeys(shape["currentBalances"], 0)
        spoiled.append({"securitiesAccount": shape})
    return spoiled


def _items(entry):
    if entry.security is None:
        return [{"instrument": _DOLLARS, "amount": float(entry.cash), "cost": 0, "price": 0}]
    listed = instrument(entry.security) | {"symbol": entry.listed_as or entry.security.symbol}
    item = {"instrument": listed, "amount": _units(entry.security, entry.quantity), "cost": 0}
    if entry.price is None:
        return [item]
    gross = -cents(entry.quantity * entry.price * entry.security.multiplier)
    fee = entry.cash - gross
    fee_item = {"instrument": _DOLLARS, "amount": float(-fee), "cost": float(fee), "feeType": "COMMISSION"}
    return [fee_item, item | {"cost": float(gross), "price": float(entry.price)}]


def transaction(entry, activity_id, status="VALID"):
    time = f"{entry.at.astimezone(UTC):%Y-%m-%dT%H:%M:%S}+0000"
    shape = {
        "activityId": activity_id,
        "time": time,
        "accountNumber": entry.account,
        "type": entry.type,
        "status": status,
        "subAccount": "MARGIN",
        "tradeDate": time,
        "netAmount": float(entry.cash),
        "transferItems": _items(entry),
    }
    return shape | {name: value for name, value in [("description", entry.text), ("orderId", entry.order_id)] if value}
