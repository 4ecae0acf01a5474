"""Small ledgers whose returns can be worked out in the head. Days count from a Monday."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.market.data import Split
from shared.market.history import Dividend, History
from shared.messages.report.parts import timeline
from shared.messages.voice import Voice
from shared.portfolio.changes import Change, ChangeKind
from shared.portfolio.positions import AssetClass, Instrument, Position
from shared.portfolio.reading import Activity, Transaction
from shared.thesis.entries import Entry, EntryKind
from shared.thesis.episodes import Episode
from shared.thesis.holdings import Holding, quoted
from shared.thesis.review.episode import Gap, review
from shared.thesis.review.plot import plot_of
from shared.thesis.review.record import Record
from shared.thesis.review.returns import Basis

ACME = Instrument("ACME", AssetClass.STOCK)
TODAY = 70


def at(day):
    return datetime(2026, 1, 5, 17, tzinfo=UTC) + timedelta(days=day)


def number(value):
    return Decimal(str(value))


def prices(steps, *, dividends=(), splits=(), until=TODAY):
    days = range(-7, until + 1)
    closes = [number(steps[max((step for step in steps if step <= day), default=min(steps))]) for day in days]
    return History(
        "X",
        "USD",
        at(until),
        at(-7).date(),
        tuple(at(day).date() for day in days),
        tuple(closes),
        tuple(Dividend(at(day).date(), number(amount)) for day, amount in dict(dividends).items()),
        tuple(Split(at(day).date(), number(ratio)) for day, ratio in dict(splits).items()),
    )


def fill(day, quantity, price=None, activity=Activity.TRADE, amount=None):
    price, amount = (None if value is None else number(value) for value in (price, amount))
    return Transaction(f"{day}:{quantity}", "678", at(day), activity, ACME, number(quantity), price, amount)


def seen(day, kind, before, after, **details):
    return Change(ACME, kind, at(day), number(before), number(after), **details)


FLAT = prices({0: 100})


def reviewed(history, *fills, holds=0, worth=1, cost=None, changes=(), benchmark=FLAT, instrument=ACME, **episode):
    """`holds` is the broker's quantity today, each unit `worth` that many dollars."""
    episode = Episode(1, instrument, **{"opened_at": at(0)} | episode)
    if not changes and not episode.inherited:
        changes = [seen(0, ChangeKind.OPENED, 0, fills[0].quantity)]
    position = Position(instrument, number(holds), number(holds * worth), cost and number(cost)) if holds else None
    holding = Holding(instrument, at(TODAY), quoted(instrument, number(worth)), None, None) if holds else None
    record = Record(at(TODAY), position, holding, fills, tuple(changes))
    return review(episode, record, history, benchmark, benchmark_symbol="SPY", now=at(TODAY))


def returns(found):
    pair = found.performance.return_pct, found.performance.benchmark_return_pct
    return tuple(None if value is None else round(float(value), 4) for value in pair)


def test_an_add_buys_the_benchmark_with_the_same_money_on_its_own_day():
    history, benchmark = prices({0: 100, 10: 50, 20: 75}), prices({0: 100, 10: 200})
    found = reviewed(history, fill(0, 10, 100), fill(10, 20, 50), holds=30, benchmark=benchmark)
    assert (returns(found), found.basis) == ((12.5, 50), Basis.PURCHASE)


def test_trimming_a_big_winner_sells_the_same_fraction_of_the_benchmark_and_never_shorts_it():
    history, benchmark = prices({0: 10, 10: 100}), prices({0: 100, 20: 120})
    found = reviewed(history, fill(0, 100, 10), fill(10, -50, 100), holds=50, benchmark=benchmark)
    assert returns(found) == (900, 10)


def test_dividends_go_to_the_shares_held_before_the_ex_date_on_both_sides():
    history, benchmark = prices({0: 100}, dividends={0: 9, 10: 2, 30: 3}), prices({0: 100}, dividends={20: 1})
    found = reviewed(history, fill(0, 10, 100), fill(10, 10, 100), holds=20, benchmark=benchmark)
    assert returns(found) == (4, 1)


def test_a_reinvested_dividend_counts_once_with_or_without_yahoo():
    fills = fill(0, 100, 100), fill(14, 2, 100, Activity.REINVESTMENT)
    history = prices({0: 100, 20: 110}, dividends={10: 2})
    assert returns(reviewed(history, *fills, holds=102))[0] == 12.2
    assert returns(reviewed(None, *fills, holds=102, worth=110))[0] == 12.2


