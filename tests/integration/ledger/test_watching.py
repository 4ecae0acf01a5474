from datetime import timedelta

import pytest
from sqlalchemy import event

from shared import clock
from shared.store import database

TRIPPED = "se cumplió una de tus condiciones"


def export(folder, price, quantity=150):
    """A positions file of this moment, for an investor with no API."""
    path = folder / "positions.csv"
    path.write_text(
        f'"Positions for account Individual ...678 as of 10:00 AM ET, {clock.now():%Y/%m/%d}"\n\n'
        '"Symbol","Description","Quantity","Price","Market Value","Cost Basis","Security Type"\n'
        f'"NVDA","NVIDIA CORP","{quantity}","${price}","${price * quantity}","$30000","Equity"\n'
        '"Cash & Cash Investments","--","--","--","$70000","--","Cash and Money Market"\n'
    )
    return path


def test_a_trip_is_told_once_while_the_price_hovers_and_again_only_after_a_real_recovery(either_database, me):
    me.watches("NVDA", "price < 150")
    told, states = [], []
    for price in (150, 149, 151, 148, 170, 149):
        me.price("NVDA", price)
        told.append(TRIPPED in me.sync())
        states.append(me.shown("NVDA")["conditions"][0]["state"] == "met")
    assert told == [False, True, False, False, False, True]
    assert states == [False, True, False, True, False, True]


def test_a_crash_day_is_one_message_beside_the_benchmarks_move(me, yahoo):
    me.watches("NVDA", "si cae 20%")
    me.watches("KO", "si baja de 45")
    me.sync(days=1)
    me.price("NVDA", 155)
    me.price("KO", 44)
    yahoo.set_price("SPY", 450)
    alarm = me.sync()
    assert alarm.count("¿Siguen en pie") == 1
    assert "«si cae 20%»" in alarm and "«si baja de 45»" in alarm and "SPY varió −10 % hoy" in alarm


def test_weight_pe_and_lag_each_trip_on_their_own_figure(me, yahoo):
    yahoo.list("KO", 50, pe=25)
    me.watches("KO", "P/E > 30")
    me.watches("NVDA", "si pesa más de 35%")
    me.watches("VTI", "lags SPY by 10%")
    assert me.sync() == ""
    yahoo.listing("KO").pe = 31
    assert "P/E por encima de 30. Ahora está en 31." in me.sync(days=1)
    me.price("NVDA", 280)
    assert "Ahora está en 37,5 %" in me.sync()
    yahoo.set_price("SPY", 560)
    assert "Va 12 puntos atrás" in me.sync(days=1)


def test_falling_with_the_market_is_not_lagging_it_although_the_benchmark_was_cached_before_the_fall(me, yahoo):
    me.watches("NVDA", "lags SPY by 10%")
    me.sync(days=1)
    me.price("NVDA", 170)
    yahoo.set_price("SPY", 425)
    assert me.sync(hours=2) == ""


def test_a_lag_counts_from_the_purchase_and_may_be_met_when_it_is_written(me, schwab, yahoo):
    schwab.trade("AMD", 10, 100)
    me.sync()
    me.sync(days=1)
    yahoo.set_price("SPY", 560)
    assert "desde el 2 mar (US$ 100,00). Va 12 puntos atrás. Ya se cumple" in me.watches("AMD", "lags SPY by 10%")


def test_a_date_and_the_horizons_end_are_each_told_once(me):
    me.thesis("add", "KO", "--text", "Por un rato", "--breaks-if", "2027-03-04", "--horizon", "3 días")
    assert me.sync(days=1) == ""
    assert TRIPPED in me.sync(days=1)
    assert "terminó el plazo" in me.sync(days=1)
    assert me.sync(days=1) == ""


