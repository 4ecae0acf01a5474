import pytest

from shared.errors import BadInput
from shared.flows.portfolio import record
from shared.preferences import Preferences
from shared.services.exports.positions import read_positions
from shared.store.database import writing

NVDA, KO = "NVDA,100,10000", "KO,40,2000"
CASH, TOTAL = "Cash & Cash Investments,--,500", "Account Total,--,12500"


@pytest.fixture
def export(tmp_path):
    def write(day, *rows):
        title = f'"Positions for account Individual ...123 as of 02:19 PM ET, 2026/05/{day}"'
        path = tmp_path / f"{day}.csv"
        path.write_text("\n".join([title, "Symbol,Quantity,Market Value", *rows, ""]))
        return path

    return write


def held(pm):
    return [each["symbol"] for each in pm("portfolio", "show", "--json").json["positions"]]


@pytest.mark.parametrize("ending", [CASH, TOTAL])
def test_a_file_that_lost_its_end_and_some_positions_is_refused(pm, export, ending):
    pm("portfolio", "sync", "--csv", export(11, NVDA, KO, ending))
    refused = pm("portfolio", "sync", "--csv", cut := export(12, NVDA))
    assert refused.code == 2 and "cut short" in refused.err
    with pytest.raises(BadInput, match="cut short"), writing() as db:
        record(db, read_positions(cut), Preferences())
    assert held(pm) == ["NVDA", "KO"]


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ((NVDA, KO), (NVDA,), ["NVDA"]),
        ((NVDA, KO, CASH), (NVDA, CASH), ["NVDA"]),
        ((NVDA, KO, CASH), (NVDA, KO), ["NVDA", "KO"]),
    ],
)
def test_a_typed_list_a_real_sale_and_a_file_that_loses_nothing_are_taken(pm, export, first, second, left):
    pm("portfolio", "sync", "--csv", export(11, *first))
    assert pm("portfolio", "sync", "--csv", export(12, *second)).code == 0
    assert held(pm) == left
