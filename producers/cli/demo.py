import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from producers.cli import main, output
from producers.demo.scripted_model import scripted_model
from producers.demo.story import tell
from shared import clock
from shared.preferences import Language
from shared.settings import settings
from shared.store import database


def _use(environment: dict[str, str]) -> None:
    database.close()
    settings.cache_clear()
    os.environ.clear()
    os.environ.update(environment)


@contextmanager
def _scratch_settings(folder: Path, server: str) -> Iterator[None]:
    """None of the user's own settings apply, so the demo cannot touch their data or their chat."""
    original = dict(os.environ)
    kept = {name: value for name, value in original.items() if not name.upper().startswith("PM_")}
    scratch = {"PM_HOME": str(folder), "PM_LLM_URL": server, "PM_LLM_API_KEY": "sample", "PM_YAHOO_URL": server}
    _use(kept | scratch | {"no_proxy": "127.0.0.1"})
    try:
        with chdir(folder):
            yield
    finally:
        clock.travel_to(None)
        _use(original)


def command(language: Annotated[Language, typer.Option(help="Of the messages.")] = "es") -> None:
    """Run the real pipeline offline, on a made-up portfolio in a scratch folder."""
    folder = Path(tempfile.mkdtemp(prefix="pm-demo-"))
    output.show("SAMPLE DATA: the companies, prices and model replies below are made up. Nothing leaves this machine.")
    replies: list[dict[str, object]] = []
    with scripted_model(replies) as server, _scratch_settings(folder, server):
        tell(main.run, replies, folder, language)
    output.show(f"\nThe sample's files are in {folder}. Delete it when you like; `pm-cli setup` connects your account.")
