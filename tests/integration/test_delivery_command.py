"""Delivery through `openclaw message send`."""

import pytest

from shared.messages.message import Attachment
from shared.services import openclaw as service
from shared.services.openclaw import command
from shared.store import outbox
from tests.standins.gateway import GROUP
from tests.support.outbox import ask, deliver, post, skip
from tests.support.programs import Program

SENDS = "print(json.dumps({'messageId': 'ID1'}), flush=True)"


def fails(message):
    return f"print(json.dumps({{'ok': False, 'error': {{'message': {message!r}}}}})); sys.exit(1)"


@pytest.fixture(autouse=True)
def scratch_machine(tmp_path, monkeypatch, configure):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("OPENCLAW_STATE_DIR", str(tmp_path / "state"))
    configure(whatsapp_target=GROUP)


@pytest.fixture
def openclaw(tmp_path):
    return Program(tmp_path / "bin", "openclaw", SENDS)


def test_text_travels_as_one_argument_that_no_shell_sees(openclaw):
    post("--json $150 `x` \\n\0")
    deliver()
    sending = ["message", "send", "--channel", "whatsapp", "--target", GROUP, "--json", "--message"]
    assert openclaw.calls == [[*sending, "--json $150 &#96;x&#96; &#92;n\n— pm-cli"]]
    assert ask(outbox.quoted, "ID1")


def test_an_attachment_is_a_passing_file_in_openclaws_media_folder(openclaw, tmp_path):
    copies = "(folder / 'copy').write_bytes(pathlib.Path(arguments[arguments.index('--media') + 1]).read_bytes())"
    openclaw.does(f"{copies}; {SENDS}")
    post("chart", attachment=Attachment("chart.png", b"\x89PNG"))
    deliver()
    assert (openclaw.folder / "copy").read_bytes() == b"\x89PNG"
    assert list((tmp_path / "state" / "media").iterdir()) == []


def test_exit_1_after_queueing_is_not_resent(openclaw):
    openclaw.does(fails("OutboundDeliveryError: No active WhatsApp Web listener (account: default)"))
    post("hola")
    deliver()
    deliver()
    assert len(openclaw.calls) == 1 and not ask(outbox.is_due)


def test_an_unreachable_gateway_is_an_outage_and_its_message_is_no_repeat(openclaw):
    openclaw.does(fails("Gateway not reachable (ECONNREFUSED)"))
    post("hola")
    for _ in range(3):
        deliver()
    openclaw.does(SENDS)
    deliver()
    assert [call[-1] for call in openclaw.calls] == ["hola\n— pm-cli"] * 4 and not ask(outbox.is_due)


def test_a_missing_openclaw_is_an_outage(tmp_path):
    post("hola")
    deliver()
    assert "not on the PATH" in ask(outbox.held_because, "trace") == service.probe()
    skip(days=3)
    openclaw = Program(tmp_path / "bin", "openclaw", SENDS)
    deliver()
    assert len(openclaw.calls) == 1


def test_the_command_is_not_run_while_the_gateway_says_whatsapp_is_down(openclaw, gateway, configure):
    configure(openclaw_token=None)
    gateway.connected = False
    post("hola")
    deliver()
    assert openclaw.calls == [] and "not connected" in ask(outbox.held_because, "trace")


def test_a_hang_is_killed_then_repeated_once_with_a_mark(openclaw, monkeypatch):
    monkeypatch.setattr(command, "SEND_SECONDS", 0.5)
    openclaw.does("time.sleep(60)")
    post("hola")
    deliver()
    assert "hung" in ask(outbox.held_because, "trace")
    monkeypatch.setattr(command, "SEND_SECONDS", 60)
    openclaw.does(SENDS)
    deliver()
    assert openclaw.calls[-1][-1].startswith("↻ Posible repetición") and not ask(outbox.is_due)


def test_a_hang_after_success_counts_as_sent(openclaw, monkeypatch):
    monkeypatch.setattr(command, "SEND_SECONDS", 2)
    openclaw.does(f"{SENDS}; time.sleep(60)")
    post("hola")
    deliver()
    assert ask(outbox.quoted, "ID1") and not ask(outbox.is_due)


def test_an_unknown_failure_is_repeated_once_and_then_parked(openclaw):
    openclaw.does(f"if 'hola' in arguments[-1]: {fails('No delivery result')}\n{SENDS}")
    post("hola")
    for _ in range(4):
        deliver()
    assert ["↻" in call[-1] for call in openclaw.calls if "hola" in call[-1]] == [False, True]
    assert "No delivery result" in ask(outbox.parked)[0].error
