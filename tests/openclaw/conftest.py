"""One real gateway for the whole run, set up by `pm-cli setup`, with stand-ins for the other services."""

from dataclasses import dataclass

import pytest

from tests.openclaw.rig import Openclaw
from tests.standins.gateway import GROUP
from tests.standins.model import Model
from tests.standins.schwab import Schwab
from tests.standins.yahoo import Yahoo
from tests.support.commands import Result, run_pm
from tests.support.servers import eventually

PATIENCE_SECONDS = 180


@dataclass
class Household:
    openclaw: Openclaw
    schwab: Schwab
    yahoo: Yahoo
    settings: dict
    setup: Result

    def pm(self, *arguments, stdin=""):
        """With nothing but PM_HOME, as under cron: the rest must come from what set-up saved."""
        environment = self.openclaw.shell | {"PM_HOME": self.settings["PM_HOME"]}
        result = run_pm(*arguments, stdin=stdin, env=environment, timeout=PATIENCE_SECONDS)
        assert result.code == 0, result.err
        return result

    def after(self, act, wanted=lambda message: True):
        """The first wanted message that `act` leads to."""
        before = len(self.openclaw.messages)
        act()
        arrived = eventually(
            lambda: list(filter(wanted, self.openclaw.messages[before:])),
            PATIENCE_SECONDS,
            f"a message (see {self.openclaw.folder}/gateway.log)",
        )
        return arrived[0]

    def answer_to(self, text, *, chat=GROUP, **details):
        return self.after(lambda: self.openclaw.whatsapp.say(text, chat=chat, **details))


@pytest.fixture(scope="session")
def household(tmp_path_factory):
    user = tmp_path_factory.mktemp("user")
    with Openclaw(user) as openclaw, Schwab() as schwab, Yahoo() as yahoo, Model() as model:
        (home := user / "advisor").mkdir(mode=0o700)
        settings = {"PM_HOME": str(home), **schwab.environment, **yahoo.environment, **model.environment}
        schwab.link(home)
        schwab.open_account(cash=50_000)
        schwab.hold("KO", 400, 50)
        for symbol, price in {"KO": 50, "NVDA": 180, "SPY": 600}.items():
            yahoo.list(symbol, price)
        openclaw.start()
        yield Household(openclaw, schwab, yahoo, settings, openclaw.set_up(settings))
        assert openclaw.blocked_hosts == set()


@pytest.fixture
def gateway(household):
    return household.openclaw
