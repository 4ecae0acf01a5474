import pytest

from tests.support.commands import Result

BILL = {"asset_type": "FIXED_INCOME", "name": "US TREASURY BILL DUE 10/29/49"}


@pytest.fixture
def synced(pm, schwab):
    schwab.open_account("12345678", cash=2000)
    schwab.open_account("55555999", cash=0)
    schwab.hold("NVDA", 100, 100, cost=80)
    schwab.hold("NVDA", 20, 100, cost=50, account="55555999")
    schwab.hold("TSLA", -10, 200, cost=0, account="55555999")
    schwab.hold("912797SK4", 8000, 100, **BILL)
    assert pm("portfolio", "sync").code == 0


def test_before_any_sync_the_answers_are_empty_and_say_what_to_do(pm):
    assert pm("portfolio", "show", "--json").json["total_value"] is None
    assert pm("portfolio", "changes", "--json").json == []
    assert all("portfolio sync" in pm("portfolio", verb).out for verb in ("show", "changes", "accounts"))


def test_show_sums_accounts_with_shorts_negative_and_unknowns_null(pm, synced):
    shown = pm("portfolio", "show", "--json").json
    figures = {
        each["symbol"]: [
            each[name] and float(each[name]) for name in ("quantity", "market_value", "cost_basis", "weight_pct")
        ]
        for each in shown["positions"]
    }
    assert figures == {
        "NVDA": [120, 12_000, 9000, 60],
        "912797SK4": [8000, 8000, 8000, 40],
        "TSLA": [-10, -2000, None, -10],
    }
    assert [float(shown[name]) for name in ("total_value", "cash", "reserve")] == [20_000, 2000, 8000]
    lines = pm("portfolio", "show").out.splitlines()
    assert [line.split("  ")[0] for line in lines[1:5]] == ["NVDA", "TSLA", "Cash", "Reserve"]
    assert "Treasury bill due Oct 29, 2049" in lines[5] and lines[-1].startswith("As of ")


def test_changes_are_newest_first_and_name_the_account_by_its_nickname(pm, schwab, synced):
    assert pm("portfolio", "accounts", "name", "678", "Joint").code == 0
    schwab.trade("NVDA", 15, 101)
    pm("portfolio", "sync")
    schwab.rename("NVDA", "NVDX")
    pm("portfolio", "sync")
    listed = pm("portfolio", "changes", "nvda", "--json").json
    assert [(each["symbol"], each["kind"], each["flagged"]) for each in listed] == [
        ("NVDX", "renamed", False),
        ("NVDA", "increased", True),
    ]
    assert "Joint +15 at 101.00" in pm("portfolio", "changes").out


@pytest.mark.parametrize("verb", ["show", "changes"])
def test_a_delivered_answer_is_dated_and_keeps_amounts_from_the_group(pm, gateway, schwab, synced, verb):
    schwab.split("NVDA", 10)
    pm("portfolio", "sync")
    assert pm("portfolio", verb, "--deliver", "--json") == Result(0, '{"queued": true}\n', "")
    text = gateway.messages[-1].text
    assert "NVDA" in text and "Schwab " in text and "US$" not in text and "1.200" not in text


def test_a_forgotten_account_leaves_as_a_transfer(pm, synced):
    assert pm("portfolio", "accounts", "forget", "999").code == 0
    assert [each["ends_in"][-3:] for each in pm("portfolio", "accounts", "--json").json] == ["678"]
    left = {
        each["symbol"]: (each["kind"], float(each["quantity_after"]))
        for each in pm("portfolio", "changes", "--json").json
    }
    assert left == {"NVDA": ("transfer", 100), "TSLA": ("transfer", 0)}


@pytest.mark.parametrize(
    "arguments", [("forget", "000"), ("forget", ""), ("name", "678", " "), ("name", "678", "…999")]
)
def test_an_unknown_account_or_an_unusable_nickname_is_refused(pm, synced, arguments):
    assert pm("portfolio", "accounts", *arguments).code == 2
    assert [each["nickname"] for each in pm("portfolio", "accounts", "--json").json] == [None, None]
