from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.messages import grouping
from shared.messages.escape import SIGNATURE, escaped_size, signed
from shared.messages.message import Kind
from shared.messages.posted import Posted
from shared.messages.voice import Voice

NOW = datetime(2026, 3, 12, 15, 0, tzinfo=UTC)
VOICE = Voice("es", ZoneInfo("UTC"), NOW, show_amounts=False)
_ids = count(1)


def posted(text, *, brief=None, age=timedelta(), kind=Kind.TRADE, held=None):
    return Posted(next(_ids), "t", NOW - age, held, "chat", kind, text, brief, False, "VTI", None, None, None)


def body(parts):
    return [part.text.removesuffix(f"\n{SIGNATURE}") for part in parts]


def test_a_long_answer_is_split_at_line_ends():
    lines = [f"line {number} " + "word " * 15 + "end" for number in range(120)]
    parts = body(grouping.in_full([posted("\n".join(lines))], VOICE))
    assert len(parts) == 3
    assert "\n".join(parts).split("\n") == lines


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from([*"a *\n🙂\ue000|", "- x\n", "ab ", "@1", "< abcd"]), st.integers(1, 2500)),
        max_size=4,
    )
)
def test_every_part_fits_once_escaped_and_marked_and_no_word_is_lost(runs):
    text = "x" + "".join(piece * times for piece, times in runs)
    parts = grouping.in_full([posted(text)], VOICE)
    assert all(escaped_size(grouping.marked_as_repeat(part.text, NOW - timedelta(999), VOICE)) < 4000 for part in parts)
    assert "".join("".join(body(parts)).split()) == "".join(text.split())


@pytest.mark.parametrize(("tickers", "has_all", "has_brief"), [(6, True, False), (20, False, True), (80, False, False)])
def test_a_rebalance_takes_the_fullest_wording_that_fits_in_two_messages(tickers, has_all, has_brief):
    messages = [
        posted(f"T{number}: sold\n{'full ' * 120}", brief=f"T{number}: sold\n{'brief ' * 30}")
        for number in range(tickers)
    ]
    parts = grouping.rebalance(messages, VOICE)
    text = "\n".join(body(parts))
    assert len(parts) <= 2
    assert [message for part in parts for message in part.carries] == messages
    assert all(f"T{number}: sold" in text for number in range(tickers))
    assert ("full" in text, "brief" in text, "qué dijiste de VTI" in text) == (has_all, has_brief, not has_all)


def test_a_rebalance_too_big_even_for_first_lines_drops_no_ticker():
    messages = [posted(f"T{number}: you sold the whole position") for number in range(500)]
    assert [message for part in grouping.rebalance(messages, VOICE) for message in part.carries] == messages


def test_only_a_late_message_is_dated():
    late, fresh = posted("late", age=timedelta(days=2)), posted("fresh", age=timedelta(seconds=30))
    assert body(grouping.in_full([late, fresh], VOICE)) == ["(Demorado, escrito: 10 mar 15:00)\nlate\n\nfresh"]


def test_a_reminder_is_late_after_an_outage_but_not_after_quiet_hours():
    overnight = {"kind": Kind.REMINDER, "age": timedelta(hours=9)}
    assert not grouping.is_late(posted("a", **overnight), NOW)
    assert grouping.is_late(posted("a", held="down", **overnight), NOW)


def test_marking_twice_leaves_one_mark_and_the_same_gist():
    once = grouping.marked_as_repeat(signed("hola"), NOW, VOICE)
    assert grouping.marked_as_repeat(once, NOW, VOICE) == once != signed("hola")
    assert grouping.gist(once) == grouping.gist(signed("hola"))
