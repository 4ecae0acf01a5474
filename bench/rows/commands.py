"""Every other command, in-process, from start to exit. There are no targets: it shows what is worst."""

from statistics import median

from bench import accounts
from bench.accounts import HELD, THESIS, household
from bench.figures import duration
from bench.household import MODELS_WORDS, Household

HEADERS = ["Command", "Small, SQLite", "Small, PostgreSQL", "Large, SQLite", "Large, PostgreSQL"]
ROUNDS = 3
ONCE_IS_ENOUGH_SECONDS = 0.7

# With words that its output must hold.
COMMANDS = {
    "portfolio sync": "No change",
    "portfolio show": HELD,
    "portfolio changes": "increased",
    f"market quote {HELD}": "Price",
    f"judgment opine {HELD}": MODELS_WORDS,
    f"judgment what-if {HELD} --buy 10": MODELS_WORDS,
    "judgment history": MODELS_WORDS,
    "judgment explain": "Yahoo",
    "judgment costs": "Fallback",
    f"thesis revise {HELD} --text Sigo.": HELD,
    "thesis list": THESIS[:20],
    f"thesis review {HELD}": "Chart:",
    "thesis report": "Report:",
    "thesis export": "theses.csv",
    "doctor": "Yahoo",
}
FILLING_THE_CACHE = (f"judgment what-if {HELD} --buy 10", "thesis report")


def _cell(house, arguments, expected, rounds=ROUNDS):
    runs = [house.pm(*arguments)]
    if runs[0].seconds < ONCE_IS_ENOUGH_SECONDS:
        runs += [house.pm(*arguments) for _ in range(rounds - 1)]
    assert all(expected.lower() in run.out.lower() for run in runs), (arguments, runs[0].out)
    return f"{duration(median(run.seconds for run in runs))}, {max(run.peak_mb for run in runs):.0f} MB"


def _fill_the_cache(house):
    """A command fetches for a limited time, and leaves the rest to the next."""
    for command in FILLING_THE_CACHE:
        fetched = None
        while fetched != len(house.yahoo.data_requests):
            fetched = len(house.yahoo.data_requests)
            house.prepare(*command.split())


def _imports(postgres, positions, transactions):
    with Household(postgres) as house:
        held, bought = accounts.symbols(positions), accounts.purchases(positions, transactions)
        house.prepare("prefs", "get")  # creates the database
        snapshot = accounts.positions_export(house.folder / "positions.csv", held)
        history = accounts.transactions_export(house.folder / "transactions.csv", held, bought)
        return {
            "portfolio sync --csv": _cell(house, ["portfolio", "sync", "--csv", snapshot], "Baseline", 1),
            "portfolio sync --transactions": _cell(
                house, ["portfolio", "sync", "--transactions", history], "No change", 1
            ),
        }


def _column(house, backup):
    cells = {command: _cell(house, command.split(), expected) for command, expected in COMMANDS.items()}
    return cells | {"backup": _cell(house, ["backup", backup], "Saved")}


def _columns(postgres, positions, *, history):
    """The same data on both databases: it moves by a backup."""
    transactions = accounts.TRANSACTIONS if history else 10 * positions
    with household(positions, history=history) as house:
        _fill_the_cache(house)
        backup = house.folder / "moving.pmbackup"
        on_sqlite = _column(house, backup)
        restored = []
        for url in (f"sqlite:///{house.folder / 'restored.db'}", postgres.new_database()):
            house.env["PM_DATABASE_URL"] = url
            restored.append({"restore": _cell(house, ["restore", backup, "--yes"], "Restored", 1)})
        on_postgres = _column(house, backup)
    return [
        on_sqlite | restored[0] | _imports(None, positions, transactions),
        on_postgres | restored[1] | _imports(postgres, positions, transactions),
    ]


def table(postgres):
    columns = [*_columns(postgres, 20, history=False), *_columns(postgres, 500, history=True)]
    return [[f"`{command}`", *(column[command] for column in columns)] for command in columns[0]]
