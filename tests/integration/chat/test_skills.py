import re
import shlex
from datetime import timedelta
from pathlib import Path

import pytest

import producers
from shared import clock

SKILLS = Path(producers.__file__).with_name("openclaw") / "skills"
NAMES = ["pm-judgment", "pm-market", "pm-portfolio", "pm-prefs", "pm-thesis"]
COMMAND = re.compile(r"^pm-cli ([^<\n]+)(?:<<'(\w+)'\n(.*?\n)\2)?$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", NAMES)
def test_every_command_in_a_skill_runs_and_prints_no_figure(pm, account, gateway, name):
    page = (SKILLS / name / "SKILL.md").read_text()
    assert page.startswith(f"---\nname: {name}\ndescription: ")
    scripts = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    assert not COMMAND.sub("", scripts).strip()
    for line, _, stdin in COMMAND.findall(scripts):
        sent = len(gateway.messages)
        result = pm(*shlex.split(line), stdin=stdin)
        assert "--deliver" in line and result.code == 0, (line, result.err)
        assert not re.search(r"\d", result.out + result.err), line
        assert len(gateway.messages) > sent or "sync" in line, line


def test_a_skills_thesis_is_stored_only_when_the_owner_confirms(pm, phone, account, gateway, entries):
    pm("thesis", "add", "KO", "--text", "-", "--deliver", stdin="Vale más de $150\n")
    proposal = gateway.messages[-1]
    assert "Vale más de $150" in proposal.text
    assert phone.send("sí", quoting=proposal, sender="+15557654321") == (True, [])
    assert entries("KO") == []
    phone.ask("sí", quoting=proposal)
    assert "ya está respondida" in phone.ask("sí", quoting=proposal).text
    assert entries("KO") == [("thesis", "Vale más de $150")]


@pytest.mark.parametrize(("answer", "minutes", "shown"), [("sí", 1, True), ("no", 1, False), ("sí", 61, False)])
def test_a_skills_preference_needs_a_yes_within_the_hour(pm, phone, gateway, answer, minutes, shown):
    assert pm("prefs", "set", "show_amounts", "true", "--deliver").code == 0
    assert pm("prefs", "get", "--json").json["show_amounts"] is False
    clock.travel_to(clock.now() + timedelta(minutes=minutes))
    phone.ask(answer, quoting=gateway.messages[-1])
    assert pm("prefs", "get", "--json").json["show_amounts"] is shown


def test_a_proposal_that_is_invalid_or_that_nobody_could_confirm_is_refused(pm, gateway, configure):
    assert pm("prefs", "set", "language", "klingon", "--deliver").code == 2
    configure(owner=None)
    assert "PM_OWNER" in pm("prefs", "set", "language", "en", "--deliver").err
    assert not gateway.messages
