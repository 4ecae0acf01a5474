"""Reasons for a fallback that come from neither the guard nor the model's server."""

NOT_CONFIGURED = "not_configured"
OVER_BUDGET = "over_budget"
INTERRUPTED = "interrupted"  # the worker died or failed, perhaps after the call was paid for
NO_FACTS = "no_facts"  # not held, and Yahoo is down: nothing to comment on
