"""Typed values to JSON-ready data and back. Decimals travel as strings."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def load(kind: type[T], data: object) -> T:
    value: T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    return value
