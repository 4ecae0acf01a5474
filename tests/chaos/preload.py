"""Processes are forked from one that has imported this, so a restart takes no seconds of imports."""

import gc
import importlib
import pkgutil

import shared.flows
from shared.steps import Step
from workers import actors

_ALSO = (
    "tests.chaos.inside",
    "producers.cli.chat",
    "producers.cli.portfolio",
    "producers.cli.thesis",
    "shared.store.backup.archive",
    "shared.store.schema",
    "sqlalchemy.dialects.postgresql.psycopg",
    "sqlalchemy.dialects.sqlite",
    "psycopg",
)

actors.warm_up(Step)
for name in [*_ALSO, *(found.name for found in pkgutil.walk_packages(shared.flows.__path__, "shared.flows."))]:
    importlib.import_module(name)
gc.freeze()  # or each child's first collection would copy all of this memory
