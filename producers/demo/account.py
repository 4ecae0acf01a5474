"""A made-up account, which writes the exports that Schwab's website would."""

import csv
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from producers.demo.market import Listing
from shared import clock
from shared.market.hours import NEW_YORK


@dataclass
class Holding:
    listing: Listing
    quantity: int = 0
    cost: Decimal = Decimal(0)


@dataclass
class SampleAccount:
    folder: Path
    cash: Decimal
    _holdings: dict[str, Holding] = field(default_factory=dict)
    _trades: list[list[object]] = field(default_factory=list)

    def trade(self, listing: Listing, quantity: int) -> None:
        holding, amount = self._holdings.setdefault(listing.symbol, Holding(listing)), quantity * listing.price
        holding.cost += amount if quantity > 0 else holding.cost * quantity / holding.quantity
        holding.quantity += quantity
        self.cash -= amount
        day, action = f"{clock.now().astimezone(NEW_YORK):%m/%d/%Y}", "Buy" if quantity > 0 else "Sell"
        self._trades.insert(0, [day, action, listing.symbol, listing.name, abs(quantity), listing.price, "", -amount])

    def _write(self, name: str, rows: list[list[object]]) -> str:
        with (self.folder / name).open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        return name

    def export_positions(self) -> str:
        rows: list[list[object]] = [
            [f"Positions for account Sample ...000 as of {clock.now().astimezone(NEW_YORK):%I:%M %p ET, %Y/%m/%d}"],
            ["Symbol", "Description", "Quantity", "Price", "Market Value", "Cost Basis", "Asset Type"],
        ]
        for held in self._holdings.values():
            listing, kind = held.listing, "Equity" if held.listing.sector else "ETFs & Closed End Funds"
            if held.quantity:
                value = held.quantity * listing.price
                rows.append([listing.symbol, listing.name, held.quantity, listing.price, value, held.cost, kind])
        rows.append(["Cash & Cash Investments", "--", "--", "--", self.cash, "--", "Cash and Money Market"])
        return self._write("positions.csv", rows)

    def export_transactions(self) -> str:
        header: list[object] = ["Date", "Action", "Symbol", "Description", "Quantity", "Price", "Fees & Comm", "Amount"]
        return self._write("transactions.csv", [["Transactions for account Sample ...000"], header, *self._trades])
