"""The ledger as plain data, for `--json` and the exports."""

from typing import Any

from shared.thesis.conditions import Condition
from shared.thesis.entries import Entry
from shared.thesis.episodes import Episode

Document = dict[str, Any]


def _condition(condition: Condition) -> Document:
    return {
        "text": condition.text,
        "state": condition.state,
        "rule": condition.rule,
        "confirmed": condition.confirmed,
        "reference_price": condition.reference,
        "trigger_price": condition.level,
        "tripped_at": condition.trips,
    }


def _entry(entry: Entry, episode: Episode) -> Document:
    return {
        "id": entry.id,
        "at": entry.at,
        "kind": entry.kind,
        "text": entry.text,
        "outcome": entry.outcome,
        "horizon": entry.horizon,
        "conditions": [_condition(own) for own in episode.conditions_of(entry)],
        "after_the_fact": entry.after_the_fact,
        "withdrawn": episode.is_withdrawn(entry),
        "withdraws": entry.withdraws,
        "facts": entry.facts,
    }


def summary(episode: Episode) -> Document:
    return {
        "episode": episode.id,
        "symbol": episode.symbol,
        "former_symbols": episode.former_symbols,
        "status": episode.status,
        "opened_at": episode.opened_at,
        "held_before_watching": episode.inherited,
        "closed_at": episode.closed_at,
        "entry_price": episode.entry_price,
        "thesis": episode.thesis and episode.thesis.text,
        "horizon": episode.horizon,
        "regular_plan": episode.is_plan,
        "outcome": episode.verdict and episode.verdict.outcome,
        "owed": episode.owed,
        "conditions": [_condition(condition) for condition in episode.conditions],
    }


def in_full(episode: Episode) -> Document:
    return summary(episode) | {"entries": [_entry(entry, episode) for entry in episode.entries]}
