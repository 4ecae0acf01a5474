"""The tables, a module per subject. A query module imports only its own, to keep commands quick."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from shared.store.tables.columns import metadata


def whole_schema() -> MetaData:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return metadata
