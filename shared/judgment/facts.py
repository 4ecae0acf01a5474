"""The context bundle: every fact an opinion may rest on, each with its unit, source and time."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from shared.preferences import Language


class Action(StrEnum):
    """The values of the `action` fact."""

    OPENED = "opened"
    INCREASED = "increased"
    REDUCED = "reduced"
    CLOSED = "closed"
    REVERSED = "reversed"
    ROUND_TRIP = "round_trip"
    COST_CHANGED = "cost_changed"  # not a trade
    ASKED = "asked"  # no trade: the user wants an opinion
    CONSIDERING_BUY = "considering_buy"  # no trade yet; the "after" facts are hypothetical
    CONSIDERING_SELL = "considering_sell"


class Key(StrEnum):
    """No key holds a digit, which would invite one into the prose."""

    TICKER = "affected_ticker"
    NAME = "company_name"
    ASSET_CLASS = "asset_class"
    UNDERLYING = "underlying_ticker"  # of an option; the market facts then describe the underlying
    ACTION = "action"
    SIDE = "position_side"  # long, short, not_held

    LAST_PRICE = "last_price"
    FILL_PRICE = "fill_price"
    DAY_RETURN = "day_return_pct"
    MONTH_RETURN = "month_return_pct"
    YEAR_RETURN = "year_return_pct"
    BENCHMARK = "benchmark_ticker"
    BENCHMARK_YEAR_RETURN = "benchmark_year_return_pct"
    FROM_HIGH = "from_year_high_pct"
    PE_RATIO = "pe_ratio"
    DIVIDEND_YIELD = "dividend_yield_pct"
    NEXT_EARNINGS = "next_earnings_date"
    SECTOR = "sector"

    POSITION_DELTA = "position_delta_pct"
    WEIGHT_BEFORE = "portfolio_weight_before"
    WEIGHT_AFTER = "portfolio_weight_after"  # with no trade, simply the weight
    CASH_BEFORE = "cash_weight_before"
    CASH_AFTER = "cash_weight_after"
    SECTOR_BEFORE = "sector_weight_before"
    SECTOR_AFTER = "sector_weight_after"
    TOP_WEIGHT = "top_holdings_weight"  # the five largest together
    WEIGHT_LIMIT = "weight_limit_pct"
    GAIN = "gain_on_cost_pct"  # unrealised; for a sale with a fill price, at that price
    COST_CHANGE = "average_cost_change_pct"

    THESIS = "thesis_summary"
    LAST_LESSON = "last_lesson"
    MET_CONDITION = "break_condition_met"
    HORIZON_USED = "horizon_used_pct"
    QUESTION = "user_question"  # a follow-up typed in the chat

    # Comparisons that code made. Their values are labels.
    RANGE = "price_range"  # near_high, mid_range, far_from_high, near_low
    VS_BENCHMARK = "year_vs_benchmark"  # ahead, behind, level
    VS_COST = "price_vs_cost"  # above_cost, below_cost, at_cost
    SIZE = "position_size"  # largest, now_largest, no_longer_largest, among_largest, middling, small
    VS_LIMIT = "weight_vs_limit"  # over_limit, within_limit

    # Amounts: never shown to the model, and printed only where amounts may be.
    QUANTITY_BEFORE = "quantity_before"
    QUANTITY_AFTER = "quantity_after"
    TRADE_VALUE = "trade_value"
    POSITION_VALUE = "position_value"
    GAIN_AMOUNT = "gain_amount"

    # Only code words these; the model never sees them.
    LEG = "trade_leg"  # one per account and direction: the account's name, with quantity and price as inputs
    QUOTE = "yahoo_quote"  # the symbol Yahoo's facts are about, and their time
    IDEA = "considered_size"  # how a what-if was measured, with the size as its input
    OVERHEARD = "overheard"  # present when the what-if was asked in a group, which so knows its size
    SHORTFALL = "shortfall"  # no_account_has_cash, no_account_has_shares, more_than_held


class Unit(StrEnum):
    NAME = "name"  # a ticker, company or sector, as the broker or Yahoo spells it
    WORDS = "words"  # the user's own, verbatim
    LABEL = "label"
    PERCENT = "percent"  # a share of something
    CHANGE = "percent_change"  # signed
    PRICE = "price"
    RATIO = "ratio"
    DATE = "date"
    AMOUNT = "amount"
    QUANTITY = "quantity"
    DETAIL = "detail"


PRIVATE_UNITS = frozenset({Unit.AMOUNT, Unit.QUANTITY, Unit.DETAIL})


class Origin(StrEnum):
    SCHWAB = "schwab"
    YAHOO = "yahoo"
    USER = "user"
    COMPUTED = "computed"


@dataclass(frozen=True)
class Fact:
    key: Key
    value: str  # a decimal or an ISO date where the unit says so
    unit: Unit
    source: Origin
    at: datetime
    currency: str | None = None
    inputs: tuple["Input", ...] = field(default=())  # of a computed fact

    @property
    def number(self) -> Decimal:
        return Decimal(self.value)

    @property
    def day(self) -> date:
        return date.fromisoformat(self.value)

    def input(self, name: str) -> "Input | None":
        return next((known for known in self.inputs if known.name == name), None)


@dataclass(frozen=True)
class Input:
    name: str
    value: str
    unit: Unit
    source: Origin
    at: datetime
    currency: str | None = None

    @property
    def number(self) -> Decimal:
        return Decimal(self.value)


@dataclass(frozen=True)
class Bundle:
    """A missing fact is absent, never zero."""

    language: Language
    facts: tuple[Fact, ...]

    def get(self, key: Key) -> Fact | None:
        return next((fact for fact in self.facts if fact.key is key), None)

    def value(self, key: Key) -> str | None:
        return fact.value if (fact := self.get(key)) else None

    @property
    def action(self) -> Action:
        return Action(self.value(Key.ACTION) or Action.ASKED)

    @property
    def shareable(self) -> tuple[Fact, ...]:
        """What the model may see and cite. It never sees a fact's inputs."""
        return tuple(fact for fact in self.facts if fact.unit not in PRIVATE_UNITS)
