"""A symbol's daily closes and what it paid, all per share of today: adjusted for splits, not for dividends."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from math import prod

from shared.market.data import MarketView, PastPrice, Quote, Split

LONGEST_CLOSURE = timedelta(days=7)  # a close older than this does not stand for a day
YEAR, MONTH = timedelta(days=365), timedelta(days=30)
_SAME_PAYMENT_A_YEAR_ON = timedelta(days=355)


def split_factor(splits: Iterable[Split], since: date) -> Decimal:
    """How many of today's shares one share traded on that day has become. Divide a fill price by it."""
    return prod((split.ratio for split in splits if split.day > since), start=Decimal(1))


@dataclass(frozen=True)
class Dividend:
    day: date  # the ex-dividend date
    amount: Decimal


@dataclass(frozen=True)
class History:
    symbol: str
    currency: str
    at: datetime  # of the last price
    since: date  # what was asked for; the first close is later if the symbol is younger
    days: tuple[date, ...]  # ascending
    closes: tuple[Decimal, ...]  # one for each day; the last is the current price
    dividends: tuple[Dividend, ...] = ()
    splits: tuple[Split, ...] = ()
    capital_gains: tuple[Dividend, ...] = ()  # a fund's payouts that are not income

    def price_on(self, day: date) -> PastPrice | None:
        """That day's close, or the last one before a weekend or a holiday."""
        index = bisect_right(self.days, day) - 1
        if index < 0 or day - self.days[index] > LONGEST_CLOSURE:
            return None
        return PastPrice(self.days[index], self.closes[index])

    def close_on(self, day: date) -> Decimal | None:
        return price.close if (price := self.price_on(day)) else None

    def split_factor(self, since: date) -> Decimal:
        return split_factor(self.splits, since)


def _year_dividends(history: History, today: date) -> Decimal | None:
    paid = [dividend for dividend in history.dividends if today - YEAR < dividend.day <= today]
    # Dates drift, so for a few days a year holds five quarterly payments.
    if paid and paid[-1].day - paid[0].day >= _SAME_PAYMENT_A_YEAR_ON:
        del paid[0]
    # With none listed it is unknown, not zero: Yahoo lists none for money-market funds either.
    return sum((dividend.amount for dividend in paid), Decimal(0)) if paid else None


def summarize(quote: Quote, history: History) -> MarketView:
    today = history.days[-1]
    return MarketView(
        quote,
        month_ago=history.price_on(today - MONTH),
        year_ago=history.price_on(today - YEAR),
        year_dividends=_year_dividends(history, today),
        splits=tuple(split for split in history.splits if split.day > today - YEAR),
    )
