from decimal import Decimal

import pytest

from shared.errors import BadInput
from shared.portfolio.size import Idea, Measure, Side, parse_size


@pytest.mark.parametrize(
    ("side", "text", "measure", "size"),
    [
        ("buy", "10", "shares", "10"),
        ("buy", "2,5 acciones", "shares", "2.5"),
        ("buy", "una acción", "shares", "1"),
        ("buy", "10 shares more", "shares", "10"),
        ("buy", "2 mil acciones", "shares", "2000"),
        ("buy", "1.500 dólares", "dollars", "1500"),
        ("buy", "$1,500", "dollars", "1500"),
        ("buy", "US$ 1.200,50", "dollars", "1200.50"),
        ("buy", "u$s500", "dollars", "500"),
        ("buy", "1500usd", "dollars", "1500"),
        ("buy", "1.5k", "dollars", "1500"),
        ("buy", "mil dolares", "dollars", "1000"),
        ("buy", "dos mil dolares", "dollars", "2000"),
        ("buy", "5%", "percent_of_portfolio", "5"),
        ("buy", "un 20 % más", "percent_of_position", "20"),
        ("buy", "150% of my position", "percent_of_position", "150"),
        ("sell", "25%", "percent_of_position", "25"),
        ("sell", "el 2 por ciento de la cartera", "percent_of_portfolio", "2"),
        ("sell", "la mitad", "percent_of_position", "50"),
        ("sell", "a quarter", "percent_of_position", "25"),
        ("sell", "ALL", "all", None),
        ("buy", "todo", "all", None),
    ],
)
def test_a_size_is_shares_dollars_a_percentage_or_everything(side, text, measure, size):
    assert parse_size(Side(side), text) == Idea(Side(side), Measure(measure), size and Decimal(size))


@pytest.mark.parametrize("text", ["", "some", "0", "-5", "150%", "$5%", "$10 shares", "1.2.3", "1e9", "9" * 20, "NaN"])
def test_an_unclear_or_impossible_size_is_refused(text):
    with pytest.raises(BadInput):
        parse_size(Side.SELL, text)
