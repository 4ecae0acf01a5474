"""The real openclaw and its real WhatsApp plugin, on loopback, with only WhatsApp's socket replaced."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import closing, suppress
from pathlib import Path

from shared.services.openclaw.gateway import GatewayRoute
from tests.openclaw.whatsapp import LINKED_NUMBER, AgentModel, WhatsApp, jid
from tests.standins.gateway import GROUP, OWNER, TOKEN
from tests.support.commands import run_pm
from tests.support.programs import CRONTAB, Program
from tests.support.servers import eventually, free_port

INSTALLED = Path(__file__).parents[2] / ".cache" / "openclaw"
START_SECONDS = 300  # about 30 on two idle cores


class Openclaw:
    """A newcomer's openclaw, linked to WhatsApp and knowing nothing of pm-cli. `folder` is its scratch HOME.

    It has the stand-in gateway's `url`, `environment`, `messages`, `connected` and `restart()`.
    `start()` it, then `set_up(...)`. `whatsapp.say(...)` writes to it,
    `model.requests` are its agent's calls, and `shell` has `openclaw` on the PATH.
    """

    def __init__(self, folder):
        assert (INSTALLED / "installed").exists(), "openclaw is not installed: run tests/openclaw/install.sh"
        self.folder = Path(folder)
        self.whatsapp, self.model = WhatsApp(), AgentModel()
        self.messages = self.whatsapp.messages
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = None
        self._furnish(self.folder / ".openclaw")

    @property
    def environment(self):
        return {"PM_OPENCLAW_URL": self.url, "PM_OPENCLAW_TOKEN": TOKEN, "PM_WHATSAPP_TARGET": GROUP, "PM_OWNER": OWNER}

    @property
    def shell(self):
        """The variables that make a process use this openclaw, and no other."""
        programs = [self.folder / "bin", INSTALLED / "bin", os.defpath]
        return {
            "HOME": str(self.folder),
            "PATH": os.pathsep.join(map(str, programs)),
            "TMPDIR": str(self.folder / "tmp"),
            "NODE_OPTIONS": f"--import={Path(__file__).with_name('socket').as_uri()}/preload.mjs",
            "NODE_COMPILE_CACHE": str(INSTALLED / "compiled"),
            "RIG_WHATSAPP_URL": self.whatsapp.url,
            "RIG_BLOCKED_LOG": str(self.folder / "blocked.log"),
            **dict.fromkeys(["OPENCLAW_NO_AUTO_UPDATE", "OPENCLAW_DISABLE_BONJOUR", "OPENCLAW_OFFLINE"], "1"),
            "DO_NOT_TRACK": "1",
        }

    @property
    def blocked_hosts(self):
        """Whatever it tried to reach beyond loopback."""
        return set((self.folder / "blocked.log").read_text().split())

    def _furnish(self, state):
        template = INSTALLED / "template" / ".openclaw"
        shutil.copytree(template, state, ignore=shutil.ignore_patterns("npm", "tmp"))
        (self.folder / "tmp").mkdir()
        (self.folder / ".local" / "bin").mkdir(parents=True)
        Program(self.folder / "bin", "crontab", CRONTAB)
        Program(self.folder / "bin", "systemctl")
        (self.folder / "blocked.log").touch()
        credentials = state / "credentials" / "whatsapp" / "default" / "creds.json"
        credentials.parent.mkdir(parents=True)
        credentials.write_text(json.dumps({"registered": True, "me": {"id": jid(LINKED_NUMBER)}}))
        config = json.loads((template / "openclaw.json").read_text()) | self._config()
        # A comment makes it JSON5, as a hand-edited one is.
        (state / "openclaw.json").write_text(f"// a scratch openclaw\n{json.dumps(config, indent=2)}")

    def _config(self):
        model = {"id": "scripted", "name": "scripted", "contextWindow": 200_000, "maxTokens": 4096}
        provider = {"baseUrl": f"{self.model.url}/v1", "apiKey": "none", "api": "openai-completions", "models": [model]}
        agent = {"model": {"primary": "rig/scripted"}, "skipBootstrap": True, "heartbeat": {"every": "0m"}}
        gateway = {"mode": "local", "bind": "loopback", "port": self.port, "controlUi": {"enabled": False}}
        return {
            "update": {"checkOnStart": False},
            "telemetry": {"enabled": False},
            "discovery": {"mdns": {"mode": "off"}},
            "logging": {"file": str(self.folder / "openclaw.log")},
            "gateway": {**gateway, "auth": {"mode": "token", "token": TOKEN}},
            "models": {"mode": "replace", "catalogRefresh": {"enabled": False}, "providers": {"rig": provider}},
            "agents": {"defaults": agent},
            "tools": {"profile": "coding"},  # which leaves out the tool that we send with
            "plugins": {"allow": ["whatsapp"], "slots": {"memory": "none"}, "entries": {"whatsapp": {"enabled": True}}},
            "channels": {"whatsapp": {"enabled": True}},
        }

    def run(self, *arguments):
        done = subprocess.run(["openclaw", *arguments], env=self.shell, capture_output=True, text=True, timeout=180)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def set_up(self, settings):
        """Runs the real `pm-cli setup` on the started gateway. `settings` holds PM_HOME and any other PM_ variable."""
        flags = ["--target", GROUP, "--owner", OWNER, "--openclaw-token", TOKEN, "--yes"]
        result = run_pm("setup", *flags, env=self.shell | settings, timeout=START_SECONDS)
        assert result.code == 0, result.out + result.err
        self._wait_until(connected=True)
        return result

    def start(self):
        with (self.folder / "gateway.log").open("a") as log:
            self._process = subprocess.Popen(
                ["openclaw", "gateway", "run"],
                env=self.shell,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._wait_until(connected=True)

    def _wait_until(self, *, connected):
        def reached():
            assert self._process.poll() is None, (self.folder / "gateway.log").read_text()[-3000:]
            return self.connected == connected and (self.whatsapp.listening or not connected)

        eventually(reached, START_SECONDS, f"the gateway (see {self.folder}/gateway.log)")

    @property
    def connected(self):
        with closing(GatewayRoute(self.url, TOKEN)) as route:
            return route.readiness().problem is None

    @connected.setter
    def connected(self, connected):
        self.whatsapp.listening = False
        action = "channels.start" if connected else "channels.stop"
        self.run("gateway", "call", action, "--timeout", "120000", "--params", '{"channel": "whatsapp"}')
        self._wait_until(connected=connected)

    def stop(self):
        if self._process is not None:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(20)
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._process, self.whatsapp.listening = None, False

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.whatsapp.close()
        self.model.close()
