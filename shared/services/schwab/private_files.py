"""Small files of secrets in the home folder, which a reader never sees half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from shared.errors import SchwabUnavailable
from shared.settings import home

# Longer than any holder keeps it: one request to the token endpoint.
LOCK_WAIT_SECONDS = 25

Model = TypeVar("Model", bound=BaseModel)


def load(name: str, model: type[Model]) -> Model | None:
    """None for a damaged file too: each of these can be had from Schwab again."""
    try:
        return model.model_validate_json((home() / name).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def save(name: str, content: BaseModel) -> None:
    descriptor, draft = tempfile.mkstemp(dir=home(), prefix=f".{name}.")  # created at mode 0600
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.model_dump_json(exclude_none=True).encode())
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(home() / name)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def locked(name: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        with FileLock(home() / f".{name}.lock", timeout=LOCK_WAIT_SECONDS, mode=0o600):
            yield
    except Timeout:
        raise SchwabUnavailable(f"Another process is still updating {name}. Try again in a minute.") from None
