from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.numerals import AmbiguousNumber
from shared.portfolio.positions import AssetClass, Instrument
from shared.thesis.parsing.dates import read_horizon
from shared.thesis.parsing.free_text import find_conditions, find_horizon
from shared.thesis.parsing.rules import Subject, read_rule

TODAY = date(2027, 3, 12)
NVDA = Subject(Instrument("NVDA", AssetClass.STOCK, "NVIDIA CORP"), TODAY, "VT", Decimal(400))

CHECKABLE = {
    "price < 150": [
        "price < 150", "price<150", "<150", "Price < $150.00", "si baja de 150", "Si baja de US$ 150.", "below 150",
        "si el precio cae por debajo de los 150 dólares", "if it drops below $150", "if NVDA falls under 150",
        "si $nvda baja de 150", "si nvidia vale menos de 150", "vendo si baja de u$s150", "si baja de 150, salgo",
        "precio menor a 150", "si el precio de NVDA baja de 150 usd", "if the stock price is below 150",
        "que baje de 150", "si perfora los 150", "si baja a menos de 150", "if NVDA's price goes below 150",
        "si cierra abajo de 150", "closes below $150",
    ],
    "price < 1200.5": ["si baja de US$ 1.200,50", "price < 1,200.50", "si baja de 1200,5"],
    "price < 1200": ["si baja de 1.200", "price below 1,200"],
    "price <= 150": [
        "price <= 150", "si cae a 150", "if it falls to $150", "si toca los 150", "hits 150", "stop loss 150",
    ],
    "price > 500": ["price > 500", "si supera los 500", "si pasa de US$500", "if it rises above 500", "si sube de 500"],
    "price >= 500": ["si llega a 500", "price ≥ 500", "if it reaches $500"],
    "move <= 20": [
        "si cae 20%", "si baja un 20 %", "si cae más del 20%", "falls 20%", "down 20% from entry", "a 20% drop", "-20%",
        "if it drops more than 20 percent", "caída del 20% desde mi compra", "si pierde 20 por ciento",
        "20% below my entry", "drops by 20% or more", "drop > 20%", "if it falls 20% from my entry price",
        "down 20% from my cost", "stop-loss del 20%",
    ],
    "move <= 50": ["si cae a la mitad", "loses half its value"],
    "move >= 50": ["si sube 50%", "if it's up 50%", "si sube 50% vendo la mitad"],
    "move >= 100": ["si se duplica", "if it doubles"],
    "weight > 15": [
        "si pesa más de 15%", "weight > 15%", "weight > 15", "si el peso en la cartera supera el 15%", "peso > 15 %",
        "if it is more than 15% of my portfolio", "si supera el 15% de la cartera", "if it weighs over 15%",
        "si representa más del 15% de mi cartera", "portfolio weight above 15%", "position > 15% of portfolio",
    ],
    "weight < 2.5": ["si pesa menos de 2,5%"],
    "pe > 40": ["P/E > 40", "pe>40", "si el PER supera 40", "if the P/E goes above 40x", "si el p/e pasa de 40 veces"],
    "lag >= 10 SPY": [
        "lags SPY by 10%", "if it underperforms the S&P 500 by more than 10 points", "si rinde 10% menos que el S&P",
        "si queda 10 puntos atrás del SPY", "si le pierde al SPY por más de 10%", "si pierde 10% contra el spy",
    ],
    "lag >= 10 VT": ["lags the benchmark by 10%", "si queda 10% por debajo del mercado", "10 points behind the index"],
    "2028-06-30": [
        "2028-06-30", "date > 2028-06-30", "si llega el 30 de junio de 2028", "after June 30, 2028", "30/06/2028",
        "6/30/2028", "en junio de 2028",
    ],
    "2028-03-12": ["en un año", "after 12 months"],
}  # fmt: skip

NOT_CHECKABLE = [
    "si el margen baja de 40%", "si el margen baja de 40", "if gross margin < 60", "if revenue falls 20%",
    "si las ventas caen 20%", "si la tasa sube de 5", "if rates go above 5%", "EPS < 3", "si baja de 40%",
    "si AMD baja de 150", "if SPY falls 20%", "si el mercado cae 20%", "si el precio del petróleo baja de 60",
    "if the price of oil drops below 60", "si el bitcoin cae 20%", "si no baja de 150", "si no supera los 500",
    "if it doesn't fall below 150", "unless it drops below 150", "si baja de 150 y el margen cae",
    "price < 150 or P/E > 40", "si cae 20% en un día", "if it falls 20% from its high", "drawdown > 20%",
    "si baja de 150 por tres meses", "si baja 20", "si sube más de 20", "si baja de 150 mil", "below 150k",
    "si baja de 150 pesos", "market cap < 500", "forward P/E > 40", "si lags AMD by 10%", "if it lags SPY",
    "si no es rentable en 2028", "03/04/2028", "2028-02-30", "150", "price < 0", "si cae 120%", "price < 1.2.3",
    "price < -5", "si se va el CEO", "dividend yield < 2%", "si el peso se devalúa 20%", "si el peso supera 1500", "",
    "if revenue doubles", "si el margen cae a la mitad",
]  # fmt: skip


