from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from shared.market.data import Split
from shared.messages.thesis import alarms
from shared.messages.voice import Voice
from shared.portfolio.changes import Change, ChangeKind
from shared.portfolio.positions import AssetClass, Instrument
from shared.thesis import splits
from shared.thesis.checks import Figures
from shared.thesis.conditions import Condition, Form, Rule
from shared.thesis.entries import DayFacts, Entry, EntryKind
from shared.thesis.episodes import Episode
from shared.thesis.holdings import quoted
from shared.thesis.routine import is_usual_purchase
from shared.thesis.watching import Alarm

BOUGHT = datetime(2027, 3, 2, 16, tzinfo=UTC)
LATER = date(2027, 6, 8)
KO = Instrument("KO", AssetClass.STOCK)
FLOOR = Condition(1, 1, "price < 80", Rule(Form.PRICE, Decimal(80)), level=Decimal(80))
HELD = Episode(
    1,
    KO,
    opened_at=BOUGHT,
    entry_price=Decimal(100),
    last_price=Decimal(100),
    entries=(Entry(1, BOUGHT, EntryKind.THESIS, "A long thesis. " * 99, DayFacts(Decimal(100))),),
    all_conditions=(FLOOR,),
)


def test_a_spin_off_lowers_levels_once_although_yahoo_lists_it_as_a_split():
    ours = splits.after_spin_off(HELD, LATER, Decimal("1.25"), Decimal(80))
    both = splits.after_yahoos_splits(ours, [Split(LATER - timedelta(days=1), Decimal("1.27"))])
    assert (both.conditions[0].level, both.entry_price) == (64, 80)


def test_two_splits_of_one_ratio_both_count_and_one_from_before_the_purchase_does_not():
    listed = [Split(day, Decimal(2)) for day in (date(2027, 1, 5), LATER, date(2028, 2, 1))]
    episode = splits.after_brokers_split(HELD, LATER, Decimal(2), Decimal(50))
    assert splits.after_yahoos_splits(episode, listed).conditions[0].level == 20


def test_a_level_written_after_a_split_that_we_learn_of_late_is_left_alone():
    written = replace(HELD.entries[0], at=datetime(2027, 7, 1, tzinfo=UTC), facts=DayFacts(Decimal(25)))
    episode = splits.after_brokers_split(replace(HELD, entries=(written,)), LATER, Decimal(4), Decimal(25))
    assert (episode.conditions[0].level, episode.entry_price) == (80, 25)


def test_bonds_and_options_are_priced_as_people_quote_them():
    assert quoted(Instrument("X", AssetClass.BOND), Decimal(9850), Decimal(10_000)) == Decimal("98.5")
    assert quoted(Instrument("X", AssetClass.OPTION), Decimal(-500), Decimal(-2)) == Decimal("2.5")


def purchase(before, after):
    return Change(KO, ChangeKind.INCREASED, BOUGHT, Decimal(before), Decimal(after), unit_value=Decimal(50))


def test_a_plans_purchase_is_measured_from_the_one_before_and_not_from_the_last_comment():
    earlier = [purchase(100, 102), purchase(102, 104)]
    assert is_usual_purchase(purchase(100, 106), earlier, [])
    assert not is_usual_purchase(purchase(100, 110), earlier, [])


def test_a_first_purchase_is_usual_by_the_brokers_history_or_else_by_its_size():
    assert is_usual_purchase(purchase(10, 20), [], [Decimal(500)])
    assert not is_usual_purchase(purchase(10, 20), [], [])


def test_a_crash_across_many_holdings_names_them_all_in_one_short_message():
    episodes = [replace(HELD, instrument=replace(KO, symbol=f"S{number}X")) for number in range(60)]
    raised = [Alarm(episode, Figures(LATER, Decimal(70), BOUGHT), (FLOOR,), False) for episode in episodes]
    text = alarms.message(raised, None, Voice("en", ZoneInfo("UTC"), BOUGHT, False), in_terminal=False).text
    assert all(episode.symbol in text for episode in episodes) and len(text) < 2000
