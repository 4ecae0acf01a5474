"""A backup may hold work that has been finished since."""

from datetime import timedelta

import pytest

from shared import clock
from shared.flows.opinions import ask
from shared.judgment.request import Request
from shared.messages.message import Kind, Message
from shared.store import outbox
from shared.store.database import reading, writing
from tests.standins.gateway import GROUP
from workers.embedded import actors_running


@pytest.fixture
def back_up(pm):
    pm("prefs", "set", "language", "en")
    return lambda: pm("backup", "--json").json["path"]


def drain():
    with actors_running():
        pass


def say(text):
    with writing() as db:
        outbox.post(db, Message(Kind.NOTICE, text), chat=GROUP, trace="t")


@pytest.mark.parametrize("tried_before", [False, True])
def test_a_message_that_was_waiting_goes_out_again_only_as_a_possible_repeat(pm, gateway, back_up, tried_before):
    say("Hello there")
    if tried_before:
        gateway.rejects = lambda text: True
        drain()
        gateway.rejects = lambda text: False
    path = back_up()

    assert pm("restore", path, "--yes", "--json").json["messages_marked"] == 1
    drain()

    (sent,) = gateway.messages
    assert "Possible repeat" in sent.text.partition("Hello there")[0]


def test_an_opinion_that_was_in_hand_is_parked_and_not_paid_for_again(pm, gateway, model, yahoo, back_up):
    yahoo.list("KO", price=70)
    with writing() as db:
        ask(db, Request("KO", GROUP), trace="t")
    path = back_up()
    drain()
    assert len(model.calls) == len(gateway.messages) == 1

    assert pm("restore", path, "--yes", "--json").json["jobs_parked"] == 1
    drain()

    assert len(model.calls) == 1
    assert ["pm-cli parked list" in sent.text for sent in gateway.messages[1:]] == [True]
    assert [item["what"] for item in pm("parked", "list", "--json").json] == ["market: KO"]


def test_the_chat_is_told_when_what_was_said_since_the_backup_is_forgotten(pm, gateway, back_up):
    path = back_up()
    say("Said after the backup")
    drain()

    pm("restore", path, "--yes")
    drain()

    assert "I may repeat them" in gateway.messages[-1].text


@pytest.mark.parametrize(("hours", "notices"), [(0, 0), (5, 1)])
def test_a_move_to_a_new_database_is_silent_unless_the_backup_is_old(pm, configure, tmp_path, back_up, hours, notices):
    path = back_up()
    configure(database_url=f"sqlite:///{tmp_path}/new.db")
    clock.travel_to(clock.now() + timedelta(hours=hours))

    assert pm("restore", path).code == 0
    with reading() as db:
        assert len(outbox.for_terminal(db)) == notices