def spelled(rule):
    if rule.day:
        return rule.day.isoformat()
    comparison = (">" if rule.above else "<") + ("=" if rule.inclusive else "")
    return f"{rule.form} {comparison} {rule.value.normalize():f} {rule.benchmark or ''}".strip()


@pytest.mark.parametrize("meant", CHECKABLE)
def test_each_form_is_read_as_people_type_it(meant):
    read = {text: (rule := read_rule(text, NVDA)) and spelled(rule) for text in CHECKABLE[meant]}
    assert read == dict.fromkeys(CHECKABLE[meant], meant)


def test_what_is_not_surely_a_form_is_never_read_as_one():
    assert [text for text in NOT_CHECKABLE if read_rule(text, NVDA)] == []


@pytest.mark.parametrize(
    ("text", "price"), [("price < 1.200", 1300), ("si baja de 1,200", 1300), ("si baja de 1.200", 2)]
)
def test_a_number_is_ambiguous_unless_the_language_and_the_price_agree(text, price):
    with pytest.raises(AmbiguousNumber):
        read_rule(text, replace(NVDA, price=Decimal(price)))


def test_reaching_a_level_has_no_direction_without_a_price():
    assert read_rule("si llega a 500", replace(NVDA, price=None)) is None


def test_a_price_on_an_option_could_be_the_premiums_or_the_shares():
    call = replace(NVDA, instrument=Instrument("NVDA  280121C00200000", AssetClass.OPTION, underlying="NVDA"))
    assert read_rule("si baja de 150", call) is None
    assert spelled(read_rule("si pesa más de 5%", call)) == "weight > 5"


@pytest.mark.parametrize(
    ("text", "ends"),
    [("2 años", "2029-03-12"), ("2y", "2029-03-12"), ("18 months", "2028-09-12"), ("un año y medio", "2028-09-12"),
     ("3-5 years", "2032-03-12"), ("entre 3 y 5 años", "2032-03-12"), ("6m", "2027-09-12"),
     ("hasta 2030", "2030-12-31"),
     ("a year", "2028-03-12"), ("1,5 años", "2028-09-12"), ("fin de año", "2027-12-31"), ("90 days", "2027-06-10"),
     ("2028-01-15", "2028-01-15"), ("5+ years", "2032-03-12"), ("largo plazo", None), ("2020", None), ("5", None)],
)  # fmt: skip
def test_a_horizon_keeps_its_words_and_gets_an_end_where_they_give_one(text, ends):
    horizon = read_horizon(text, TODAY)
    assert (horizon.text, horizon.ends) == (text, ends and date.fromisoformat(ends))


@pytest.mark.parametrize(
    ("text", "conditions", "horizon"),
    [
        ("La IA recién empieza. Vendo si baja de $150 o si el margen cae de 60%. Horizonte 3 años",
         ["si baja de $150", "si el margen cae de 60%"], "3 años"),
        ("Demand beats supply; I'd sell if it drops below $1,200.50, holding for 2 years",
         ["if it drops below $1,200.50"], "2 years"),
        ("Me gusta a 5 años, si cae 20% salgo", ["si cae 20% salgo"], "5 años"),
        ("Moat. 10 year horizon. price < 150", ["price < 150"], "10 year"),
        ("Es para el largo plazo", [], "largo plazo"),
        ("La compré a 150 porque cayó 20% hace 2 años", [], None),
        ("No vendo si baja de 150. Compro más si cae 20%. Si cae 30%, compro más", [], None),
        ("Quiero ver si la IA despega", [], None),
        ("Vendo si baja de 150 y si echan al CEO", ["si baja de 150 y si echan al CEO"], None),
        ("Vendo si baja de 150, y además echan al CEO", ["si baja de 150, y además echan al CEO"], None),
        ("Vendo si no es rentable hasta 2029", ["si no es rentable hasta 2029"], None),
    ],
)  # fmt: skip
def test_conditions_and_a_horizon_are_cut_out_of_free_text(text, conditions, horizon):
    found = find_horizon(text, TODAY)
    assert (find_conditions(text, NVDA), found and found.text) == (conditions, horizon)


WORDS = st.sampled_from(
    ["si", "o si", "y", "baja de", "cae 20%", "1.500", ",", ".", "a 999 años", "hasta 2030", "İ", "<"]
)


@given(st.lists(WORDS | st.text(max_size=4), max_size=14).map(" ".join))
def test_whatever_is_found_is_the_users_own_words(text):
    horizon = find_horizon(text, TODAY)
    for words in [*find_conditions(text, NVDA, asked=True), *([horizon.text] if horizon else [])]:
        assert words in text
