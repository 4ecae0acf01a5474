"""The product as its user meets it, through the real openclaw."""

import json

import pytest

from shared.messages.escape import is_ours, signed
from shared.messages.message import Attachment
from shared.store import outbox
from tests.openclaw.whatsapp import FRIEND
from tests.standins.gateway import GROUP, OWNER
from tests.standins.model import PROSE
from tests.support.hazards import HAZARDS
from tests.support.outbox import ask, deliver, post

THESIS = 'La demanda supera a la oferta; pagué $150 de más, "y qué"\n- 3% no me asusta'


@pytest.fixture(scope="module")
def alert(household):
    household.pm("portfolio", "sync")
    household.schwab.trade("NVDA", 50, 180)
    return household.after(lambda: household.pm("portfolio", "sync"), lambda message: message.text.startswith("NVDA"))


@pytest.fixture(scope="module")
def thesis(household, alert):
    return household.answer_to(THESIS, quoting=alert)


@pytest.fixture
def no_agent(gateway):
    calls = len(gateway.model.requests)
    yield
    assert len(gateway.model.requests) == calls


@pytest.fixture
def same_home(household, configure):
    """For posting straight into the household's outbox."""
    configure(home=household.settings["PM_HOME"], openclaw_url=None)


def test_set_up_ends_in_a_first_message_and_is_safe_to_run_twice(household, gateway):
    assert (gateway.messages[0].chat, gateway.messages[0].text[:6]) == (GROUP, "¡Hola!")
    assert '+ tools.alsoAllow = ["message"]' in household.setup.out
    config, sent = (gateway.folder / ".openclaw" / "openclaw.json").read_text(), len(gateway.messages)
    assert "configuration is up to date" in gateway.set_up(household.settings).out
    assert ((gateway.folder / ".openclaw" / "openclaw.json").read_text(), len(gateway.messages)) == (config, sent)


def test_all_five_skills_are_eligible(gateway):
    skills = json.loads(gateway.run("gateway", "call", "skills.status", "--json", "--timeout", "120000"))["skills"]
    eligible = {skill["name"] for skill in skills if skill["eligible"]}
    assert {"pm-portfolio", "pm-thesis", "pm-market", "pm-judgment", "pm-prefs"} <= eligible


def test_a_trade_alert_reaches_the_group(alert):
    assert alert.chat == GROUP and "US$ 180,00" in alert.text and is_ours(alert.text)


def test_a_quoted_reply_is_stored_intact_as_the_thesis(no_agent, household, thesis):
    assert is_ours(thesis.text)
    assert [entry["text"] for entry in household.pm("thesis", "show", "NVDA", "--json").json["entries"]] == [THESIS]


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("opiná sobre NVDA", ["NVDA", PROSE["es"]["headline"]]),
        ("qué pasa si compro 5% de KO", ["KO", "5 %", "→"]),
        ("qué dijiste de NVDA la semana pasada", ["NVDA"]),
    ],
)
def test_a_spanish_request_is_answered_with_no_call_to_openclaws_model(no_agent, household, thesis, request_, expected):
    answer = household.answer_to(request_)
    assert answer.chat == GROUP and all(words in answer.text for words in expected) and is_ours(answer.text)


def test_a_review_arrives_with_its_chart(no_agent, household, thesis):
    review = household.answer_to("revisá mi tesis de NVDA")
    assert review.attachment.content.startswith(b"\x89PNG") and "$150" in review.text


def test_the_yearly_report_goes_to_the_owner_as_a_page(no_agent, household, thesis):
    report = household.after(
        lambda: household.openclaw.whatsapp.say("informe anual", chat=OWNER), lambda m: m.attachment
    )
    assert report.chat == OWNER and b"</html>" in report.attachment.content


def test_somebody_else_gets_no_answer(no_agent, household, gateway, alert):
    gateway.whatsapp.say("opiná sobre KO", sender=FRIEND, quoting=alert)
    assert household.answer_to("ayuda", chat=OWNER).chat == OWNER


def test_a_skill_delivers_its_answer_past_openclaws_model(household, gateway):
    skill = gateway.folder / ".openclaw" / "skills" / "pm-market" / "SKILL.md"
    command = {"command": "pm-cli market quote 'KO' --deliver", "yieldMs": 120_000}
    gateway.model.script = [("read", {"path": str(skill)}), ("exec", command), "Va en camino."]
    before = len(gateway.messages)
    household.after(
        lambda: gateway.whatsapp.say("che, la gaseosa esa anda bien hoy"), lambda m: "Va en camino" in m.text
    )
    assert "US$ 50,00" in gateway.messages[before].text and is_ours(gateway.messages[before].text)
    seen = str([turn["content"] for turn in gateway.model.requests[-1].json["messages"] if turn["role"] == "tool"])
    assert "# Prices" in seen and "straight to the chat" in seen and "50,00" not in seen


def test_each_hazard_arrives_as_plain_text(same_home, gateway):
    notes = gateway.folder / ".openclaw" / "workspace" / "notes.md"
    notes.parent.mkdir(exist_ok=True)
    notes.write_text("private")
    texts, before = [*HAZARDS, f"MEDIA:{notes}"], len(gateway.messages)
    for text in texts:
        post(text)
    deliver()
    assert [(sent.text, sent.attachment) for sent in gateway.messages[before:]] == [(signed(t), None) for t in texts]
    assert gateway.whatsapp.mentions == []


def test_with_no_token_the_command_delivers_the_same_text_and_an_attachment(gateway, configure, monkeypatch):
    for name, value in gateway.shell.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("OPENCLAW_STATE_DIR", raising=False)
    monkeypatch.delenv("OPENCLAW_CONFIG_PATH", raising=False)
    monkeypatch.setattr("shared.services.openclaw.command.SEND_SECONDS", 180)
    configure(openclaw_url=gateway.url)
    text, page = "\n".join(HAZARDS), Attachment("report.html", b"<!doctype html><title>Report</title>")
    post(text, attachment=page)
    deliver()
    sent = gateway.messages[-1]
    assert (sent.text, sent.attachment) == (signed(text), page)
    assert ask(outbox.quoted, sent.id)


def test_an_outage_is_followed_by_one_delivery(household, gateway, alert):
    gateway.connected, before = False, len(gateway.messages)
    try:
        household.schwab.trade("NVDA", 25, 180)
        assert "held in the outbox" in household.pm("portfolio", "sync").err
        assert gateway.messages[before:] == []
    finally:
        gateway.connected = True
    household.pm("portfolio", "sync")
    household.pm("portfolio", "sync")
    (delivered,) = gateway.messages[before:]
    assert "NVDA: agrandaste" in delivered.text and "repetición" not in delivered.text
