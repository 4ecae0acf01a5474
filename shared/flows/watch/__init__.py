"""The ledger's round after each sync: conditions, horizons, reminders, the day's question and the digest."""

from shared.flows.watch.rounds import carry_out, decide
from shared.flows.watch.sight import fetch_for_receipt, look, survey

__all__ = ["carry_out", "decide", "fetch_for_receipt", "look", "survey"]
