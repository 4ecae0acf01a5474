"""Most of a year with a sample portfolio, told through the same commands a user runs."""

import shlex
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from producers.cli import output
from producers.demo.account import SampleAccount
from producers.demo.market import CHIP, INDX, LISTINGS, MART, MEDS
from producers.demo.script import SCRIPTS
from shared import clock
from shared.errors import PmError
from shared.market.hours import NEW_YORK
from shared.preferences import Language


def _scene(month: int, day: int, title: str) -> None:
    moment = datetime(2026, month, day, 14, 5, tzinfo=NEW_YORK)
    clock.travel_to(moment)
    for listing in LISTINGS:
        listing.publish()
    output.show(f"\n━━ {moment:%b} {day}: {title} ".ljust(80, "━"))


def tell(run: Callable[[list[str]], int], replies: list[dict[str, object]], folder: Path, language: Language) -> None:
    script, account = SCRIPTS[language], SampleAccount(folder, Decimal(80_000))

    def pm(*arguments: str) -> None:
        output.show(f"\n$ pm-cli {shlex.join(arguments)}")
        if run(list(arguments)) != 0:
            raise PmError("The demo stopped at the command above.")

    def sync() -> None:
        pm("portfolio", "sync", "--csv", account.export_positions(), "--transactions", account.export_transactions())

    _scene(1, 12, "the first sync is a baseline")
    pm("prefs", "set", "language", language)
    pm("prefs", "set", "benchmark", INDX.symbol)
    for listing, quantity in ((INDX, 80), (MEDS, 150), (MART, 160)):
        account.trade(listing, quantity)
    sync()
    pm("thesis", "add", INDX.symbol, MEDS.symbol, "--text", script.index_thesis)
    pm("thesis", "add", MART.symbol, "--text", script.mart_thesis)

    _scene(2, 10, "a new position")
    account.trade(CHIP, 120)
    replies.append(script.on_opening)
    sync()
    conditions = [part for condition in script.chip_conditions for part in ("--breaks-if", condition)]
    pm("thesis", "add", CHIP.symbol, "--text", script.chip_thesis, *conditions, "--horizon", script.chip_horizon)

    _scene(5, 12, "an add")
    account.trade(CHIP, 30)
    replies.append(script.on_adding)
    sync()

    _scene(7, 14, "a close")
    account.trade(MART, -160)
    replies.append(script.on_closing)
    sync()
    pm("thesis", "close", MART.symbol, "--outcome", "broke", "--text", script.mart_lesson)

    _scene(7, 14, "the model invents a P/E, and is caught")
    replies.append(script.with_invented_figure)
    pm("judgment", "opine", CHIP.symbol)
    pm("judgment", "costs")

    _scene(11, 17, "looking back")
    sync()
    pm("thesis", "review", CHIP.symbol)
    pm("thesis", "report")
