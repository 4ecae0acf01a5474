from datetime import timedelta

from shared import clock


def test_a_pe_that_is_already_met_is_looked_up_and_said_in_the_receipt(either_database, account, phone, yahoo, entries):
    yahoo.list("KO", 60, pe=35)
    assert "35" in phone.ask("tesis KO: Buen negocio. Vendo si el P/E supera 30").text
    assert "Ya se cumple" in phone.ask("sí").text
    assert len(entries("KO")) == 1


def test_a_lag_that_is_already_met_is_said_in_the_receipt(phone, trade, yahoo, schwab, pm):
    alert = trade("AMD", 50, 170)
    clock.travel_to(clock.now() + timedelta(days=2))
    schwab.set_price("AMD", 140)
    pm("portfolio", "sync")
    phone.ask("Le gana a Intel. Vendo si queda 10 puntos atrás del mercado", quoting=alert)
    assert "puntos atrás. Ya se cumple" in phone.ask("sí").text
