from datetime import date

import pytest

from shared.portfolio.instruments import classify
from shared.portfolio.positions import AssetClass as Class


@pytest.mark.parametrize(
    ("symbol", "stated", "name", "expected", "maturity"),
    [
        ("912797AB1", Class.BOND, "US TREASURY BILL27U S T BILL DUE 03/04/27", Class.TREASURY_BILL, date(2027, 3, 4)),
        ("912797AB1", Class.OTHER, None, Class.TREASURY_BILL, None),
        ("91282CAA1", Class.BOND, "UST INFL IDX 1%01/33INFL INDEX DUE 01/15/33", Class.BOND, date(2033, 1, 15)),
        ("06051XAA1", Class.OTHER, "SOME BANK 4% CD 07/10/2028", Class.BOND, date(2028, 7, 10)),
        ("06051XAA1", Class.BOND, "ACME DUE 13/45/28", Class.BOND, None),
        ("86800U104", Class.OTHER, "ACME INC XXXFORWARD SPLIT", Class.OTHER, None),
        ("BIL", Class.ETF, "SPDR 1-3 MONTH T-BILL ETF", Class.ETF, None),
        ("BIL", Class.OTHER, "SPDR 1-3 MONTH T-BILL ETF", Class.OTHER, None),
        ("SWVXX", Class.MUTUAL_FUND, None, Class.CASH, None),
        ("SWVXX", Class.OTHER, None, Class.CASH, None),
        ("SWPPX", Class.MUTUAL_FUND, "SCHWAB S&P 500 INDEX", Class.MUTUAL_FUND, None),
        ("IDXX", Class.OTHER, "IDEXX LABS", Class.OTHER, None),
    ],
)
def test_the_symbol_and_name_refine_the_stated_class(symbol, stated, name, expected, maturity):
    instrument = classify(symbol, stated, name)
    assert (instrument.asset_class, instrument.maturity) == (expected, maturity)


def test_an_option_is_the_same_instrument_in_either_spelling():
    option = classify("GME1 06/18/2027 22.50 C")
    assert option == classify("GME1  270618C00022500", Class.OPTION)
    assert (option.asset_class, option.maturity, option.underlying) == (Class.OPTION, date(2027, 6, 18), "GME")
