"""How long a question takes to reach WhatsApp."""

import sys
import time
from functools import partial

from bench.accounts import HELD, household
from bench.figures import Figure, faster, p95
from bench.timing import in_turns
from tests.openclaw.rig import INSTALLED, Openclaw

IDLE_SECONDS = 2  # by then the stock consumer has backed off as far as it goes
SETTLE_SECONDS = 0.1  # for the workers to record the send, so that one side never runs beside the other


def _settled(house, start, pause=SETTLE_SECONDS):
    time.sleep(pause)
    return house.opinion_seconds(HELD, start)


def _beside_the_plain_script(house, rounds, **scripts_settings):
    starts = [
        lambda: house.pm("judgment", "opine", HELD).started,
        lambda: house.plain_script("opine", HELD, **scripts_settings).started,
    ]
    fetched = len(house.yahoo.data_requests)
    times = in_turns([partial(_settled, house, start) for start in starts], rounds)
    assert len(house.yahoo.data_requests) == fetched, "the market data was not cached"
    return times


def opine(postgres):
    for name, server in (("SQLite", None), ("PostgreSQL", postgres)):
        with household(postgres=server) as house:
            times = _beside_the_plain_script(house.start_workers(), rounds=9)
        yield faster(f"`judgment opine` to the gateway, against the plain script; {name}", *times, 2.5)


def openclaw(_):
    work = "The same through the real openclaw, against the script with `openclaw message send`"
    if not (INSTALLED / "installed").exists():
        yield Figure(work, "openclaw is not installed: run tests/openclaw/install.sh", "15x faster", None)
        return
    with household() as house, Openclaw(house.folder / "user") as real:
        real.start()
        real.set_up({name: value for name, value in house.env.items() if name.startswith("PM_")} | real.environment)
        house.gateway = real
        house.env |= real.shell | real.environment
        (house.home / ".env").unlink()  # or the script would find the token there
        times = _beside_the_plain_script(house.start_workers(), rounds=3, PM_OPENCLAW_TOKEN="")
    yield faster(work, *times, 15)


def queue(_):
    with household() as ours, household() as stock:
        ours.start_workers()
        stock.start_workers((sys.executable, "-m", "bench.baselines.stock_dramatiq"))
        # Our side also sits idle through the other's turn.
        pauses = ((ours, IDLE_SECONDS), (stock, SETTLE_SECONDS))
        times = in_turns([partial(_settled, house, partial(house.ask, HELD), pause) for house, pause in pauses], 20)
    yield faster("Enqueue to gateway after an idle spell, against stock dramatiq; median", *times, 20)
    yield faster("The same; p95", *times, 20, p95)
