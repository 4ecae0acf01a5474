import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from shared.messages.escape import is_ours
from tests.standins.gateway import GROUP, OWNER
from tests.support.commands import PM_CLI
from tests.support.servers import eventually

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

IN_GROUP = {
    "channel": "whatsapp",
    "senderId": OWNER,
    "isGroup": True,
    "sessionKey": f"agent:main:whatsapp:group:{GROUP}",
}
DIRECT = {"channel": "whatsapp", "senderId": OWNER, "isGroup": False, "sessionKey": "agent:main:main"}


@pytest.fixture
def hook(home):
    def fire(*events, command=(PM_CLI,), **config):
        config |= {"command": command, "home": str(home), "chat": GROUP, "owner": OWNER}
        script, given = Path(__file__).with_name("hook.mjs"), json.dumps({"config": config, "events": events})
        return json.loads(
            subprocess.run(["node", script], input=given, text=True, capture_output=True, check=True).stdout
        )

    return fire


def said(text, where=IN_GROUP, **others):
    return where | {"content": text, "body": text} | others


def test_a_quoted_reply_reaches_the_ledger_intact_and_a_voice_note_does_not(hook, account, gateway, entries):
    words = 'Vale más de $150, `id` y "$(id)" incluidos'
    quote = {"replyToId": gateway.messages[0].id}
    voice_note = said("[WhatsApp] +15551234567: [Replying to us]", body="", **quote)
    verdicts = hook(voice_note, said(words, **quote), said("compré pan"), said("ayuda", DIRECT))
    assert [verdict["handled"] for verdict in verdicts] == [True, True, False, True]
    eventually(lambda: len(gateway.messages) == 4)
    assert entries("NVDA") == [("thesis", words)]
    assert [message.chat for message in gateway.messages].count(OWNER) == 1


def test_other_chats_never_reach_pm_cli(hook):
    elsewhere = [
        said("ayuda", sessionKey="agent:main:whatsapp:group:120363009999999999@g.us"),
        said("ayuda", sessionKey="agent:main:main"),
        said("ayuda", DIRECT, senderId="+15557654321"),
        said("ayuda", DIRECT, channel="signal"),
    ]
    assert hook(*elsewhere, command=["/nowhere/pm-cli"]) == [None] * 4


@pytest.mark.parametrize("program", ["raise SystemExit(1)", "import time; time.sleep(600)", "print('{}')", None])
def test_when_pm_cli_fails_or_hangs_the_answer_is_a_fixed_line_whose_echo_gets_none(hook, program):
    broken = {"command": [sys.executable, "-c", program] if program else ["/nowhere/pm-cli"], "timeoutMs": 400}
    [verdict] = hook(said("x" * 200_000), **broken)
    assert verdict["handled"] and "pm-cli doctor" in verdict["text"] and is_ours(verdict["text"])
    assert hook(said(verdict["text"]), **broken) == [{"handled": True}]