def test_a_quiet_round_asks_yahoo_nothing_and_writes_nothing_to_the_ledger(me, yahoo):
    me.watches("NVDA", "price < 150", "si pesa más de 50%")
    me.price("NVDA", 198)
    statements = []
    event.listen(database.engine(), "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert me.sync(hours=1) == ""
    writes = [sql for sql in statements if sql.startswith(("INSERT", "UPDATE"))]
    assert writes and not [sql for sql in writes if any(name in sql for name in ("episodes", "conditions", "outbox"))]
    assert yahoo.requests == []


@pytest.mark.parametrize(
    ("new", "old", "first"),
    [(10, 1, "yahoo"), (3, 2, "the broker's price"), (1, 5, "the broker's price"), (3, 2, "the broker's quantity")],
)
def test_a_split_trips_nothing_whoever_shows_it_first_and_rescales_levels_once(me, schwab, yahoo, new, old, first):
    me.watches("NVDA", "price < 150", "price > 250", "si cae 30%", "si pesa más de 38%", "si pesa menos de 25%")
    me.sync(days=1)
    price = round(200 * old / new, 2)
    yahoo.split("NVDA", new / old)
    if first == "the broker's price":
        schwab.set_price("NVDA", price)
    elif first == "the broker's quantity":
        schwab.split("NVDA", new, old)
        schwab.set_price("NVDA", 200)
    assert "condici" not in me.sync()
    if first != "the broker's quantity":
        schwab.set_price("NVDA", 200)
        schwab.split("NVDA", new, old)
    schwab.set_price("NVDA", price)
    assert "condici" not in me.sync(hours=1)
    levels = [float(condition["trigger_price"]) for condition in me.shown("NVDA")["conditions"][:3]]
    assert levels == pytest.approx([level * old / new for level in (150, 250, 140)])
    me.price("NVDA", round(price * 0.74, 2))
    assert "«price < 150»" in me.sync(days=8)


def test_a_level_written_on_the_day_of_a_split_is_rescaled(me, schwab):
    me.watches("NVDA", "price < 120")
    schwab.split("NVDA", 2)
    assert TRIPPED not in me.sync()
    assert float(me.shown("NVDA")["conditions"][0]["trigger_price"]) == 60


def test_a_price_that_halves_trips_at_once_if_yahoo_knows_no_split_and_later_if_yahoo_cannot_say(me, schwab, yahoo):
    me.watches("NVDA", "price < 150")
    me.watches("KO", "price < 40")
    yahoo.delist("KO")
    me.price("NVDA", 100)
    schwab.set_price("KO", 25)
    assert me.sync().startswith(f"NVDA: {TRIPPED}")
    assert me.sync(days=3).startswith(f"KO: {TRIPPED}")


def test_with_an_old_export_yahoos_price_counts_but_not_its_split_nor_a_stale_quote(newcomer, yahoo, tmp_path):
    path = export(tmp_path, 200)
    newcomer.sync("--csv", path)
    newcomer.watches("NVDA", "price < 150")
    newcomer.sync("--csv", path, days=1)
    yahoo.split("NVDA", 4)
    assert newcomer.sync("--csv", path, days=2) == ""
    assert float(newcomer.shown("NVDA")["conditions"][0]["trigger_price"]) == 37.5
    yahoo.set_price("NVDA", 36)
    yahoo.halt("NVDA")
    assert newcomer.sync("--csv", path, days=5) == ""
    yahoo.listing("NVDA").halted_at = None
    assert "US$ 37,50 (nivel ajustado por split). Ahora está en US$ 36,00" in newcomer.sync("--csv", path, days=1)


def test_a_fall_from_here_counts_from_todays_price_and_not_an_old_exports(newcomer, tmp_path):
    newcomer.sync("--csv", export(tmp_path, 100))
    clock.travel_to(clock.now() + timedelta(days=30))
    newcomer.yahoo.list("NVDA", 140)
    said = newcomer.watches("NVDA", "falls 10% from here", "lags SPY by 10%")
    assert "desde US$ 140,00, o sea precio en US$ 126,00" in said and "US$ 100,00" not in said
    assert "a US$ 100,00 el 2 mar" in newcomer.thesis("show", "NVDA")


def test_with_no_fresh_price_a_fall_from_here_waits_for_the_first(newcomer, tmp_path):
    newcomer.sync("--csv", export(tmp_path, 100))
    clock.travel_to(clock.now() + timedelta(days=30))
    newcomer.yahoo.fault = "error"
    assert "desde el próximo precio" in newcomer.watches("NVDA", "falls 10% from here")
    newcomer.sync("--csv", export(tmp_path, 140))
    assert float(newcomer.shown("NVDA")["conditions"][0]["trigger_price"]) == 126


def test_forgetting_the_only_account_is_a_transfer_that_owes_no_outcome(me, pm):
    me.watches("NVDA")
    assert pm("portfolio", "accounts", "forget", "678").code == 0
    assert {change["kind"] for change in pm("portfolio", "changes", "--json").json} == {"transfer"}
    assert (me.shown("NVDA")["status"], me.owed()) == ("closed", [])
