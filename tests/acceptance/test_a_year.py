"""One investor's year on the injected clock, with every message that reaches the group."""

import json
import re
from datetime import date, datetime, time, timedelta
from textwrap import dedent

import pytest

from shared import clock
from shared.market.hours import NEW_YORK
from shared.messages.escape import SIGNATURE
from tests.standins.gateway import GROUP, OWNER

THESIS = "La demanda de chips supera a la oferta. Vendo si baja de US$ 800. Horizonte 3 años"
LESSON = "Se rompió. Compré por entusiasmo, sin mirar a la competencia"
REPLY = "Respondé a este mensaje y lo anoto."
WHY_HELD = f"""¿Por qué la tenés, qué te haría cambiar de opinión y en qué plazo lo pensás?
        {REPLY}
        También vale «saltear» o «es mi compra mensual»."""
WHY_BOUGHT = "¿Por qué entraste, qué te haría cambiar de opinión y en qué plazo lo pensás?"
REMINDER = f"""
        Quedó sin anotar por qué entraste en NVDA. Con una frase alcanza, mientras lo tenés fresco. No te insisto más.
        {REPLY}"""


class Year:
    """Each step names every message that it must send. In one, `[…]` stands for lines that other tests check."""

    def __init__(self, pm, gateway):
        self.pm, self.gateway, self.read = pm, gateway, 0

    def on(self, day):
        clock.travel_to(datetime.combine(date.fromisoformat(day), time(12), NEW_YORK))

    def sync(self, *expected):
        done = self.pm("portfolio", "sync")
        assert done.code == 0, done.err
        self._receive(expected)

    def reply(self, text, *expected):
        quoted = self.gateway.messages[-1].id
        sent = {"text": text, "sender": OWNER, "message_id": f"re-{quoted}", "reply_to_id": quoted, "chat": GROUP}
        assert self.pm("chat", "--wait", stdin=json.dumps(sent)).json == {"handled": True}
        self._receive(expected)

    def _receive(self, expected):
        new, self.read = self.gateway.messages[self.read :], len(self.gateway.messages)
        texts = [message.text.removesuffix(SIGNATURE).strip() for message in new]
        assert len(texts) == len(expected) and all(message.chat == GROUP for message in new), texts
        for text, wanted in zip(texts, expected, strict=True):
            pattern = ".*".join(re.escape(part.strip()) for part in dedent(wanted).split("[…]"))
            assert re.fullmatch(pattern, text, re.DOTALL), text


@pytest.fixture
def year(pm, schwab, yahoo, model, gateway):
    lived = Year(pm, gateway)
    lived.on("2027-03-02")
    schwab.link(logged_in_at=clock.now() + timedelta(days=400))  # the weekly login has tests of its own
    schwab.open_account(cash=40_000)
    schwab.hold("VTI", 160, 250, cost=200, asset_type="COLLECTIVE_INVESTMENT")
    schwab.hold("KO", 400, 50, cost=40)
    for symbol, price in (("VTI", 250), ("KO", 50), ("NVDA", 1000), ("SPY", 500)):
        yahoo.list(symbol, price)
    return lived


def day_one(year):
    year.sync(f"""
        Ya estoy mirando tu cartera: 2 posiciones.
        […]
        Te voy a preguntar por una posición por día, de mayor a menor. Empecemos por VTI. {WHY_HELD}""")
    year.reply(
        "es mi compra mensual", "Anoté VTI como compra periódica. Las compras habituales van al resumen semanal."
    )
    year.sync()
    year.on("2027-03-03")
    year.sync(f"""
        Hoy toca KO. {WHY_HELD}""")
    year.reply(
        "Paga dividendos hace décadas",
        """
        Anoté tu tesis de KO. Queda marcada como escrita después de la compra.
        ¿Qué te haría cambiar de opinión?""",
    )
    year.reply(
        "si recortan el dividendo",
        """
        Lo sumé a tu tesis de KO.
        • «si recortan el dividendo»: no la puedo verificar, así que te la recuerdo cada seis meses.
        ¿En qué plazo lo pensás?""",
    )
    year.reply("un año", "Lo sumé a tu tesis de KO.\nPlazo: «un año», hasta el 3 mar 2028.")


def a_position_opens(year, schwab):
    year.on("2027-03-16")
    schwab.trade("NVDA", 20, 1000)
    year.sync(f"NVDA: abriste una posición, a US$ 1.000,00 […] 0 % → 20 % […] {WHY_BOUGHT}\n{REPLY} […]")
    year.on("2027-03-17")
    year.sync()
    year.on("2027-03-19")
    year.sync(REMINDER)
    understood = "• «si baja de US$ 800»: precio por debajo de US$ 800,00. Ahora está en US$ 1.000,00."
    year.reply(
        THESIS,
        f"""
        Anoté tu tesis de NVDA.
        {understood}
        Plazo: «3 años», hasta el 19 mar 2030.
        ¿Entendí bien? Respondé «sí» y lo vigilo, o «no».""",
    )
    year.reply("sí", f"Listo, lo vigilo para NVDA.\n{understood}")


