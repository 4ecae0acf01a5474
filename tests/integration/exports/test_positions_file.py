import csv
import io
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shared.errors import BadInput
from shared.portfolio.positions import AssetClass
from shared.services.exports.accounts import account_named
from shared.services.exports.positions import read_positions

TITLE = "Positions for account Long Haul ...482 as of 04:10 PM ET, 2025/03/04"
TABLE = [
    ["Symbol", "Description", "Qty (Quantity)", "Price", "Mkt Val (Market Value)", "Cost Basis", "Asset Type"],
    ["KO", "COCA COLA CO", "1,200", "70.25", "$84,300.00", "$61,000.50", "Equity"],
    ["KO 06/20/2025 72.50 C", "CALL COCA COLA", "-2", "1.105", "-$221.00", "-$300.00", "Option"],
    ["912797AB1", "US TREASURY BILL DUE 07/10/25", "5,000", "98.5", "$4,925.00", "Incomplete", "Fixed Income"],
    ["037833100", "APPLE INC RESTRICTED", "3", "N/A", "N/A", "--", "Equity"],
    ["SWVXX", "SCHWAB MONEY FUND", "800.5", "1.00", "$800.50", "$800.50", "Cash and Money Market"],
    ["Cash & Cash Investments", "--", "--", "--", "-$150.00", "--", "Cash and Money Market"],
    ["Positions Total", "", "--", "--", "$89,654.50", "--", "--"],
]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    return text.getvalue()


CLEAN = as_csv([[TITLE], [], *TABLE])
ALL_ACCOUNTS = as_csv(
    [
        ["Positions for All-Accounts as of 09:30 AM ET, 07/08/2025"],
        ["Roth IRA ...111"],
        *TABLE,
        ["Empty_One XXXX-9222"],
        TABLE[0],
        *TABLE[-2:],
    ]
)


@pytest.fixture
def read(tmp_path):
    def accounts(content):
        path = tmp_path / "positions.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_positions(path).accounts

    return accounts


def figures(account):
    return {held.symbol: (held.quantity, held.market_value, held.cost_basis) for held in account.positions}


def with_cells(change, separator=","):
    return as_csv([[TITLE], *([change(cell) for cell in row] for row in TABLE)], separator)


def decimal_comma(cell):
    return cell.translate(str.maketrans(".,", ",.")) if " " not in cell else cell


def test_one_account_gives_its_positions_cash_and_time(read):
    (account,) = read(CLEAN)

    assert (account.key, account.nickname) == ("482", "Long Haul")
    assert account.as_of == datetime(2025, 3, 4, 21, 10, tzinfo=UTC)
    assert (account.cash, account.total_value) == (-150, Decimal("89654.50"))
    assert figures(account) == {
        "KO": (1200, 84300, Decimal("61000.50")),
        "KO    250620C00072500": (-2, -221, -300),
        "912797AB1": (5000, 4925, None),
        "037833100": (3, None, None),
        "SWVXX": (Decimal("800.5"),) * 3,
    }
    _, option, bill, _, fund = (held.instrument for held in account.positions)
    assert (option.underlying, fund.asset_class) == ("KO", AssetClass.CASH)
    assert (bill.asset_class, bill.maturity) == (AssetClass.TREASURY_BILL, date(2025, 7, 10))


def test_all_accounts_gives_each_one_even_if_it_is_empty(read):
    roth, empty = read(ALL_ACCOUNTS)

    assert (roth.key, len(roth.positions), roth.as_of) == ("111", 5, datetime(2025, 7, 8, 13, 30, tzinfo=UTC))
    assert (empty.key, empty.nickname, empty.positions) == ("222", "Empty One", ())


def test_a_note_beside_an_accounts_line_does_not_hide_it(read):
    assert read(ALL_ACCOUNTS.replace('9222"', '9222",,,,,,,to close')) == read(ALL_ACCOUNTS)


def test_a_repeated_symbol_is_summed_and_a_zero_quantity_is_not_held(read):
    more = [["ko", "", "5", "70.25", "$351.25", "--", "Equity"], ["PEP", "", "0", "150", "$0.00", "N/A", "Equity"]]
    held = figures(read(as_csv([[TITLE], *TABLE[:2], *more, *TABLE[-2:]]))[0])

    assert held == {"KO": (1205, Decimal("84651.25"), None)}


def test_a_share_with_no_value_or_cost_column_is_worked_out_from_its_unit_figures(read):
    rows = [[TITLE], ["Cost/Share", "Quantity", "Symbol", "Price", "Security Type"], ["$2", "10", "F", "$11", "Equity"]]

    assert figures(read(as_csv(rows))[0]) == {"F": (10, 110, 20)}


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Individual ...234", ("234", "Individual")),
        ("Joint Tenant XXXX-1234", ("234", "Joint Tenant")),
        ("Trading XXXX-YYYY", ("YYY", "Trading")),
        ("Brokerage 5550-1234 ...234", ("234", "Brokerage")),
        ("Retire 2050 5550-1234", ("234", "Retire 2050")),
        ("...007", ("007", None)),
        ("All-Accounts", None),
    ],
)
def test_an_account_is_known_by_three_digits_and_its_nickname_holds_none_of_its_number(label, name):
    assert account_named(label) == name


