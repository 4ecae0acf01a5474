"""Short commands, against what it costs only to import their libraries."""

import json
import sys
from functools import partial

from bench.accounts import HELD, THESIS, household
from bench.figures import within
from bench.household import MODELS_WORDS, Household
from bench.timing import in_turns, timed

ROUNDS = 9
READING_LIBRARIES = "typer, pydantic_settings, sqlalchemy"
# Without matplotlib, jinja2 and rich, which would only flatter the ratio.
ALL_LIBRARIES = f"{READING_LIBRARIES}, alembic, dramatiq, honcho, openai, psycopg, redis, schwab, yfinance"


def _importing(libraries, house):
    return timed([sys.executable, "-c", f"import {libraries}"], house.env).seconds


def _printing(house, arguments, expected):
    run = house.pm(*arguments)
    assert expected in run.out, run.out
    return run.seconds


def _small_talk(house):
    run = house.chat("¿Alguien sabe a qué hora cierra el súper hoy?")
    assert json.loads(run.out) == {"handled": False}
    return run.seconds


def _request(house):
    already = len(house.gateway.messages)
    run = house.chat(f"qué opinás de {HELD}?")
    [sent] = house.arrivals(already)
    assert json.loads(run.out) == {"handled": True} and MODELS_WORDS in sent.text, sent.text
    return run.seconds


def _reading(house, name, libraries):
    sides = {
        "`chat`, a request": partial(_request, house),
        "`chat`, small talk": partial(_small_talk, house),
        "`portfolio show`": partial(_printing, house, ["portfolio", "show"], HELD),
        "`thesis show`": partial(_printing, house, ["thesis", "show", HELD], THESIS),
        "`judgment history`": partial(_printing, house, ["judgment", "history"], MODELS_WORDS),
        "`thesis list`": partial(_printing, house, ["thesis", "list"], HELD),
    }
    *times, floor = in_turns([*sides.values(), partial(_importing, libraries, house)], ROUNDS)
    for work, ours in zip(sides, times, strict=True):
        yield within(f"{work}, against its imports; {name}", ours, floor, 1.3)


def reading(postgres):
    with household() as house:
        yield from _reading(house.start_workers(), "SQLite", READING_LIBRARIES)
    with household(postgres=postgres) as house:
        yield from _reading(house.start_workers(), "PostgreSQL", f"{READING_LIBRARIES}, psycopg")


def usage(_):
    with Household() as house:
        sides = [partial(_printing, house, ["--help"], "portfolio"), partial(_importing, ALL_LIBRARIES, house)]
        yield within("`--help`, against importing all our libraries", *in_turns(sides, 5), 0.25)
