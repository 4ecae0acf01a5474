from datetime import datetime

import pytest

from shared import clock
from shared.market.hours import NEW_YORK


@pytest.fixture
def on(schwab):
    """on("2021-03-01") moves the clock to that afternoon, with the Schwab login renewed."""

    def go(day):
        clock.travel_to(datetime.fromisoformat(f"{day} 15:00").replace(tzinfo=NEW_YORK))
        schwab.link()

    return go


@pytest.fixture
def sync(pm):
    def run():
        result = pm("portfolio", "sync")
        assert result.code == 0, result.err

    return run
