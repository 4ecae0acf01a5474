import pytest

from tests.standins.gateway import GROUP, OWNER

pytestmark = pytest.mark.usefixtures("account")


def test_a_what_if_in_dollars_leaves_the_size_in_the_group_and_sends_the_weights_to_the_owner(phone):
    said = {answer.chat: answer for answer in phone.send("que pasa si compro 1.500 dolares de nvda")[1]}
    assert "US$ 1.500" in said[GROUP].text and "chat directo" in said[GROUP].text
    assert "39,7 % → 41,9 %" in said[OWNER].text
    later = [phone.ask("qué dijiste de NVDA"), phone.ask("de dónde sale ese número?", quoting=said[GROUP])]
    assert not any(figure in answer.text for answer in (said[GROUP], *later) for figure in ("→", "41,9", "36,3"))


def test_a_what_if_asked_in_private_is_replayed_in_the_group_without_its_size(phone):
    assert "US$ 1.500" in phone.ask("que pasa si compro 1.500 dolares de nvda", chat=OWNER).text
    replayed = phone.ask("qué dijiste de NVDA").text
    assert "39,7 % → 41,9 %" in replayed and "1.500" not in replayed


def test_a_what_if_from_the_terminal_reaches_the_group_without_its_size(pm, gateway):
    pm("judgment", "what-if", "NVDA", "--buy", "77", "--wait")
    answer = gateway.messages[-1]
    assert answer.chat == GROUP and "→" in answer.text and "77 acciones" not in answer.text


def test_a_what_if_in_percent_is_answered_in_full_in_the_group(phone):
    answer = phone.ask("que pasa si vendo la mitad de nvda")
    assert answer.chat == GROUP and "50 %" in answer.text and "→" in answer.text