def small_adds_a_reinvestment_and_a_split(year, schwab, yahoo):
    year.on("2027-04-02")
    year.sync()
    for day in ("2027-04-05", "2027-04-06"):
        year.on(day)
        schwab.trade("KO", 8, 50)
        year.sync()
    year.on("2027-04-07")
    schwab.trade("KO", 8, 50)
    year.sync("KO: agrandaste la posición un 6 % […] Tu tesis (3 mar): «Paga dividendos hace décadas» […]")
    year.on("2027-05-04")
    schwab.trade("VTI", 10, 250)
    schwab.reinvest("KO", 4, 50)
    year.sync("Tu semana\n• KO: se reinvirtió un dividendo\n• VTI: agrandaste la posición un 6,3 %")
    year.on("2027-06-08")
    schwab.split("NVDA", 10)
    yahoo.split("NVDA", 10)
    year.sync("NVDA: split 10 por 1; cambia la cantidad, no el valor")


def a_condition_trips(year, schwab, yahoo):
    year.on("2027-08-03")
    schwab.set_price("NVDA", 78)
    yahoo.set_price("NVDA", 78)
    yahoo.set_price("SPY", 480)
    year.sync(f"""
        NVDA: se cumplió una de tus condiciones.
        • «si baja de US$ 800»: precio por debajo de US$ 80,00 (nivel ajustado por split). Ahora está en US$ 78,00.
        Tu tesis (19 mar): «{THESIS}»
        Para comparar, SPY varió −4 % hoy.

        ¿Sigue en pie tu tesis?
        {REPLY}""")
    year.reply("Sigo creyendo, pero me pesa demasiado", "Lo anoté junto a tu tesis de NVDA.")
    for day, price in (("2027-08-04", 81), ("2027-08-05", 79)):
        year.on(day)
        schwab.set_price("NVDA", price)
        year.sync()


def a_trim_and_a_close(year, schwab, yahoo):
    year.on("2027-08-17")
    schwab.trade("NVDA", -50, 79)
    year.sync(f"""
        NVDA: achicaste la posición un 25 %, a US$ 79,00 […] −21 % […]
        • Tu tesis (19 mar): «{THESIS}»
        • Se cumple tu condición: «si baja de US$ 800» […]""")
    year.on("2027-09-07")
    year.sync(f"""
        Tu semana
        KO: el 3 mar dijiste que cambiarías de opinión con esto: «si recortan el dividendo». Tu tesis, ¿sigue en pie?
        {REPLY}""")
    year.reply("sigue en pie", "Lo anoté junto a tu tesis de KO.")
    year.on("2027-10-12")
    yahoo.set_price("NVDA", 70)
    schwab.trade("NVDA", -150, 70)
    year.sync(f"""
        NVDA: cerraste la posición, a US$ 70,00 […] −30 % […] «{THESIS}» […]
        Más allá de si ganaste o perdiste: ¿tu tesis se cumplió, se rompió o no está claro? ¿Qué aprendiste?
        {REPLY} […]""")
    year.reply(LESSON, "Anoté el cierre de NVDA: se rompió.")


def it_reopens_and_the_year_ends(year, schwab, yahoo):
    year.on("2028-01-11")
    yahoo.set_price("NVDA", 90)
    schwab.trade("NVDA", 50, 90)
    year.sync(f"""
        NVDA: abriste una posición, a US$ 90,00 […]
        La vez anterior (12 oct 2027) anotaste: «{LESSON}»
        {WHY_BOUGHT} […]""")
    year.on("2028-01-14")
    year.sync(REMINDER)
    year.on("2028-02-01")
    year.sync()
    year.on("2028-03-03")
    year.sync(f"""
        KO: terminó el plazo que te habías dado.
        • «un año»: el plazo que anotaste el 3 mar 2027 ya pasó.
        Tu tesis (3 mar 2027): «Paga dividendos hace décadas»

        ¿Sigue en pie tu tesis?
        {REPLY}""")
    year.sync()


def test_a_year_sends_these_messages_and_no_others(year, pm, schwab, yahoo, model):
    day_one(year)
    a_position_opens(year, schwab)
    small_adds_a_reinvestment_and_a_split(year, schwab, yahoo)
    a_condition_trips(year, schwab, yahoo)
    a_trim_and_a_close(year, schwab, yahoo)
    it_reopens_and_the_year_ends(year, schwab, yahoo)

    assert len(model.calls) == 5  # open, the third add, trim, close, reopen
    ledger = [(row["symbol"], row["status"], row["outcome"]) for row in pm("thesis", "list", "--json").json]
    assert ledger == [("KO", "open", None), ("VTI", "open", None), ("NVDA", "closed", "broke")]
    assert [(row["symbol"], row["owed"]) for row in pm("thesis", "pending", "--json").json] == [("NVDA", "thesis")]
