from dataclasses import replace
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from shared.messages.events import event_line, notices
from shared.messages.names import display_name
from shared.messages.portfolio import baseline_summary, portfolio_text
from shared.messages.voice import Voice
from shared.portfolio.changes import Change, ChangeKind, Leg
from shared.portfolio.instruments import classify
from shared.portfolio.positions import AssetClass
from shared.portfolio.reading import Source
from tests.support.statements import START, Watcher, account, held

GROUP = Voice("es", ZoneInfo("America/New_York"), START, show_amounts=False)
OWNER = replace(GROUP, language="en", show_amounts=True)
BILL = held("912797SK4", 20_000, 1, kind=AssetClass.BOND, name="US TREASURY BILL26U S T BILL DUE 10/29/26")


def change(kind, before=137, after=274, symbol="NVDA", **details):
    return Change(classify(symbol), kind, START, Decimal(before), Decimal(after), **details)


@pytest.mark.parametrize(
    ("instrument", "name"),
    [
        (classify("BRK.B"), "BRK/B"),
        (classify("META  260320P00510500"), "META put 510.5 (Mar 20)"),
        (BILL.instrument, "Treasury bill due Oct 29"),
        (classify("912810SM1", name="UST INFL IDX 0.25%02/50INFL INDEX DUE 02/15/50"), "UST INFL IDX due Feb 15, 2050"),
    ],
)
def test_instruments_have_readable_names(instrument, name):
    assert display_name(instrument, OWNER) == name


@pytest.mark.parametrize("kind", list(ChangeKind))
def test_every_kind_is_one_line_with_share_counts_only_for_the_owner(kind):
    moved = change(kind, legs=(Leg("Roth", Decimal(137)),), split_ratio=Decimal(2))
    assert "137" not in event_line(moved, GROUP) and "\n" not in event_line(moved, GROUP)
    assert event_line(moved, OWNER).endswith("(137 → 274)")


def test_a_split_is_named_by_its_ratio_unless_that_gives_the_shares_away():
    reverse = change(ChangeKind.SPLIT, 39, 13, split_ratio=1 / Decimal(3))
    assert event_line(reverse, GROUP) == "NVDA: split inverso 1 por 3; cambia la cantidad, no el valor"
    assert "39" not in event_line(replace(reverse, split_ratio=Decimal(7) / 39), GROUP)


def test_only_events_worth_hearing_get_a_notice_and_many_travel_as_one():
    quiet = [change(kind) for kind in (ChangeKind.INCREASED, ChangeKind.REINVESTMENT, ChangeKind.RESERVE)]
    quiet += [change(ChangeKind.SPLIT, repeat=True), change(ChangeKind.MATURED, symbol=BILL.symbol)]
    assert [notice.symbol for notice in notices([*quiet, change(ChangeKind.SPLIT)], [], GROUP)] == ["NVDA"]
    [grouped] = notices([change(ChangeKind.TRANSFER)] * 30, [], OWNER)
    assert grouped.text.endswith("And 10 more: “pm-cli portfolio changes”.")


def test_a_group_sees_weights_with_the_reserve_beside_cash_and_each_accounts_age():
    watcher = Watcher(
        account(held("KO", 1200, 50), BILL, cash=0), account(key="999", cash=20_000), source=Source.EXPORT
    )
    watcher.sync(account(key="999", cash=20_000), hours=3)
    assert portfolio_text(watcher.state.portfolio, GROUP).splitlines() == [
        "Tu cartera: 1 posición en 2 cuentas",
        "",
        "• KO: 60 %",
        "• Efectivo: 20 %",
        "• Letras del Tesoro: 20 % (vencen: 29 oct)",
        "",
        "Schwab 13:00 · …678 10:00",
    ]
    assert "$100,000.00 in all" in baseline_summary(watcher.state.portfolio, OWNER)