RESAVED = {
    "semicolons and decimal commas": with_cells(decimal_comma, ";"),
    "tabs": with_cells(str, "\t"),
    "a byte-order mark and Windows line ends": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a note and a separator hint above the title": f"sep=,\nMy stocks\n,,,\n{CLEAN}",
    "a title that lost its quotes": CLEAN.replace(f'"{TITLE}"', TITLE),
    "a month-first title": CLEAN.replace("2025/03/04", "03/04/2025"),
    "columns reversed": as_csv([[TITLE], *(row[::-1] for row in TABLE)]),
    "other letter case": CLEAN.replace("Symbol", " SYMBOL ").replace("Equity", "equity").replace('"KO"', '"ko"'),
    "accountants' negatives": with_cells(lambda cell: f"({cell[1:]})" if cell[:2] in ("-$", "-2") else cell),
    "a CUSIP without its leading zero": CLEAN.replace("037833100", "37833100"),
    "empty rows": CLEAN.replace("\n", "\n,,,\n  \n"),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_saved_again_reads_the_same(read, how):
    assert read(RESAVED[how]) == read(CLEAN)


REFUSED = {
    "no quantity column": as_csv([[TITLE], *(row[:2] + row[3:] for row in TABLE)]),
    "Transactions export. Pass it with --transactions": "Date,Action,Symbol,Quantity,Amount\n",
    "Equity Awards": "Date,Action,Symbol,Quantity,FeesAndCommissions,DisbursementElection\n",
    "Schwab Bank": "Date,Status,Type,CheckNumber,Description,Withdrawal,Deposit,RunningBalance\n",
    "a spreadsheet": b"PK\x03\x04rest",
    "a PDF": b"%PDF-1.7",
    "not UTF-8": CLEAN.encode("utf-16"),
    "is empty": "\n",
    "no title and no table": "hello\n",
    "gives the account and the date": as_csv(TABLE),
    "in the future": CLEAN.replace("2025/03/04", "2125/03/04"),
    "is not a date": CLEAN.replace("2025/03/04", "2025/13/34"),
    "Line 5 is cut off or its quotes": CLEAN[: CLEAN.index("CALL COCA")],
    "Line 4 is cut off.*3 of 7": CLEAN[: CLEAN.index(',"70.25"')],
    "line 2 is cut off.*read as sold": ALL_ACCOUNTS[: ALL_ACCOUNTS.index('"SWVXX"')],
    "line 11 is cut off": ALL_ACCOUNTS[: ALL_ACCOUNTS.rindex('"Cash &')],
    "line 1 is cut off: it has no cash row": as_csv([[TITLE], TABLE[0]]),
    "line 1 is cut off.*no total row": as_csv([[TITLE], *TABLE[:3]]).replace("\n", ",\n"),
    "only 41.5% of it": as_csv([[TITLE], ["Symbol", "Quantity", "% Of Account"], ["KO", "5", "41.5%"]]),
    "no line names its account": ALL_ACCOUNTS.replace('"Empty_One XXXX-9222"', ""),
    "same three digits": ALL_ACCOUNTS.replace("9222", "9111"),
    "Line 4.*'KO' has no quantity": CLEAN.replace('"1,200"', '"--"'),
    "Line 4.*'#REF!' is not a number": CLEAN.replace('"1,200"', '"#REF!"'),
    "Line 4.*'1,200' is ambiguous: it could be 1.2 or 1200": CLEAN.replace("70.25", "70,25"),
    "a thousand times off": CLEAN.replace('"1,200"', '"1.2"'),
    "Line 4 has more cells": CLEAN.replace('"1,200"', "1,200"),
    r"'9.12797E\+11' is a CUSIP that a spreadsheet": CLEAN.replace("912797AB1", "9.12797E+11"),
    "quantity column twice": CLEAN.replace('"Price"', '"Quantity"'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(read, cause):
    with pytest.raises(BadInput, match=f"^positions.csv: .*{cause}"):
        read(REFUSED[cause])


def test_a_file_over_the_limit_is_refused(read):
    with pytest.raises(BadInput, match="over 20 MB"):
        read(CLEAN + "\n" * 20 * 2**20)


def test_a_file_of_all_accounts_cut_at_any_point_never_loses_a_position_silently(read):
    whole = {account.key: figures(account) for account in read(ALL_ACCOUNTS)}
    for length in range(len(ALL_ACCOUNTS)):
        try:
            accounts = read(ALL_ACCOUNTS[:length])
        except BadInput:
            continue
        assert all(figures(account) == whole[account.key] for account in accounts), length


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(row=st.integers(1, 5), column=st.integers(0, 6), cell=st.text(max_size=12) | st.text("019.,-$()E+ ", max_size=9))
def test_any_text_in_any_cell_is_read_or_refused_but_never_crashes(read, row, column, cell):
    rows = [list(cells) for cells in TABLE]
    rows[row][column] = cell
    try:
        (account,) = read(as_csv([[TITLE], *rows]))
    except BadInput as refusal:
        assert "ine " in str(refusal)
    else:
        assert len(account.positions) >= 4


@pytest.mark.parametrize(
    ("name", "accounts", "symbol", "quantity"),
    [
        ("2019_single_bond_futures_zero_qty", 1, "193845XM2", "10000"),
        ("2025_single_padded_qty_header", 1, "SCHB", "9999.99"),
        ("2026_single_asset_type", 1, "META", "111"),
        ("2026_all_accounts_bonds", 12, "SNSXX", "16.581"),
    ],
)
def test_each_public_layout_is_read(samples, name, accounts, symbol, quantity):
    found = read_positions(samples / "schwab" / "positions_csv" / f"{name}.csv").accounts

    assert len(found) == accounts
    assert figures(found[0])[symbol][0] == Decimal(quantity)


@pytest.mark.parametrize("name", ["2026_single_no_quantity_column", "2026_two_titles_no_quantity_column"])
def test_the_public_files_with_no_quantity_are_refused(samples, name):
    with pytest.raises(BadInput, match="no quantity column"):
        read_positions(samples / "schwab" / "positions_csv" / f"{name}.csv")
