"""The fields we read from Schwab's replies. Live replies and its specification disagree, so little is required."""

import logging
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, TypeVar

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from shared.services.schwab.session import unreadable

log = logging.getLogger(__name__)

_FINEST = Decimal("1e-10")


def plain(number: Decimal) -> Decimal:
    """Without a float's noise or trailing zeros: 100.0 shares are 100."""
    return Decimal(f"{number.quantize(_FINEST).normalize():f}") if abs(number) < 10**17 else number


Number = Annotated[Decimal, Field(gt=-(10**15), lt=10**15), AfterValidator(plain)]


class Payload(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, hide_input_in_errors=True)


class Security(Payload):
    asset_type: str | None = None
    symbol: str | None = None
    cusip: str | None = None
    description: str | None = None
    type: str | None = None
    maturity_date: str | None = None
    expiration_date: str | None = None
    underlying_symbol: str | None = None
    option_multiplier: Number | None = None

    @property
    def identifier(self) -> str:
        return (self.symbol or "").strip() or (self.cusip or "").strip()


class Holding(Payload):
    instrument: Security
    long_quantity: Number | None = None
    short_quantity: Number | None = None
    average_price: Number | None = None
    market_value: Number | None = None
    long_open_profit_loss: Number | None = None
    short_open_profit_loss: Number | None = None

    @model_validator(mode="after")
    def _says_what_and_how_much(self) -> "Holding":
        if not self.instrument.identifier or (self.long_quantity is None and self.short_quantity is None):
            raise ValueError("a position needs a symbol and a quantity")
        return self


class Balances(Payload):
    liquidation_value: Number | None = None
    cash_balance: Number | None = None
    margin_balance: Number | None = None
    short_balance: Number | None = None
    money_market_fund: Number | None = None


class SecuritiesAccount(Payload):
    account_number: str = Field(min_length=1, repr=False)
    positions: list[Holding] | None = None  # absent from an empty account, and from some faulty replies
    current_balances: Balances | None = None


class AccountReply(Payload):
    securities_account: SecuritiesAccount


class AccountHash(Payload):
    account_number: str = Field(repr=False)
    hash_value: str = Field(pattern=r"^[0-9A-Za-z_-]+$", repr=False)


class Item(Payload):
    instrument: Security = Security()
    amount: Number | None = None
    cost: Number | None = None
    price: Number | None = None


class Row(Payload):
    activity_id: str
    time: AwareDatetime
    type: str
    status: str = "VALID"
    description: str | None = Field(None, repr=False)
    order_id: str | None = None
    net_amount: Number | None = None
    transfer_items: list[Item] | None = None


Model = TypeVar("Model", bound=Payload)


def readable(model: type[Model], rows: Iterable[object]) -> list[Model]:
    """One odd row must not blind us to the rest, but a reply of nothing else is no reply."""
    read, skipped = [], 0
    for row in rows:
        try:
            read.append(model.model_validate(row))
        except ValidationError:
            skipped += 1
    if skipped and not read:
        raise unreadable()
    if skipped:
        log.warning("Left out %d unreadable %s from Schwab's reply", skipped, model.__name__)
    return read
