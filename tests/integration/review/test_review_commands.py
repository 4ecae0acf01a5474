import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from html.parser import HTMLParser
from pathlib import Path

import pytest

from shared.flows import review as reviews
from shared.flows.audience import TERMINAL, voice_for
from shared.store.database import reading, writing
from shared.store.tables.market import market_cache
from shared.thesis.review.plot import plot_of

THESIS = "Demand <script>alert(1)</script> beats supply at $150 & $\\frac{"


@pytest.fixture
def story(pm, schwab, yahoo, on, sync):
    """ACME is bought, trips a condition, is added to and splits. OLD was there before we began watching."""
    on("2025-03-03")
    pm("prefs", "set", "language", "en")
    yahoo.list("SPY", closes={date(2024, 1, 2): 500, date(2025, 7, 1): 550})
    yahoo.list("ACME", 100)
    yahoo.list("OLD", closes={date(2024, 1, 2): 40, date(2025, 7, 1): 50})
    schwab.open_account(cash=50_000)
    schwab.hold("OLD", 100, 40, cost=20)
    sync()
    on("2025-03-10")
    schwab.trade("ACME", 137, 100)
    sync()
    conditions = ("--breaks-if", "price < 90", "--breaks-if", "margins shrink")
    pm("thesis", "add", "ACME", "--text", THESIS, *conditions, "--horizon", "1 year")
    on("2025-05-05")
    for service in (schwab, yahoo):
        service.set_price("ACME", 80)
    sync()
    on("2025-05-08")
    schwab.trade("ACME", 137, 80)
    sync()
    on("2025-07-07")
    for service in (schwab, yahoo):
        service.split("ACME", 2)
    sync()
    on("2025-09-08")
    for service in (schwab, yahoo):
        service.set_price("ACME", 54)
    schwab.set_price("OLD", 50)
    sync()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.pieces = set(), [], []
        self.feed(html)
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.pieces.append(data)


def report_page(pm):
    return Page(Path(pm("thesis", "report", "--json").json["path"]).read_text())


def test_a_review_lays_out_the_facts_ends_in_a_question_and_saves_its_chart(pm, story):
    text, _, path = pm("thesis", "review", "acme").out.rpartition("\n\nChart: ")
    assert text.splitlines() == [
        "Review of ACME (open)",
        "",
        "What you wrote:",
        f"• Mar 10, thesis (at $100.00): “{THESIS}”",
        "",
        "It breaks if:",
        "• “price < 90”: price below $45.00 (level adjusted for a split) (not met); tripped on May 5",
        "• “margins shrink” (not checkable)",
        "",
        "Horizon: “1 year”, until Mar 10, 2026. Horizon used: 50%.",
        "",
        "Trades:",
        "• Mar 10: bought (137 shares) at $100.00, or $50.00 after the split",
        "• May 8: added 100% (137 shares) at $80.00, or $40.00 after the split",
        "",
        "Return from Mar 10 to Sep 8, with dividends:",
        "• ACME: +20% (+$4,932.00)",
        "• SPY, same money on the same dates: +10%",
        "Price: $54.00 (Yahoo 15:00)",
        "",
        "Is it doing well for the reasons you wrote, or for others?",
    ]
    assert Path(path.strip()).read_bytes().startswith(b"\x89PNG")

    plot = plot_of(reviews.review_of("ACME"))
    assert (plot.buys, plot.levels) == ([(date(2025, 3, 10), 50), (date(2025, 5, 8), 40)], [45])
    assert (plot.entries, plot.benchmark[0][1], plot.benchmark[-1][1]) == ([date(2025, 3, 10)], 50, pytest.approx(55))


def test_an_inherited_holding_says_where_its_return_starts_even_after_a_trade_and_a_split_between_syncs(
    pm, story, schwab, yahoo, on, sync
):
    on("2025-09-09")
    schwab.trade("OLD", 80, 50)
    on("2025-09-11")
    for service in (schwab, yahoo):
        service.split("OLD", 4)
    sync()
    text = pm("thesis", "review", "OLD").out
    assert "Return from Mar 3 to Sep 11, with dividends:\n• OLD: +12.5% (+$1,000.00)" in text
    assert "the return runs from when I began watching" in text
    assert "On your cost, by Schwab: +50%" in text


