"""The whole pipeline on real closes, against plain float arithmetic in the shares and prices of each day."""

import csv
from datetime import date

import pytest

# The sample closes are adjusted for all of these, NVDA's split of 2024 included.
SPLITS = {"NVDA": {"2021-07-20": 4, "2024-06-10": 10}, "TSLA": {"2020-08-31": 5, "2022-08-25": 3}, "MSFT": {}}
MSFT_DIVIDENDS = {"2021-02-17": 0.56, "2021-05-19": 0.56, "2021-08-18": 0.56, "2021-11-17": 0.62}


def dated(values):
    return {date.fromisoformat(day): value for day, value in values.items()}


@pytest.fixture
def closes(samples):
    def read(symbol, column="close"):
        with next((samples / "prices").glob(f"{symbol}_*.csv")).open() as file:
            return {row["date"]: float(row[column]) for row in csv.DictReader(file)}

    return read


@pytest.fixture
def traded(closes):
    def price(symbol, day):
        value = closes(symbol)[day]
        for split_day, ratio in SPLITS[symbol].items():
            value *= ratio if day < split_day else 1
        return round(value, 2)

    return price


@pytest.fixture
def live(schwab, yahoo, on, sync, closes, traded):
    """Trades at each day's close, with the splits in between, and then looks at it all from `today`."""

    def run(symbol, trades, today):
        on("2019-01-02")
        schwab.open_account(cash=500_000)
        sync()
        splits = {day: ratio for day, ratio in SPLITS[symbol].items() if min(trades) < day <= today}
        yahoo.fault = "error"
        for day in sorted(trades | splits):
            on(day)
            if day in trades:
                schwab.trade(symbol, trades[day], traded(symbol, day))
            elif schwab.books.accounts["12345678"].holdings:
                schwab.split(symbol, splits[day])
            sync()
        on(today)
        unseen = [ratio for day, ratio in SPLITS[symbol].items() if day > today]
        restated = {day: close * (unseen[0] if unseen else 1) for day, close in closes(symbol).items()}
        dividends = dated(MSFT_DIVIDENDS if symbol == "MSFT" else {})
        yahoo.list(symbol, closes=dated(restated), splits=dated(SPLITS[symbol]), dividends=dividends)
        yahoo.list("SPY", closes=dated(closes("SPY")))
        yahoo.fault = None

    return run


def assert_returns(review, own, benchmark):
    found = review["returns"]
    assert found["basis"] == "purchase"
    assert float(found["return_pct"]) == pytest.approx(100 * own, abs=0.011)
    assert float(found["benchmark_return_pct"]) == pytest.approx(100 * benchmark, abs=0.011)


def test_an_add_and_a_trim_across_two_splits(pm, live, traded, closes):
    buy, add, trim, today = "2019-06-03", "2021-03-08", "2021-11-04", "2023-06-30"
    live("TSLA", {buy: 40, add: 10, trim: -70}, today)
    first, second, spy = 40 * traded("TSLA", buy), 10 * traded("TSLA", add), closes("SPY")
    back = 70 * traded("TSLA", trim) + (40 * 5 + 10 - 70) * 3 * traded("TSLA", today)
    units = first / spy[buy] + second / spy[add]
    back_from_spy = units / 3 * spy[trim] + units * 2 / 3 * spy[today]  # 70 of 210 shares were sold
    review = pm("thesis", "review", "TSLA", "--json").json
    assert_returns(review, back / (first + second) - 1, back_from_spy / (first + second) - 1)


def test_a_position_sold_before_a_later_split(pm, live, traded, closes):
    buy, sell, today = "2021-03-08", "2021-11-19", "2024-07-01"
    live("NVDA", {buy: 10, sell: -40}, today)
    review, spy = pm("thesis", "review", "NVDA", "--json").json, closes("SPY")
    assert_returns(review, 4 * traded("NVDA", sell) / traded("NVDA", buy) - 1, spy[sell] / spy[buy] - 1)
    last_close = list(closes("NVDA").values())[-1]
    assert float(review["since_closing_pct"]) == pytest.approx(100 * (last_close / closes("NVDA")[sell] - 1), abs=0.01)


@pytest.mark.parametrize("side", [1, -1], ids=["long", "short"])
def test_dividends_received_or_paid(pm, live, traded, closes, side):
    buy, today = "2021-03-01", "2022-01-28"
    live("MSFT", {buy: 50 * side}, today)
    own, spy = (traded("MSFT", today) + 0.56 + 0.56 + 0.62) / traded("MSFT", buy) - 1, closes("SPY")
    assert_returns(pm("thesis", "review", "MSFT", "--json").json, side * own, side * (spy[today] / spy[buy] - 1))
    adjusted = closes("MSFT", "adj_close")  # Yahoo's own total return, which reinvests
    assert own == pytest.approx(adjusted[today] / adjusted[buy] - 1, abs=0.002)
