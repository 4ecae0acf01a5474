import pytest

from shared.errors import BadInput
from shared.portfolio.symbols import parse_symbol


@pytest.mark.parametrize(
    ("typed", "symbol"),
    [
        (" $nvda ", "NVDA"),
        ("brk.b", "BRK/B"),
        ("BRK-B", "BRK/B"),
        ("ocdo.l", "OCDO.L"),
        ("$spx", "$SPX"),
        ("912797sk4", "912797SK4"),
        ("MU 06/26/2026 565.50 P", "MU    260626P00565500"),
        ("meta250131P00510000", "META  250131P00510000"),
    ],
)
def test_each_way_of_typing_a_symbol_gives_schwabs_spelling(typed, symbol):
    assert parse_symbol(typed) == symbol


@pytest.mark.parametrize("typed", ["", "two words", "../etc", "NVDA;ls", "A" * 40])
def test_what_is_not_a_symbol_is_refused(typed):
    with pytest.raises(BadInput, match="is not a symbol"):
        parse_symbol(typed)
