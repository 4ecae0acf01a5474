"""Delivery through `openclaw message send`: no token to keep, but slow, and it cannot deduplicate."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shared.messages.message import Attachment
from shared.services.openclaw.link import Link, NoAnswer
from shared.services.openclaw.route import QUEUED, Fate, Parcel, Readiness, Receipt, found_at

SEND_SECONDS = 60  # it takes about ten just to start
MAX_OUTPUT_BYTES = 100_000

_MISSING = "`openclaw` is not on the PATH. Install it, or set PM_OPENCLAW_TOKEN to use its gateway directly."
_CANNOT_START = (126, 127)  # as a shell or `env` exits when Node is missing
# Every failure exits 1, and only its words tell them apart.
_QUEUED_WORDS = ("no active whatsapp web listener", "delivery_queued", "delivery is pending")
_NOT_SENT_WORDS = ("gateway not reachable", "econnrefused", "unauthorized", "config is invalid", "invalid config")


def state_folder() -> Path:
    return Path(os.environ.get("OPENCLAW_STATE_DIR") or "~/.openclaw").expanduser()


@contextmanager
def _as_file(attachment: Attachment | None) -> Iterator[list[str]]:
    if attachment is None:
        yield []
        return
    media = state_folder() / "media"  # the one place it may read from when confined to its workspace
    media.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="pm-", dir=media) as folder:
        path = Path(folder, Path(attachment.name).name)
        path.write_bytes(attachment.content)
        yield ["--media", str(path)]


def _run(arguments: list[str]) -> tuple[int | None, str, str]:
    """The exit code (None: it hung) and the output. Files, since a pipe stays open while any descendant lives."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True)
        try:
            code = process.wait(SEND_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            code = None
        printed, noticed = (
            os.pread(file.fileno(), MAX_OUTPUT_BYTES, 0).decode(errors="replace") for file in (out, err)
        )
    return code, printed, noticed


def _receipt(code: int | None, printed: str, noticed: str) -> Receipt:
    reply = None
    with suppress(ValueError):
        reply = json.loads(printed)
    if isinstance(message_id := found_at(reply, "messageId"), str):  # even if it then hung
        return Receipt(Fate.SENT, message_id=message_id)
    said = " ".join(str(found_at(reply, "error", "message") or printed or noticed).split())
    if any(words in said.lower() for words in _QUEUED_WORDS):
        return QUEUED
    if code == 0:
        return Receipt(Fate.SENT)
    if code is None or code < 0:
        return Receipt(Fate.UNSURE, "`openclaw message send` hung or was killed. See `openclaw status`.")
    not_sent = code in _CANNOT_START or any(words in said.lower() for words in _NOT_SENT_WORDS)
    problem = f"`openclaw message send` failed ({said[:200]}). See `openclaw status`."
    return Receipt(Fate.NOT_SENT if not_sent else Fate.REFUSED, problem)


class CommandRoute:
    def __init__(self, url: str) -> None:
        self._link = Link(url, {})

    def readiness(self) -> Readiness:
        try:
            return Readiness(self._link.readiness().problem if shutil.which("openclaw") else _MISSING)
        except NoAnswer:
            return Readiness()  # the command may know of a gateway somewhere else

    def send(self, parcel: Parcel) -> Receipt:
        arguments = ["openclaw", "message", "send", "--channel", "whatsapp", "--target", parcel.chat, "--json"]
        try:
            with _as_file(parcel.attachment) as media:
                return _receipt(*_run([*arguments, *media, "--message", parcel.text]))
        except (FileNotFoundError, PermissionError) as error:
            return Receipt(Fate.NOT_SENT, f"`openclaw` could not be started ({error}). See `openclaw doctor`.")

    def diagnose(self) -> str | None:
        return self.readiness().problem

    def close(self) -> None:
        self._link.close()