def test_fees_come_out_of_the_return():
    assert returns(reviewed(prices({0: 100, 9: 101}), fill(0, 10, 100, amount=-1010), holds=10))[0] == 0


def test_a_short_gains_on_a_fall_pays_the_dividend_and_is_set_beside_a_short_benchmark():
    history, benchmark = prices({0: 100, 20: 80}, dividends={10: 1}), prices({0: 100, 20: 105})
    found = reviewed(history, fill(0, -10, 100), fill(21, 5, 80), holds=-5, benchmark=benchmark)
    assert (returns(found), found.performance.short) == ((19, -5), True)


def test_a_split_while_held_changes_nothing():
    history = prices({0: 10, 30: 12}, splits={14: 10})
    fills = fill(0, 10, 100), fill(14, 90, activity=Activity.SPLIT), fill(21, 100, 10)
    assert returns(reviewed(history, *fills, holds=200))[0] == 20
    assert returns(reviewed(None, *fills, holds=200, worth=12))[0] == 20


def test_a_split_after_the_sale_changes_neither_the_return_nor_what_came_after():
    history = prices({0: 10, 10: 12, 40: 18}, dividends={7: 0.1}, splits={30: 10})
    found = reviewed(history, fill(0, 10, 100), fill(14, -10, 120), closed_at=at(14))
    assert (returns(found)[0], found.afterwards.change_pct) == (21, 50)
    assert plot_of(found).sells == [(at(14).date(), 12)]


def test_a_reverse_split_that_pays_a_fraction_in_cash_still_adds_up():
    found = reviewed(prices({0: 10, 30: 15}, splits={14: 0.1}), fill(0, 25, 1), holds=2)
    assert (returns(found)[0], found.basis) == (50, Basis.PURCHASE)


@pytest.mark.parametrize(
    "history",
    [prices({0: 100, 14: 10, 30: 12}), prices({0: 10, 30: 12}), prices({0: 100}, until=10)],
    ids=["missed by Yahoo", "applied but not listed", "after our copy was fetched"],
)
def test_a_split_that_only_the_broker_shows_is_applied_once(history):
    changes = [seen(14, ChangeKind.SPLIT, 10, 100, split_ratio=Decimal(10))]
    assert returns(reviewed(history, holds=100, worth=12, changes=changes, inherited=True))[0] == 20


def test_a_spin_off_is_a_payout_although_yahoo_lists_it_as_a_split():
    found = reviewed(prices({0: 100}, splits={14: 1.281}), fill(0, 10, 128.1), holds=10)
    assert (returns(found)[0], found.basis) == (0, Basis.PURCHASE)


def test_a_history_that_contradicts_the_fills_is_left_out():
    found = reviewed(prices({0: 10}), fill(0, 10, 100), holds=10, worth=110)
    assert (returns(found)[0], found.gaps, plot_of(found)) == (10, (Gap.MISMATCH,), None)


def test_purchases_from_before_we_watched_date_the_return_when_they_add_up():
    history = prices({0: 50, 10: 100, 40: 110})
    found = reviewed(history, fill(0, 10, 50), holds=10, inherited=True, opened_at=at(28))
    assert (returns(found)[0], found.performance.since, found.on_cost_pct) == (120, at(0).date(), None)


def test_when_they_do_not_the_return_runs_from_when_we_began_watching():
    history, added = prices({0: 50, 10: 100, 40: 110}), [seen(35, ChangeKind.INCREASED, 30, 40)]
    fills = fill(0, 10, 50), fill(35, 10, 100)
    found = reviewed(history, *fills, holds=40, worth=110, cost=2200, changes=added, inherited=True, opened_at=at(28))
    assert (returns(found)[0], found.basis, found.performance.since) == (10, Basis.WATCHING, at(28).date())
    assert (found.performance.estimated, found.result_pct) == (False, 100)


def test_with_no_transactions_overlapping_changes_are_counted_once_at_closing_prices():
    changes = [seen(7, ChangeKind.INCREASED, 100, 102), seen(14, ChangeKind.INCREASED, 100, 110, flagged=True)]
    found = reviewed(prices({0: 100, 20: 110}), holds=110, changes=changes, inherited=True)
    assert [trade.move.quantity for trade in found.trades] == [2, 8]
    assert (returns(found)[0], found.performance.estimated) == (10, True)


