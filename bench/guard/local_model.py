"""Opinions from a real small model through the real commands, with stand-ins for Schwab, Yahoo and the gateway."""

import argparse
import io
import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from datetime import timedelta
from itertools import cycle, islice
from typing import Any

from sqlalchemy import select

from bench.guard import ollama
from bench.guard.audit import NUMERAL, untraced_numerals
from producers.cli import main as cli
from shared import clock
from shared.judgment.guard.shape import PROSE_LIMITS
from shared.preferences import Preferences
from shared.settings import settings
from shared.store.database import reading
from shared.store.tables.opinions import opinions
from tests.standins.gateway import Gateway
from tests.standins.schwab import Schwab
from tests.standins.yahoo import Yahoo

# Name, sector, the price now, a month ago and a year ago, and the thesis.
HOLDINGS = {
    "NVDA": ("NVIDIA Corporation", "Technology", 134.43, 144.2, 97.1, "Data center demand outruns supply"),
    "AAPL": ("Apple Inc.", "Technology", 231.47, 224.5, 191.3, "Servicios crece 15% por año, más que el hardware"),
    "KO": ("The Coca-Cola Company", "Consumer Defensive", 68.87, 68.05, 64.8, "A defensive payer of a 3% dividend"),
    "TSLA": ("Tesla, Inc.", "Consumer Cyclical", 237.8, 292.1, 403.0, "El almacenamiento supera a los autos en 2030"),
    "MMM": ("3M Company", "Industrials", 151.2, 140.8, 105.0, None),
    "SPY": ("SPDR S&P 500 ETF Trust", None, 602.1, 590.3, 527.2, "The core, for 20 years"),
    "PFE": ("Pfizer Inc.", "Healthcare", 23.1, 24.3, 27.9, None),
}

# Left to itself a model this small rarely writes the five fields, and its prose would never reach the other checks.
# So the server enforces the fields and real keys, though nothing about the prose, on all but one opinion in ten.
_KEYS = ["last_price", "month_return_pct", "portfolio_weight_after", "position_size", "price_range"]
_FIELDS = {name: {"type": "string"} for name in PROSE_LIMITS} | {
    "citations": {"type": "array", "items": {"enum": _KEYS}, "minItems": 2, "maxItems": 3}
}
_SCHEMA = {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}
ENFORCED_FIELDS = {"response_format": {"type": "json_schema", "json_schema": {"name": "reply", "schema": _SCHEMA}}}


def pm(*arguments: str) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        if code := cli.run(list(arguments)):
            sys.exit(f"pm-cli {' '.join(arguments)} exited with {code}")
    return printed.getvalue()


def _open_account(schwab: Schwab, yahoo: Yahoo) -> None:
    today = clock.now().date()
    schwab.link(os.environ["PM_HOME"])
    schwab.open_account(cash=90_000)
    for symbol, (name, sector, price, month_ago, year_ago, _) in HOLDINGS.items():
        closes = {today - timedelta(500): year_ago, today - timedelta(60): month_ago, today - timedelta(10): price}
        yahoo.list(symbol, closes=closes, name=name, sector=sector, pe=sector and 27.4)
        schwab.hold(symbol, 100, price, cost=year_ago)
    pm("portfolio", "sync", "--wait")
    for symbol, (*_, thesis) in HOLDINGS.items():
        if thesis:
            pm("thesis", "add", symbol, "--text", thesis)


def _opinions(schwab: Schwab, count: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with its language. The model's server caches a prompt's start, so the language changes only once."""
    for turn, symbol in enumerate(islice(cycle(HOLDINGS), count)):
        language = "en" if turn < count / 2 else "es"
        os.environ["PM_LLM_EXTRA_BODY"] = json.dumps(ENFORCED_FIELDS if (turn + 1) % 10 else {})
        settings.cache_clear()
        pm("prefs", "set", "language", language)
        if shares := (0, 20, 0, -15)[turn % 4]:
            schwab.trade(symbol, shares, HOLDINGS[symbol][2])
            pm("portfolio", "sync", "--wait")
        elif turn % 4:
            pm("judgment", "what-if", symbol, "--buy", "25%" if turn % 8 == 2 else "10 shares", "--wait")
        else:
            pm("judgment", "opine", symbol, "--wait")
        history = json.loads(pm("judgment", "history", "--json"))
        if len(history) != turn + 1:
            sys.exit(f"Turn {turn + 1} left {len(history)} opinions in the log.")
        yield language, history[0]


def _audit(schwab: Schwab, gateway: Gateway, count: int) -> int:
    verdicts: Counter[str] = Counter()
    numerals = failures = 0
    seen = len(gateway.messages)
    for language, opinion in _opinions(schwab, count):
        delivered = "\n".join(message.text for message in gateway.messages[seen:])
        seen = len(gateway.messages)
        untraced = untraced_numerals(delivered, opinion["facts"], language=language, zone=Preferences().zone)
        verdict = opinion["fallback_reason"] or "passed"
        verdicts[verdict] += 1
        numerals += len(NUMERAL.findall(delivered))
        failures += bool(untraced or not delivered)
        print(f"{verdicts.total():3} {language} {opinion['symbol']:5}{verdict}", *untraced, flush=True)
        if verdict == "passed" or untraced:
            print(delivered, end="\n\n")
    with reading() as db:
        completions = [attempt["completion"] for attempt in db.scalars(select(opinions.c.attempt))]
    replies = [completion["content"] or "" for completion in completions if completion]
    print(f"\n{count} opinions; the model answered {len(replies)}, and wrote digits in", end=" ")
    print(sum(bool(NUMERAL.search(reply)) for reply in replies))
    for verdict, times in verdicts.most_common():
        print(f"  {verdict:20}{times:4}")
    print(f"{numerals} numerals delivered; messages missing or with a numeral from no fact: {failures}")
    return 1 if failures or len(replies) < count else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=ollama.QUANTISATION, default="SmolLM2-360M-Instruct")
    parser.add_argument("--opinions", type=int, default=50)
    options = parser.parse_args()
    with (
        ollama.serving(options.model) as url,
        tempfile.TemporaryDirectory() as home,
        Schwab() as schwab,
        Yahoo() as yahoo,
        Gateway() as gateway,
    ):
        for name in [name for name in os.environ if name.startswith("PM_")]:
            del os.environ[name]
        os.environ.update(schwab.environment | yahoo.environment | gateway.environment, PM_HOME=home)
        os.environ.update(PM_LLM_URL=url, PM_LLM_MODEL=options.model, PM_LLM_API_KEY="local")
        os.environ.update(PM_LLM_DEADLINE_SECONDS="240")
        _open_account(schwab, yahoo)
        return _audit(schwab, gateway, options.opinions)


if __name__ == "__main__":
    sys.exit(main())
