"""The thesis ledger's use cases. Each runs inside its caller's transaction and never calls out."""

from shared.flows.ledger.correcting import correct, rejoin
from shared.flows.ledger.following import begin_watching, context, follow, is_routine
from shared.flows.ledger.reading import list_message, pending, pending_message, thesis_message
from shared.flows.ledger.writing import apply, reword

__all__ = [
    "apply",
    "begin_watching",
    "context",
    "correct",
    "follow",
    "is_routine",
    "list_message",
    "pending",
    "pending_message",
    "rejoin",
    "reword",
    "thesis_message",
]
