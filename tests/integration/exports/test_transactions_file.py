import json
import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from shared.errors import BadInput
from shared.services.exports.transactions import read_transactions

HEADER = "Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount"
ROWS = [
    "07/21/2025 as of 07/18/2025,Expired,KO 07/18/2025 72.50 C,CALL COCA COLA,2,,,",
    "06/03/2025,Sell,KO,COCA COLA CO,10,$71.50,$0.02,$714.98",
    "05/02/2025,Buy,BRK/B,BERKSHIRE,1,$500.00,,-$500.00",
    "05/02/2025,Buy,BRK/B,BERKSHIRE,1,$500.00,,-$500.00",
    "02/13/2025,MoneyLink Transfer,,Tfr SOME BANK,,,,$1000.00",
]
CLEAN = "\n".join([HEADER, *ROWS])
UNSETTLED = "\n".join([HEADER, *ROWS[1:4]])  # no day is past the twelfth


def as_json(rows):
    listed = [dict(zip(HEADER.split(","), row.split(","), strict=True), AcctgRuleCd="1") for row in rows]
    return json.dumps({"FromDate": "01/01/2025", "ToDate": "07/31/2025", "BrokerageTransactions": listed})


def with_dates(pattern, text=CLEAN):
    return re.sub(r"(?m)(?:^|(?<=of ))(\d\d)/(\d\d)/(\d{4})", pattern, text)


@pytest.fixture
def read(tmp_path):
    def transactions(text, name="history.csv"):
        (tmp_path / name).write_text(text)
        return read_transactions(tmp_path / name).transactions

    return transactions


def test_rows_come_oldest_first_signed_and_dated_when_they_took_effect(read):
    deposit, buy, _, sale, expiry = read(CLEAN)

    assert (deposit.activity, deposit.instrument, deposit.quantity, deposit.amount) == ("cash", None, 0, 1000)
    assert (buy.activity, buy.instrument.symbol, buy.quantity, buy.amount) == ("trade", "BRK/B", 1, -500)
    assert (sale.quantity, sale.price, sale.amount) == (-10, Decimal("71.50"), Decimal("714.98"))
    assert (expiry.instrument.symbol, expiry.quantity, expiry.price) == ("KO    250718C00072500", 2, None)
    assert (deposit.at, expiry.at) == (datetime(2025, 2, 13, 17, tzinfo=UTC), datetime(2025, 7, 18, 16, tzinfo=UTC))


@pytest.mark.parametrize(
    ("action", "quantity", "amount", "meaning"),
    [
        ("Sell Short", "5", "$50", ("trade", -5)),
        ("Buy to Close", "5", "-$50", ("trade", 5)),
        ("Cancel Buy", "5", "$50", ("trade", -5)),
        ("Reinvest Shares", "5", "-$50", ("reinvestment", 5)),
        ("Reinvestment Adj", "5", "$50", ("reinvestment", -5)),
        ("Reinvest Dividend", "", "$50", ("cash", 0)),
        ("Reverse Split", "-39", "", ("split", -39)),
        ("Name Change", "7", "", ("rename", 7)),
        ("Cash Merger Adj", "-7", "", ("merger", -7)),
        ("Cash Merger", "", "$70", ("cash", 0)),
        ("Spin-off", "7", "", ("spin_off", 7)),
        ("Journaled Shares", "-7", "", ("transfer", -7)),
        ("Assigned", "1", "", ("assignment", 1)),
        ("Full Redemption", "-1000", "", ("maturity", -1000)),
        ("Something New", "-3", "", ("other", -3)),
    ],
)
def test_each_action_has_its_meaning(read, action, quantity, amount, meaning):
    (row,) = read(f"{HEADER}\n01/15/2025,{action},ABC,,{quantity},,,{amount}")

    assert (row.activity, row.quantity) == meaning


def test_a_transfer_leaves_its_description_behind(read):
    assert "BANK" not in repr(read(f"{CLEAN}\n01/15/2025,Security Transfer,KO,FROM SOME BANK,3,,,"))


def test_overlapping_exports_give_the_same_keys_and_identical_rows_stay_apart(read):
    earlier = {row.key for row in read("\n".join([HEADER, *ROWS[2:]]))}
    later = {row.key for row in read(as_json([row.replace("BERKSHIRE", "B H INC") for row in ROWS[:4]]))}

    assert len(earlier & later) == 2
    assert earlier | later == {row.key for row in read(CLEAN)}
    assert len(earlier | later) == len(ROWS)