def test_each_episode_has_only_its_own_trades():
    history = prices({0: 100, 7: 150, 30: 120})
    fills = fill(0, 10, 100), fill(7, -10, 150), fill(21, 5, 150)
    first, reopened = {"closed_at": at(7)}, {"opened_at": at(21), "changes": [seen(21, ChangeKind.OPENED, 0, 5)]}
    assert [returns(reviewed(history, *fills, holds=5, **one))[0] for one in (first, reopened)] == [50, -20]


def test_an_episode_with_no_transactions_does_not_borrow_an_earlier_ones():
    changes = [seen(21, ChangeKind.OPENED, 0, 5), seen(35, ChangeKind.CLOSED, 5, 0)]
    earlier = fill(0, 10, 100), fill(7, -10, 150)
    found = reviewed(prices({0: 100, 7: 150, 30: 120}), *earlier, changes=changes, opened_at=at(21), closed_at=at(35))
    assert (returns(found)[0], found.basis) == (-20, Basis.WATCHING)


def test_moving_shares_between_accounts_is_not_a_sale_and_a_purchase():
    moved = fill(14, -10, activity=Activity.TRANSFER), fill(16, 10, activity=Activity.TRANSFER)
    assert returns(reviewed(prices({0: 100, 15: 150}), fill(0, 10, 100), *moved, holds=10))[0] == 50


def test_shares_transferred_in_count_from_their_arrival():
    found = reviewed(prices({0: 100, 15: 150}), fill(0, 10, 20, Activity.TRANSFER), holds=10, inherited=True)
    assert (returns(found)[0], found.basis) == (50, Basis.ARRIVAL)


def test_an_option_is_valued_by_the_dollars_paid_and_expires_at_nothing():
    call, bought = replace(ACME, asset_class=AssetClass.OPTION), fill(0, 2, 5, amount=-1000)
    assert returns(reviewed(None, bought, holds=2, worth=600, instrument=call))[0] == 20
    expired = reviewed(None, bought, fill(30, -2, activity=Activity.EXPIRY), instrument=call, closed_at=at(30))
    assert (returns(expired)[0], expired.gaps) == (-100, (Gap.UNLISTED,))


def test_a_benchmark_that_stops_short_gives_no_comparison():
    found = reviewed(FLAT, fill(0, 10, 100), holds=10, benchmark=prices({0: 100}, until=TODAY - 6))
    assert (returns(found), found.gaps) == ((0, None), (Gap.NO_BENCHMARK,))


def test_with_no_starting_price_there_is_no_return():
    assert reviewed(None, holds=10, worth=100, inherited=True).performance is None


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 500), st.integers(1, 90)), min_size=1, max_size=9), st.sampled_from([1, -1]))
def test_holding_the_benchmark_itself_matches_it_and_fits_on_the_chart(steps, side):
    history = prices({7 * week: price for week, (price, _) in enumerate(steps)}, dividends={10: 1, 31: 2})
    sizes = [0, *(size * side for _, size in steps)]
    fills = [fill(7 * week, sizes[week + 1] - sizes[week], price) for week, (price, _) in enumerate(steps)]
    found = reviewed(history, *fills, holds=sizes[-1], benchmark=history)
    own, benchmark = returns(found)
    assert own == pytest.approx(benchmark, abs=0.001)
    plot = plot_of(found)
    assert all(0 <= plot.across(day) <= 1 and 0 < plot.height(price) < 1 for day, price in plot.held + plot.buys)
    assert 2 <= len(plot.price_ticks()) <= 7


def test_the_reports_timeline_folds_a_long_run_of_trades_but_not_across_the_users_words():
    note = Entry(1, at(1) + timedelta(hours=1), EntryKind.NOTE, "still fine")
    found = reviewed(FLAT, *(fill(day, 1, 100) for day in range(12)), holds=12, entries=(note,))
    events = timeline(found, Voice("en", UTC, at(TODAY), show_amounts=False))
    assert [event.kind for event in events] == ["buy", "buy", "entry", "buy", "buy", "more", "buy", "buy"]
    assert events[5].title == "6 more trades, until Jan 14"
