"""One opinion in the making, as it passes from actor to actor."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from shared.judgment.facts import Bundle
from shared.judgment.reply import Completion
from shared.judgment.request import Request
from shared.market.data import MarketView
from shared.portfolio.changes import Change
from shared.portfolio.positions import Instrument
from shared.thesis.context import ThesisContext


@dataclass(frozen=True)
class Totals:
    at: datetime
    total_value: Decimal | None
    cash: Decimal | None


@dataclass(frozen=True)
class Trade:
    """A flagged change with what surrounded it at that sync, which a later sync must not blur."""

    change_id: int
    change: Change
    thesis: ThesisContext
    before: Totals
    after: Totals
    unit_value_before: Decimal | None
    grouped: bool


@dataclass(frozen=True)
class Markets:
    own: MarketView | None = None
    benchmark: MarketView | None = None
    sectors: dict[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Case:
    request: Request
    trade: Trade | None = None
    markets: Markets = field(default_factory=Markets)


@dataclass(frozen=True)
class Brief:
    """The frozen bundle, and the little else that wording and logging it takes."""

    chat: str | None
    instrument: Instrument
    bundle: Bundle
    thesis: ThesisContext
    change_id: int | None = None
    grouped: bool = False


@dataclass(frozen=True)
class Attempt:
    """What came of asking the model."""

    prompt: list[dict[str, str]] | None = None
    completion: Completion | None = None
    cost_usd: Decimal = Decimal(0)
    fallback_reason: str | None = None
    detail: str | None = None
