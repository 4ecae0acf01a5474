"""An opinion from request to outbox: `gather`, `freeze`, `consult` and `publish`; `recall` looks back."""

from sqlalchemy import Connection

from shared import codec
from shared.flows.opinions.recall import explain_message, history_message
from shared.judgment.request import Request
from shared.steps import Step
from shared.store import jobs

__all__ = ["ask", "explain_message", "history_message"]


def ask(db: Connection, request: Request, *, trace: str, key: str | None = None, wake: bool = True) -> int | None:
    case = {"request": codec.dump(request)}
    return jobs.add(db, Step.MARKET, case, trace=trace, subject=request.symbol, asked=True, key=key, wake=wake)
