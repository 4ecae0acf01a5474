"""Joins the portfolio and the thesis to a case, and freezes the bundle."""

from sqlalchemy import Connection

from shared import clock
from shared.flows import ledger
from shared.flows.audience import is_private
from shared.judgment.bundle import prepare
from shared.judgment.case import Brief, Case
from shared.portfolio.what_if import Obstacle
from shared.store import portfolio, prefs


def freeze(db: Connection, case: Case) -> Brief | Obstacle:
    thesis = case.trade.thesis if case.trade else ledger.context(db, case.request.symbol)
    overheard = not (case.request.from_terminal or is_private(case.request.chat))
    return prepare(case, portfolio.load(db), thesis, prefs.load(db), clock.now(), overheard=overheard)
