"""Bundles written by hand, and the guard's verdict on a reply to one."""

import json
from datetime import UTC, datetime

from shared.errors import JudgmentValidationError
from shared.judgment.facts import Bundle, Fact, Key, Origin, Unit
from shared.judgment.guard import check
from shared.judgment.reply import Completion
from shared.preferences import Language

AT = datetime(2026, 3, 12, 18, 5, tzinfo=UTC)

_UNITS = {
    Unit.NAME: "ticker name underlying benchmark sector",
    Unit.WORDS: "thesis last_lesson met_condition question",
    Unit.LABEL: "asset_class action side range vs_benchmark vs_cost size vs_limit",
    Unit.CHANGE: "day_return month_return year_return benchmark_year_return from_high position_delta gain cost_change",
    Unit.PRICE: "last_price fill_price",
    Unit.RATIO: "pe_ratio",
    Unit.DATE: "next_earnings",
    Unit.QUANTITY: "quantity_before quantity_after",
    Unit.AMOUNT: "trade_value position_value gain_amount",
    Unit.DETAIL: "leg idea shortfall quote",
}
_UNIT_OF = {name: unit for unit, names in _UNITS.items() for name in names.split()}


def bundle_of(language: Language, **values: object) -> Bundle:
    """Arguments are the names of `Key`'s members, in lower case. None leaves a fact out."""
    facts = (
        Fact(Key[name.upper()], str(value), _UNIT_OF.get(name, Unit.PERCENT), Origin.COMPUTED, AT, "USD")
        for name, value in values.items()
        if value is not None
    )
    return Bundle(language, tuple(facts))


def completion_of(reply: object) -> Completion:
    content = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
    return Completion(content, "stop", "none", 0, 0, 0)


def rejection(reply: object, bundle: Bundle) -> JudgmentValidationError | None:
    try:
        check(completion_of(reply), bundle)
    except JudgmentValidationError as error:
        return error
    return None
