"""Remembers each account's key, and the hash that Schwab wants in place of its number."""

import hashlib
from collections.abc import Collection

from pydantic import BaseModel

from shared.portfolio.positions import SUFFIX_LENGTH
from shared.services.schwab import private_files
from shared.services.schwab.api import Api
from shared.services.schwab.payloads import AccountHash, readable

DIRECTORY_FILE = "schwab-accounts.json"


class _Directory(BaseModel):
    """By the digest of an account's number. That only keeps it from a glance: a number so short is soon guessed.

    What protects it is the file's mode, as with the token beside it.
    """

    keys: dict[str, str] = {}
    hashes: dict[str, str] = {}


def _digest(number: str) -> str:
    return hashlib.sha256(number.encode()).hexdigest()


def _load() -> _Directory:
    return private_files.load(DIRECTORY_FILE, _Directory) or _Directory()


def _new_key(number: str, taken: Collection[str], known: Collection[str]) -> str:
    """The last digits, tagged if another account has them. The tag comes from the number, so `known` can restore it."""
    digits, digest = number[-SUFFIX_LENGTH:], _digest(number)
    tagged = next(key for length in range(2, len(digest)) if (key := f"{digest[:length]}-{digits}") not in taken)
    return tagged if digits in taken or tagged in known else digits


def keys_for(numbers: Collection[str], known: Collection[str]) -> dict[str, str]:
    with private_files.locked(DIRECTORY_FILE):
        directory = _load()
        if new := sorted(number for number in numbers if _digest(number) not in directory.keys):
            for number in new:
                directory.keys[_digest(number)] = _new_key(number, directory.keys.values(), known)
            private_files.save(DIRECTORY_FILE, directory)
    return {number: directory.keys[_digest(number)] for number in numbers}


class Hashes:
    """Asks Schwab at most once, and only when a remembered hash is missing or will not do."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._hashes = _load().hashes
        self._asked = False

    def of(self, number: str, *, refused: bool = False) -> str | None:
        if (refused or _digest(number) not in self._hashes) and not self._asked:
            self._asked = True
            listed = readable(AccountHash, self._api.account_numbers())
            self._hashes = {_digest(entry.account_number): entry.hash_value for entry in listed}
            with private_files.locked(DIRECTORY_FILE):
                private_files.save(DIRECTORY_FILE, _Directory(keys=_load().keys, hashes=self._hashes))
        return self._hashes.get(_digest(number))
