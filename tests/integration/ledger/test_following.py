from datetime import date
from decimal import Decimal

from shared import clock
from shared.flows import ledger
from shared.portfolio.changes import Change, ChangeKind
from shared.portfolio.positions import AssetClass, Instrument
from shared.store import portfolio
from shared.store.database import writing


def follow(symbol, kind, before, after, **more):
    change = Change(Instrument(symbol, AssetClass.STOCK), kind, clock.now(), Decimal(before), Decimal(after), **more)
    with writing() as db:
        return ledger.follow(db, change, portfolio.load(db))


def test_a_spin_off_lowers_the_parents_levels_and_a_transfer_out_asks_nothing(me):
    me.watches("KO", "price < 45")
    me.watches("VTI")
    clock.travel_to(clock.now().replace(day=9))
    follow("BOTL", ChangeKind.SPIN_OFF, 0, 100, unit_value=Decimal(75), former_symbol="KO")
    follow("VTI", ChangeKind.TRANSFER, 20, 0)
    assert float(me.shown("KO")["conditions"][0]["trigger_price"]) == 30
    assert (me.shown("VTI")["status"], me.owed()) == ("closed", [("BOTL", "thesis")])


def test_a_spin_off_that_reaches_a_second_account_lowers_the_levels_no_further(me):
    me.watches("KO", "price < 45")
    clock.travel_to(clock.now().replace(day=9))
    follow("BOTL", ChangeKind.SPIN_OFF, 0, 100, unit_value=Decimal(75), former_symbol="KO")
    follow("BOTL", ChangeKind.SPIN_OFF, 100, 150, unit_value=Decimal(75), former_symbol="KO", repeat=True)
    assert float(me.shown("KO")["conditions"][0]["trigger_price"]) == 30


def test_going_from_long_to_short_asks_for_the_outcome_now_and_the_new_thesis_later(me):
    me.watches("KO")
    context = follow("KO", ChangeKind.REVERSED, 300, -100, flagged=True)
    assert (context.asking, context.thesis.text) == ("outcome", "Porque sí")
    assert me.owed() == [("KO", "outcome"), ("KO", "thesis")]


def test_day_one_questions_go_one_a_day_largest_first_and_stop_while_unanswered(newcomer, schwab):
    schwab.hold("PEP", 10, 100)
    schwab.hold("SWVXX", 90_000, 1, asset_type="MUTUAL_FUND")
    schwab.hold("912797KJ5", 80_000, 99, asset_type="FIXED_INCOME", name="US TREASURY BILL", maturity=date(2027, 9, 2))
    assert "Empecemos por NVDA" in newcomer.sync()
    assert newcomer.sync(hours=20) == ""
    assert "Hoy toca KO" in newcomer.sync(hours=4)
    assert "pm-cli thesis add VTI" in newcomer.sync(days=1)
    assert newcomer.sync(days=1) == newcomer.sync(days=30) == ""
    assert [symbol for symbol, _ in newcomer.owed()] == ["NVDA", "KO", "VTI", "PEP"]
    assert "VTI" in newcomer.thesis("skip")
    assert "Hoy toca PEP" in newcomer.sync(days=1)


def test_new_positions_get_one_reminder_between_them_and_then_silence(me, schwab):
    schwab.trade("AMD", 10, 100)
    schwab.trade("TSM", 20, 100)
    assert me.sync().count("¿Por qué entraste") == 2
    assert me.sync(days=2) == ""
    assert me.sync(days=1).startswith("Quedó sin anotar por qué entraste en TSM y AMD.")
    assert me.sync(days=7) == me.sync(days=7) == ""
    assert me.owed() == [("TSM", "thesis"), ("AMD", "thesis")]


def test_a_draft_becomes_the_thesis_and_counts_its_fall_from_the_fill(me, schwab):
    me.watches("AMD", "si cae 20%")
    schwab.trade("AMD", 10, 110)
    comment = me.sync()
    assert "«Porque sí»" in comment and "¿Por qué entraste" not in comment
    shown = me.shown("AMD")
    assert (shown["status"], shown["entries"][0]["after_the_fact"]) == ("open", False)
    assert float(shown["conditions"][0]["trigger_price"]) == 88


def test_an_outcome_still_owed_after_reopening_goes_to_the_earlier_episode(me, schwab, pm):
    me.watches("KO")
    schwab.trade("KO", -300, 50)
    me.sync()
    schwab.trade("KO", 100, 50)
    me.sync()
    me.thesis("close", "KO", "--outcome", "held")
    assert (me.shown("KO")["status"], me.owed()) == ("open", [("KO", "thesis")])


def test_a_thesis_and_its_conditions_survive_a_rename(me, schwab):
    me.watches("KO", "price < 40")
    schwab.rename("KO", "COKE")
    me.sync()
    assert me.shown("KO") == me.shown("COKE")
    assert (me.shown("COKE")["thesis"], me.owed()) == ("Porque sí", [])
    schwab.set_price("COKE", 39)
    assert "COKE: se cumplió" in me.sync()


def test_a_merger_ends_the_thesis_and_asks_about_each_side_in_turn(me, schwab):
    me.watches("KO", "price < 40")
    schwab.merge("KO", "PEP", 2)
    assert "se cumplió una" not in me.sync()
    assert me.owed() == [("KO", "outcome"), ("PEP", "thesis")]
    assert "KO ya no está en tu cartera" in me.sync(days=1)


def test_moving_shares_between_accounts_leaves_the_thesis_alone(me, schwab):
    schwab.open_account("87654321")
    me.sync()
    me.watches("KO", "price < 40")
    before = me.shown("KO")
    schwab.transfer("KO", 300, "12345678", "87654321")
    me.sync()
    assert (me.shown("KO"), me.owed()) == (before, [])


def test_a_newly_linked_accounts_holdings_join_the_daily_questions(me, schwab):
    schwab.hold("PEP", 10, 100, account="87654321")
    assert "¿Por qué" not in me.sync()
    assert "Hoy toca PEP" in me.sync(days=1)


def test_an_expired_option_asks_for_an_outcome_only_if_it_had_a_thesis(me, schwab):
    options = ["NVDA  270305C00250000", "NVDA  270305C00260000"]
    for option in options:
        schwab.trade(option, 1, 2, asset_type="OPTION")
    me.sync()
    me.watches(options[0])
    me.thesis("skip", options[1])
    me.sync(days=4)
    for option in options:
        schwab.expire(option)
    assert "¿tu tesis se cumplió" in me.sync()
    assert me.owed() == [(options[0], "outcome")]


def test_a_plans_usual_purchases_go_to_the_digest_and_an_unusual_one_does_not(me, schwab):
    me.thesis("plan", "VTI", "--text", "es mi compra mensual")
    for _ in range(2):
        schwab.trade("VTI", 4, 250)
        assert me.sync(days=1) == ""
        digest = me.sync(days=29)
        assert digest.startswith("Tu semana") and "VTI" in digest
    schwab.trade("VTI", 12, 250)
    assert me.sync().startswith("VTI: agrandaste")


def test_the_digest_names_earnings_ahead_and_asks_every_six_months_about_what_code_cannot_check(me, yahoo):
    me.watches("KO", "si recortan el dividendo")
    yahoo.list("NVDA", 200, earnings=date(2027, 3, 11))
    assert me.sync(days=7) == "Tu semana\nVienen los resultados de NVDA (11 mar)."
    assert me.sync(days=168) == ""
    assert "«si recortan el dividendo». Tu tesis, ¿sigue en pie?" in me.sync(days=7)
    assert me.sync(days=7) == ""
