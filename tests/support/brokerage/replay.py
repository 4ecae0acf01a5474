"""Feeds a history to the product's reconciler."""

from shared.portfolio.reconciler.reconcile import reconcile
from shared.portfolio.reconciler.state import State
from shared.preferences import Preferences


def replay(history):
    """The changes reported at each sync, and the quantities believed at the end."""
    state, preferences, changes = State(), Preferences(), []
    for reading in history.readings:
        result = reading and reconcile(state, reading, preferences)
        state = result.state if result else state
        changes.append(result.changes if result else [])
    return changes, {position.symbol: position.quantity for position in state.portfolio.positions}
