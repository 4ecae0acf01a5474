"""Whether a condition is met, and whether that is news."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal

from shared.market.hours import is_stale
from shared.thesis.conditions import PRICED_FORMS, Condition, Form, Rule
from shared.thesis.episodes import Episode

# A tripped condition can trip again only after its figure has been this far on the safe side.
_CLEAR_BY_PCT = Decimal(10)
_CLEAR_BY_POINTS = Decimal(5)


@dataclass(frozen=True)
class Figures:
    """What is known about one holding. An unknown figure leaves its conditions as they were."""

    today: date
    price: Decimal | None = None
    price_at: datetime | None = None
    weight_pct: Decimal | None = None
    weight_at: datetime | None = None
    pe_ratio: Decimal | None = None
    benchmark_returns_pct: dict[int, Decimal] = field(default_factory=dict)  # by condition, since its reference


def _anchored(condition: Condition, episode: Episode, figures: Figures) -> Condition:
    rule = condition.rule
    if rule is None or rule.form not in PRICED_FORMS or condition.reference or condition.level:
        return condition
    if rule.form is Form.PRICE:
        return replace(condition, level=rule.value)
    if episode.opened_at is None and not rule.from_today:
        return condition
    if rule.form is Form.MOVE and episode.entry_price is None:  # so that no other price is ever called the entry
        condition = replace(condition, rule=replace(rule, from_today=True))
    # An inherited holding's cost has no date, so there is no telling what the benchmark has done since.
    if rule.from_today or episode.entry_price is None or (rule.form is Form.LAG and episode.inherited):
        reference, at = figures.price, figures.price_at
        if at and is_stale(at, episode.entry_of(condition).at):
            return condition  # "here" is not where an old export left it; the first fresh price will do
    else:
        reference, at = episode.entry_price, episode.opened_at
    if reference is None:
        return condition
    level = reference * (100 + (rule.value if rule.above else -rule.value)) / 100 if rule.form is Form.MOVE else None
    return replace(condition, reference=reference, reference_at=at, level=level)


def figure_for(condition: Condition, rule: Rule, figures: Figures) -> Decimal | None:
    """The number that the rule is about."""
    if rule.form is Form.LAG:
        benchmark = figures.benchmark_returns_pct.get(condition.id)
        if benchmark is None or figures.price is None or not condition.reference:
            return None
        return benchmark - (figures.price / condition.reference - 1) * 100
    by_form = {Form.WEIGHT: figures.weight_pct, Form.PE: figures.pe_ratio}
    return by_form.get(rule.form, figures.price if condition.level else None)


def _checked(condition: Condition, figures: Figures) -> Condition:
    if (rule := condition.watched_rule) is None:
        return condition
    if rule.day is not None:
        return replace(condition, met=figures.today >= rule.day)
    if (figure := figure_for(condition, rule, figures)) is None:
        return condition
    limit = condition.level or rule.value
    beyond = figure - limit if rule.above else limit - figure
    clear_by = _CLEAR_BY_POINTS if rule.form is Form.LAG else limit * _CLEAR_BY_PCT / 100
    met = beyond >= 0 if rule.inclusive else beyond > 0
    is_clear = -beyond >= clear_by if condition.trips else not met
    return replace(condition, met=met, armed=condition.armed or is_clear)


def check(episode: Episode, figures: Figures) -> Episode:
    """With each condition in force given its reference price, once that is known, and its state."""
    checked = {c.id: _checked(_anchored(c, episode, figures), figures) for c in episode.conditions}
    return with_conditions(episode, list(checked.values()))


def with_conditions(episode: Episode, changed: list[Condition]) -> Episode:
    by_id = {condition.id: condition for condition in changed}
    updated = tuple(by_id.get(condition.id, condition) for condition in episode.all_conditions)
    return episode if updated == episode.all_conditions else replace(episode, all_conditions=updated)


def tripping(episode: Episode) -> list[Condition]:
    """Those that are met, and that the user has not been told about."""
    return [condition for condition in episode.conditions if condition.met and condition.armed]


def told(episode: Episode, conditions: list[Condition], now: datetime) -> Episode:
    return with_conditions(episode, [replace(c, armed=False, trips=(*c.trips, now)) for c in conditions])


def horizon_just_ended(episode: Episode, today: date) -> bool:
    ends = episode.horizon.ends if episode.horizon else None
    return ends is not None and ends <= today and ends != episode.announced_horizon


def watched_forms(episode: Episode) -> set[Form]:
    return {rule.form for condition in episode.conditions if (rule := condition.watched_rule)}