@pytest.mark.parametrize(
    ("title", "name", "account"),
    [
        ("Transactions  for account Mine XXXX-1482 as of 08/01/2025 07:00:00 ET\n", "x_XXX999_Transactions.csv", "482"),
        ("", "Roth_IRA_XXX178_Transactions_20250801-115444 (1).csv", "178"),
        ("", "schwab_20250801_transactions.csv", None),
        ("", "history.csv", None),
    ],
)
def test_the_account_comes_from_the_title_or_the_file_name_or_is_unknown(read, title, name, account):
    assert {row.account for row in read(title + CLEAN, name)} == {account}


RESAVED = {
    "JSON": as_json(ROWS),
    "a total row": f"{CLEAN}\nTransactions Total,,,,,,,$714.98,",
    "oldest first": "\n".join([HEADER, *ROWS[::-1]]),
    "semicolons and decimal commas": re.sub(r"(\$\d+)\.", r"\1,", CLEAN.replace(",", ";")),
    "ISO dates": with_dates(r"\3-\1-\2"),
    "day first": with_dates(r"\2.\1.\3"),
    "short years and a time": with_dates(r"\1/\2/25 0:00"),
    "a month's name": CLEAN.replace("06/03/2025", "3-Jun-25"),
    "a count of days": CLEAN.replace("06/03/2025", "45811"),
    "letter case and a title": f"My trades\n\n{CLEAN}".replace("Sell", "SELL").replace("Quantity", "quantity"),
    "brackets": CLEAN.replace("-$500.00", "($500.00)"),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_saved_again_reads_the_same(read, how):
    assert set(read(RESAVED[how])) == set(read(CLEAN))


def test_dates_that_fit_either_order_are_month_first_in_a_file_as_schwab_writes_it(read):
    assert [row.at.month for row in read(UNSETTLED)] == [5, 5, 6]


REFUSED = {
    "Positions export. Pass it with --csv": "Symbol,Description,Quantity\nKO,,5",
    "Equity Awards": '{"Transactions": [{"Date": "01/15/2025", "TransactionDetails": []}]}',
    "Schwab Bank": '{"PostedTransactions": []}',
    "reply of Schwab's API": '[{"activityId": 1, "transferItems": [{"symbol": "KO"}]}]',
    "no BrokerageTransactions list": "[1]",
    "JSON is cut off": as_json(ROWS)[:-40],
    "Transaction 1 has no date": '{"BrokerageTransactions": [5]}',
    "no header names": "hello",
    "no quantity column": CLEAN.replace("Quantity", "Units"),
    "Line 6 is cut off": CLEAN[:-12],
    "Line 3: the action 'Sell' has no symbol or no quantity": CLEAN.replace(",10,", ",,"),
    "Line 3: the date '06/03/2125' is in the future": CLEAN.replace("06/03/2025", "06/03/2125"),
    "'soon' is not a date": CLEAN.replace("06/03/2025", "soon"),
    "Line 2: the date '03.06.2025' is ambiguous": with_dates(r"\2.\1.\3", UNSETTLED),
    "'06/03/2025' is ambiguous: it could be 2025-06-03 or 2025-03-06": CLEAN.replace("02/13/", "13/02/"),
    "'01/03/2025' is ambiguous": HEADER + "".join(f"\n{day}/2025,Fee,,,,,,-$1" for day in ("01/03", "09/02", "05/01")),
    "Line 2: the quantity '1.500' is ambiguous": HEADER.replace(",", ";") + "\n01/15/2025;Buy;KO;;1.500;;;",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(read, cause):
    with pytest.raises(BadInput, match=f"^history.csv: .*{cause}"):
        read(REFUSED[cause])


@pytest.mark.parametrize(
    ("name", "rows", "symbol", "net_quantity"),
    [
        ("2019_options_bonds_shorts", 39, "VOO", "23.2113"),
        ("2023_ghostfolio_corporate_actions", 119, "AVGO", "10"),
        ("2026_real_long_term", 135, "ETHA", "63"),
        ("cgt_bond_interest", 5, "912828YW8", "0"),
        ("cgt_cash_merger", 6, "FOO", "0"),
        ("schwab2pp_example", 11, "BNDX", "73"),
    ],
)
def test_each_public_file_is_read_whole(samples, name, rows, symbol, net_quantity):
    found = read_transactions(samples / "schwab" / "transactions_web" / f"{name}.csv").transactions

    assert len({row.key for row in found}) == rows
    assert "other" not in {row.activity for row in found}
    assert sum(r.quantity for r in found if r.instrument and r.instrument.symbol == symbol) == Decimal(net_quantity)
