"""Made-up companies and their prices, which the demo puts in the market cache."""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from shared import clock
from shared.flows import market
from shared.market.data import Fundamentals, Quote
from shared.market.history import YEAR, History
from shared.market.hours import is_trading_day, market_day

FIRST_DAY, LAST_DAY = date(2024, 12, 2), date(2026, 12, 1)


@dataclass(frozen=True)
class Listing:
    symbol: str
    name: str
    sector: str | None
    waypoints: dict[date, float]  # the price wanders between these

    @cached_property
    def closes(self) -> dict[date, Decimal]:
        dice, wobble, closes = random.Random(self.symbol), 0.0, {}
        for (start, low), (end, high) in pairwise(self.waypoints.items()):
            for step in range((end - start).days):
                wobble = wobble * 0.85 + dice.gauss(0, 0.009 if self.sector else 0.004)
                if is_trading_day(day := start + timedelta(days=step)):
                    trend = low + (high - low) * step / (end - start).days
                    closes[day] = Decimal(f"{trend * (1 + wobble):.2f}")
        return closes

    @property
    def price(self) -> Decimal:
        return self.closes[market_day(clock.now())]

    def publish(self) -> None:
        now = clock.now()
        known = {day: close for day, close in self.closes.items() if day <= market_day(now)}
        year = [close for day, close in known.items() if day > market_day(now) - YEAR]
        quote = Quote(self.symbol, self.price, "USD", now, self.name, year_high=max(year), year_low=min(year))
        history = History(self.symbol, "USD", now, date.min, tuple(known), tuple(known.values()))
        market.remember(quote, history, Fundamentals(now, self.sector))


_CHIP_PRICES = {
    FIRST_DAY: 96.0,
    date(2026, 2, 10): 142.0,
    date(2026, 4, 8): 163.0,
    date(2026, 5, 12): 131.0,
    date(2026, 7, 20): 126.0,
    LAST_DAY: 171.0,
}
CHIP = Listing("CHIP", "Sample Semiconductors", "Technology", _CHIP_PRICES)
MART = Listing("MART", "Sample Stores", "Consumer Cyclical", {FIRST_DAY: 61, date(2026, 1, 12): 74, LAST_DAY: 50})
MEDS = Listing("MEDS", "Sample Laboratories", "Healthcare", {FIRST_DAY: 88, LAST_DAY: 104})
INDX = Listing("INDX", "Sample Index Fund", None, {FIRST_DAY: 205, date(2026, 4, 8): 238, LAST_DAY: 256})
LISTINGS = (CHIP, MART, MEDS, INDX)
