"""The accounts that are measured: a number of positions, with or without ten years behind them."""

import csv
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice, product
from string import ascii_uppercase

from bench.household import Household
from shared import clock
from shared.store.database import writing
from shared.store.tables import whole_schema
from shared.thesis.writes import MAX_SYMBOLS

HELD = "NVDA"
SHARES, PRICE = 200, 100
ACCOUNTS = ("12345678", "87654321")
DECADE, TRANSACTIONS, OPINIONS = timedelta(days=3652), 20_000, 5_000
SERVED_BY_THE_API = timedelta(days=30)  # older transactions come from an export
THESIS = "La demanda supera a la oferta, y no veo quién le quite clientes en los próximos años."


def symbols(count):
    return [HELD, *("Q" + "".join(letters) for letters in islice(product(ascii_uppercase, repeat=3), count - 1))]


def account_of(index):
    return ACCOUNTS[index % len(ACCOUNTS)]


def _moments(count):
    """Evenly spread over the decade, oldest first."""
    first = clock.now() - DECADE
    return [first + DECADE * index / count for index in range(count)]


def purchases(positions, count):
    """(when, the position's index, shares), adding up to what is held."""
    return [(at, index % positions, SHARES * positions // count) for index, at in enumerate(_moments(count))]


def _write_csv(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    return path


def transactions_export(path, held, bought):
    header = ["Date", "Action", "Symbol", "Description", "Quantity", "Price", "Fees & Comm", "Amount"]
    rows = [
        [f"{at:%m/%d/%Y}", "Buy", held[index], f"{held[index]} INC", shares, f"${PRICE}.00", "", f"-${shares * PRICE}"]
        for at, index, shares in reversed(bought)
    ]
    return _write_csv(path, [header, *rows])


def positions_export(path, held):
    title = f"Positions for account Savings ...482 as of 04:10 PM ET, {clock.now() - timedelta(days=1):%Y/%m/%d}"
    header = ["Symbol", "Description", "Qty (Quantity)", "Price", "Mkt Val (Market Value)", "Cost Basis", "Asset Type"]
    value = f"${SHARES * PRICE:,}.00"
    rows = [[symbol, f"{symbol} INC", SHARES, PRICE, value, value, "Equity"] for symbol in held]
    cash = ["Cash & Cash Investments", "--", "--", "--", "$500.00", "--", "Cash and Money Market"]
    total = ["Positions Total", "", "--", "--", f"${SHARES * PRICE * len(held) + 500:,}.00", "--", "--"]
    return _write_csv(path, [[title], [], header, *rows, cash, total])


def _repeat_the_last_comment(held):
    """Copies every row that one real trade comment left, over the decade."""
    tables, moments = whole_schema().tables, _moments(OPINIONS)
    with writing() as db:
        last = {
            name: db.execute(tables[name].select().order_by(tables[name].c.id.desc())).first()._asdict()
            for name in ("changes", "opinions", "outbox", "sends")
        }

        def repeat(name, differences):
            rows = [last[name] | differences(n, at) for n, at in enumerate(moments)]
            rows = [{column: row[column] for column in last[name] if column != "id"} for row in rows]
            return db.scalars(tables[name].insert().returning(tables[name].c.id), rows).all()

        def common(n, at):
            symbol, (_, *rest) = held[n % len(held)], last["changes"]["instrument"]
            return {"trace": f"old{n}", "symbol": symbol, "instrument": [symbol, *rest], "at": at, "created_at": at}

        changes = repeat("changes", common)
        opinions = repeat("opinions", lambda n, at: common(n, at) | {"change_id": changes[n]})
        messages = repeat("outbox", lambda n, at: common(n, at) | {"opinion_id": opinions[n]})
        sends = repeat("sends", lambda n, at: {"key": f"old{n}", "gateway_id": f"OLD{n}", "due_at": at})
        carried = [{"send_id": send, "message_id": message} for send, message in zip(sends, messages, strict=True)]
        db.execute(tables["carried"].insert(), carried)


def _list_everywhere(house, held, recent):
    for number in ACCOUNTS:
        house.schwab.open_account(number, cash=1_000_000)
    for at, index, shares in recent:
        house.schwab.trade(held[index], shares, PRICE, account_of(index), at=at)
    for index, symbol in enumerate(held):
        house.schwab.hold(symbol, SHARES, PRICE, account=account_of(index))
        house.yahoo.list(symbol, PRICE, name=f"{symbol} Inc.", sector=("Technology", "Energy")[index % 2], pe=20)
    house.yahoo.list("SPY", 600, kind="ETF")


@contextmanager
def household(positions=20, *, history=False, postgres=None):
    """Synced, with preferences set, theses on up to 100 holdings, and one trade in HELD commented on."""
    held = symbols(positions)
    bought = purchases(positions, TRANSACTIONS) if history else []
    recent = [purchase for purchase in bought if clock.now() - purchase[0] < SERVED_BY_THE_API]
    with Household(postgres) as house:
        _list_everywhere(house, held, recent)
        house.prepare("prefs", "set", "timezone", "America/Argentina/Buenos_Aires")
        house.prepare("prefs", "set", "monthly_budget_usd", 1000)
        house.prepare("portfolio", "sync")
        house.prepare("thesis", "add", *held[:MAX_SYMBOLS], "--text", THESIS, "--breaks-if", "price < 50")
        house.prepare("thesis", "add", HELD, "--breaks-if", "pe > 60")  # which only Yahoo can check
        house.schwab.trade(HELD, SHARES // 2, PRICE)
        house.prepare("portfolio", "sync")
        if history:
            older = transactions_export(house.folder / "older.csv", held, bought[: -len(recent)])
            with house.inside():
                _repeat_the_last_comment(held)
            house.prepare("portfolio", "sync", "--transactions", older)
        house.prepare("judgment", "opine", HELD)
        yield house
