from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.errors import BadInput
from shared.numerals import AmbiguousNumber, read_number


@pytest.mark.parametrize(
    ("typed", "value"),
    [("150", "150"), ("1.200,50", "1200.5"), ("1,200.50", "1200.5"), ("12,5", "12.5"), ("0.125", "0.125"),
     (".5", "0.5"), ("1.200.000", "1200000"), ("1 200,5", "1200.5"), ("1200.500", "1200.5")],
)  # fmt: skip
def test_a_number_with_one_reading_needs_no_language(typed, value):
    assert read_number(typed) == Decimal(value)


def test_three_digits_after_one_mark_are_thousands_only_in_that_marks_language():
    assert read_number("1.500", "es") == read_number("1,500", "en") == 1500
    for typed, language in (("1.500", None), ("1.500", "en"), ("1,500", "es")):
        with pytest.raises(AmbiguousNumber, match=r"1500 or 1\.5\?"):
            read_number(typed, language)


@pytest.mark.parametrize("typed", ["", "1.2.3", "1,20,000", "1.200.50", "-5", "1e3", "NaN", "٣", "9" * 30])
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput, match="is not a number"):
        read_number(typed)


@given(st.decimals(0, 10**9, places=2))
def test_cents_read_back_in_both_languages(value):
    english = f"{value:,f}"
    assert read_number(english) == read_number(english.translate(str.maketrans(",.", ".,"))) == value
