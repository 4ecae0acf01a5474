import json
import os
import subprocess

import pytest

from shared.settings import Settings
from tests.standins.gateway import GROUP, OWNER, TOKEN
from tests.support.programs import CRONTAB, Program

OPENCLAW = """
stored = folder / "config.json"
config = json.loads(stored.read_text())
def merge(into, patch):
    for key, value in patch.items():
        merge(into.setdefault(key, {}), value) if isinstance(value, dict) else into.update({key: value})
if arguments[1] == "patch":
    merge(config, json.loads(stdin))
    stored.write_text(json.dumps(config))
elif arguments[2] in config:
    print(json.dumps(config[arguments[2]]))
else:
    print("Config path is valid but unset")
    sys.exit(1)
"""
FLAGS = ("--target", GROUP, "--owner", OWNER, "--openclaw-token", TOKEN)


class Machine:
    def __init__(self, folder):
        self.user, programs = folder / "a user's 100%", folder / "bin"
        self.openclaw, self.crontab = Program(programs, "openclaw", OPENCLAW), Program(programs, "crontab", CRONTAB)
        self.systemctl = Program(programs, "systemctl")
        self.table, self._config = programs / "crontab.txt", programs / "config.json"
        self.config = {"channels": {"whatsapp": {"enabled": True}}}

    config = property(
        lambda self: json.loads(self._config.read_text()),
        lambda self, value: self._config.write_text(json.dumps(value)),
    )


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch, gateway, configure):
    scratch = Machine(tmp_path)
    monkeypatch.setenv("HOME", str(scratch.user))
    monkeypatch.setenv("PATH", str(scratch.openclaw.folder))
    for name in ("XDG_CONFIG_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_GATEWAY_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    configure(whatsapp_target=None, owner=None, openclaw_token=None)
    yield scratch
    forget_the_environment()


def forget_the_environment():
    for name in [name for name in os.environ if name.startswith("PM_") and name != "PM_HOME"]:
        del os.environ[name]


def saved(home):
    forget_the_environment()
    return Settings(_env_file=home / ".env")


def test_a_newcomer_answers_questions_and_gets_a_first_message(pm, home, machine, gateway):
    answers = ["Finanzas", GROUP, OWNER, TOKEN, "", "", "", "klingon", "en", "europe/madrid", "y", "y"]
    result = pm("setup", stdin="\n".join(answers) + "\n")
    assert result.code == 0 and "must be a group JID" in result.err and "es or en" in result.err
    assert [(message.chat, message.text[:6]) for message in gateway.messages] == [(GROUP, "Hello!")]
    assert pm("prefs", "get", "timezone").out == "Europe/Madrid\n"
    assert (saved(home).owner, (home / ".env").stat().st_mode & 0o777) == (OWNER, 0o600)
    assert '+ plugins.entries.pm.config.chat = "120363001234567890@g.us"' in result.out
    assert len(list((machine.user / ".openclaw" / "skills").glob("pm-*/SKILL.md"))) == 5
    assert (machine.user / ".openclaw" / "pm-cli" / "plugin" / "index.js").exists()
    assert machine.systemctl.calls == []


def test_a_second_run_changes_nothing_and_sends_nothing(pm, home, machine, gateway):
    machine.table.write_text("0 5 * * * water-plants\n")
    pm("setup", *FLAGS, "--yes")
    before = (machine.table.read_text(), machine.config, (home / ".env").read_text())
    forget_the_environment()
    again = pm("setup", stdin="\n" * 20)
    assert again.code == 0 and "Go ahead" not in again.out and TOKEN not in again.out + again.err
    assert (machine.table.read_text(), machine.config, (home / ".env").read_text()) == before
    assert before[0].startswith("0 5 * * * water-plants\n7 * * * * ") and len(gateway.messages) == 1


@pytest.mark.parametrize("stdin", ["", "\n" * 5 + "n\n" * 2])
def test_changes_are_shown_and_not_made_without_a_yes(pm, machine, stdin):
    result = pm("setup", *FLAGS, stdin=stdin)
    assert "portfolio sync" in result.out and "pm-thesis/SKILL.md" in result.out and "workspaceOnly" in result.out
    assert not machine.table.exists() and not machine.user.exists() and "plugins" not in machine.config


@pytest.mark.parametrize(
    "flags",
    [
        ("--target", "Finanzas"),
        ("--target", "15551234567"),
        (),
        (*FLAGS, "--timezone", "Mars"),
        (*FLAGS, "--llm-model", "a\nb"),
    ],
)
def test_bad_input_is_refused_before_anything_changes(pm, home, machine, flags):
    assert pm("setup", "--yes", *flags).code == 2
    assert not (home / ".env").exists() and machine.openclaw.calls == []


def test_a_secret_survives_the_settings_file_and_is_never_shown(pm, home):
    secret = "a'b\"c\\n\\ ${HOME} $x ${:-$} # ñ\\"
    home.mkdir(exist_ok=True)
    (home / ".env").write_text("# mine\nPM_LLM_DEADLINE_SECONDS=9\nPM_HEARTBEAT_URL=https://example.com/ping")
    result = pm("setup", *FLAGS, "--yes", "--llm-api-key", secret, "--heartbeat-url", "none")
    assert "ñ" not in result.out + result.err and TOKEN not in result.out + result.err
    settings = saved(home)
    assert (settings.llm_api_key.get_secret_value(), settings.llm_deadline_seconds) == (secret, 9)
    assert settings.heartbeat_url is None and (home / ".env").read_text().startswith("# mine\n")


def test_what_openclaw_already_allows_is_kept(pm, machine):
    whatsapp = {"allowFrom": ["+15550001111"]}
    machine.config = {
        "channels": {"whatsapp": whatsapp},
        "plugins": {"allow": ["whatsapp"]},
        "tools": {"allow": ["exec"]},
    }
    pm("setup", *FLAGS, "--yes")
    assert machine.config["channels"]["whatsapp"] == {
        "allowFrom": ["+15550001111", OWNER],
        "groupAllowFrom": ["+15550001111", OWNER],
        "groups": {"*": {}, GROUP: {"requireMention": False}},
    }
    assert machine.config["plugins"]["allow"] == ["whatsapp", "pm"]
    assert machine.config["tools"]["allow"] == ["exec", "message"]


def test_the_cron_line_runs_a_sync_from_an_awkward_folder(pm, machine, configure):
    configure(home=machine.user / "home")
    pm("setup", *FLAGS, "--yes")
    command = machine.table.read_text().removeprefix("7 * * * * ")
    assert "%" not in command.replace("\\%", "")
    subprocess.run(["/bin/sh", "-c", command.replace("\\%", "%")], env={"HOME": str(machine.user)}, check=False)
    assert "Schwab" in (machine.user / "home" / "cron.log").read_text()


def test_a_crontab_that_cannot_be_read_is_not_overwritten(pm, machine):
    machine.crontab.does("sys.exit('permission denied')")
    result = pm("setup", *FLAGS, "--yes")
    assert result.code == 1 and "permission denied" in result.err and machine.crontab.calls == [["-l"]]


def test_with_redis_a_unit_is_installed_and_the_first_message_needs_no_worker(pm, machine, gateway, nowhere):
    assert pm("setup", *FLAGS, "--yes", "--redis-url", nowhere.replace("http", "redis")).code == 0
    assert '/pm-cli" up\n' in (machine.user / ".config/systemd/user/pm-cli.service").read_text()
    assert machine.systemctl.calls[-1] == ["--user", "restart", "pm-cli.service"] and len(gateway.messages) == 1


def test_a_first_message_that_cannot_go_is_reported_and_goes_on_the_next_run(pm, gateway, monkeypatch):
    monkeypatch.setattr("producers.setup.first_message.RELOAD_SECONDS", 0)
    result = pm("setup", *FLAGS[:-1], "wrong", "--yes")
    assert result.code == 1 and "PM_OPENCLAW_TOKEN" in result.err
    assert pm("setup", *FLAGS, "--yes").code == 0 and len(gateway.messages) == 1
