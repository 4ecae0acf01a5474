from datetime import date, timedelta
from decimal import Decimal

import pytest

from tests.support.cases import NOW, voice


@pytest.mark.parametrize(
    ("value", "spanish", "english"),
    [
        ("1234567.895", "US$ 1.234.567,90", "$1,234,567.90"),
        ("-12.5", "−US$ 12,50", "−$12.50"),
        ("0.0432", "US$ 0,0432", "$0.0432"),
    ],
)
def test_money_follows_each_languages_format(value, spanish, english):
    assert (voice("es").money(Decimal(value)), voice("en").money(Decimal(value))) == (spanish, english)


@pytest.mark.parametrize(
    ("value", "text"), [("25", "+25 %"), ("-6.84", "−6,8 %"), ("0.04", "+0,04 %"), ("-0.001", "0 %")]
)
def test_a_change_keeps_its_sign_and_a_sliver_is_not_nothing(value, text):
    assert voice().percent(Decimal(value), signed=True) == text


def test_an_old_time_shows_its_day_and_an_old_day_its_year():
    assert voice().moment(NOW) == "14:05"
    assert voice().moment(NOW - timedelta(days=2)) == "8 jun 14:05"
    assert voice("en").day(date(2024, 3, 12)) == "Mar 12, 2024"


def test_a_long_quotation_is_never_cut_inside_a_number():
    assert voice().quote("vendo si baja de 1500 dólares", limit=19) == "«vendo si baja de…»"
