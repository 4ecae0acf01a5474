import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.messages.escape import escape, escaped_size, is_ours, signed
from tests.support import rewriting
from tests.support.hazards import HARMLESS

PIECES = [*"*_~`|<>[]()!#&;\\-+=:@./ \n\tn1ñ", "media:", "amp", "<think>", "[[", "]]", "\n\n", "  ", "7. ", "🙂"]


@pytest.mark.parametrize("text", HARMLESS)
def test_text_that_needs_no_escape_is_left_alone(text):
    assert escape(text) == text


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(signed))
def test_any_text_comes_out_as_it_went_in(text):
    assert not rewriting.is_refused(escape(text))
    arrived = rewriting.rewrite(escape(text)).replace("\u2060", "")
    assert arrived.split("\n") == [line.rstrip() for line in text.split("\n")]


@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\u2028", "\x0b", "\n\x00"])
def test_no_kind_of_line_end_hides_an_order_to_attach_a_file(line_end):
    assert escape(f"a{line_end}MEDIA:/notes.md") == "a\n\u2060MEDIA:/notes.md"


def test_a_number_after_an_at_sign_mentions_nobody():
    assert escape("@15551234567 a@b") == "@\u206015551234567 a@b"


def test_size_is_counted_after_escaping_and_as_javascript_does():
    assert escaped_size("🙂*") == 2 + len("&#42;")


def test_only_a_signed_text_is_ours():
    assert is_ours(signed("hola") + "\n")
    assert not is_ours("pm-cli says hola")