def test_a_return_survives_a_rename_and_the_old_ticker_finds_it(pm, story, schwab, yahoo, on, sync):
    on("2025-09-15")
    schwab.rename("ACME", "ACMX")
    yahoo.list("ACMX", closes=yahoo.listing("ACME").closes, splits=yahoo.listing("ACME").splits)
    yahoo.delist("ACME")
    sync()
    found = pm("thesis", "review", "ACME", "--json").json
    assert (found["symbol"], found["returns"]["since"], found["returns"]["return_pct"]) == (
        "ACMX",
        "2025-03-10",
        "20.00",
    )


def test_with_yahoo_down_both_go_ahead_on_the_brokers_figures_and_say_what_is_missing(pm, story, yahoo):
    with writing() as db:
        db.execute(market_cache.delete())
    yahoo.fault = "error"
    found = pm("thesis", "review", "ACME", "--json").json
    assert (found["missing"], found["chart"], found["price"]["source"]) == (
        ["no_history", "no_benchmark"],
        None,
        "Schwab",
    )
    assert (found["returns"]["return_pct"], found["returns"]["benchmark_return_pct"]) == ("20.00", None)
    assert "I lack the prices of SPY" in report_page(pm).text


def test_a_group_gets_the_chart_and_no_amounts_and_the_report_goes_to_the_owner(pm, story, request, configure):
    gateway = request.getfixturevalue("gateway")
    printed = pm("thesis", "review", "ACME", "--deliver").out + pm("thesis", "report", "--deliver").out
    review, report = gateway.messages
    assert not re.search(r"\d", printed)
    assert review.chat.endswith("@g.us") and review.attachment and "ACME: +20%" in review.text
    assert not re.search("137|4,932", review.text)
    assert report.chat != review.chat and report.attachment

    configure(owner=None)
    refused = pm("thesis", "report", "--deliver")
    assert (refused.code, "PM_OWNER" in refused.err, len(gateway.messages)) == (2, True, 2)


def test_the_report_is_self_contained_and_tells_the_whole_story(pm, story, schwab, yahoo, on, sync):
    schwab.trade("ACME", -548, 54)
    sync()
    pm("thesis", "close", "ACME", "--outcome", "broke", "--text", "I was lucky")
    on("2025-10-06")
    yahoo.set_price("ACME", 27)
    page = report_page(pm)
    assert not page.tags & {"script", "link", "img", "iframe"} and "svg" in page.tags
    assert {address[0] for address in page.addresses} == {"#"}
    for expected in (
        THESIS,
        "Gained Lost Held 0 0 Broke 1 ACME 0 Unclear 0 0 This is a single case",
        "ACME plan: 12 months held: 6 months",
        "ACME May 5 “price < 90” You added to the position 3 days later",
        "ACME Sep 8 +20% −50% 0%",
        "I was lucky",
    ):
        assert expected in page.text


def test_before_any_sync_there_is_a_report_of_drafts_and_no_review_of_a_stranger(pm, yahoo):
    assert "Todavía no hay posiciones ni tesis" in report_page(pm).text
    assert pm("thesis", "review", "ACME").code == 2
    yahoo.list("ACME", 100)
    pm("thesis", "add", "ACME", "--text", "Espero una baja", "--breaks-if", "si baja de 80")
    found = pm("thesis", "review", "ACME", "--json").json
    assert (found["status"], found["returns"], Path(found["chart"]).exists()) == ("draft", None, True)
    assert "ACME (borrador)" in report_page(pm).text


def test_charts_drawn_together_come_out_alike_and_take_dollar_signs_as_text(pm, yahoo):
    yahoo.list("ACME", 100)
    pm("thesis", "add", "ACME", "--text", "Espero una baja")
    found = reviews.review_of("ACME")
    found = replace(found, benchmark=found.history, benchmark_symbol="$SPX_{$")
    with reading() as db:
        voice = voice_for(db, TERMINAL)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(reviews.chart_of, [found] * 3, [voice] * 3))) == 1
