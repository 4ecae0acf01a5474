import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.guard import samples as public
from bench.guard.audit import untraced_numerals
from bench.guard.bundles import completion_of, rejection
from shared import codec
from shared.errors import JudgmentValidationError
from shared.judgment.facts import Key
from shared.judgment.guard import check
from shared.preferences import Preferences
from tests.support.replies import bundle, reply

VALID = json.dumps(reply())


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "empty"),
        (reply(headline=" * "), "empty"),
        ("Sure! " + VALID, "malformed"),
        (f"```json\n{VALID}\n```\n```{VALID}```", "malformed"),
        ([reply()], "malformed"),
        ("[" * 3000, "malformed"),
        ({"headline": "Alone"}, "wrong_fields"),
        (reply(note="Extra"), "wrong_fields"),
        (reply(headline=None), "wrong_fields"),
        (reply(citations="action"), "wrong_fields"),
        (reply(citations=[["action"], 3]), "wrong_fields"),
        ('{"headline": "Up 40%", ' + VALID[1:], "wrong_fields"),
        (reply(headline="on and " * 30), "too_long"),
        pytest.param("a " * 5_000_000, "too_long", id="ten megabytes"),
        (reply(citations=["action"]), "too_few_citations"),
        (reply(citations=["action", "action"]), "too_few_citations"),
        (reply(citations=["action", "pe_ratio"]), "unknown_citation"),
        (reply(citations=["action", "trade_value"]), "unknown_citation"),
        (reply(market_read="It is up one", portfolio_impact_read="{more}"), "placeholder"),
        (reply(market_read="A sentence on the price."), "placeholder"),
    ],
)
def test_a_reply_of_the_wrong_shape_is_rejected_by_name(content, reason):
    assert rejection(content, bundle(trade_value="5000")).reason == reason


@pytest.mark.parametrize("finish_reason", ["length", "sensitive", "tool_calls", "network_error", None])
def test_only_a_finished_reply_is_read(finish_reason):
    with pytest.raises(JudgmentValidationError, match="unfinished"):
        check(replace(completion_of(VALID), finish_reason=finish_reason), bundle())


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```", "\n```\n{}```\n"])
def test_one_enclosing_fence_is_fine(wrapping):
    assert check(completion_of(wrapping.format(VALID)), bundle()).headline == reply()["headline"]


def test_what_is_returned_is_the_text_that_was_checked():
    written = reply(
        headline="A *bigger*\u200b\n bet",
        market_read="It beats the S&P 500",
        citations=["action", "last_price", "action"],
    )
    commentary = check(completion_of(written), bundle())
    assert (commentary.headline, commentary.market_read) == ("A bigger bet", "It beats the S&P.")
    assert commentary.citations == (Key.ACTION, Key.LAST_PRICE)


PIECES = st.sampled_from(["3M", "S&P", "500", "3", "M", " ", " ", "it", "%", ".", "-", "\u200b", "*", "&#", "²", "٣"])
PROSE = st.lists(PIECES | st.text(max_size=2), max_size=8).map("".join)


@given(prose=PROSE, thesis=PROSE, name=st.sampled_from(["3M Company", "SPDR S&P 500 ETF", "Apple Inc."]))
def test_no_numeral_passes_but_those_of_the_name(prose, thesis, name):
    try:
        passed = check(completion_of(reply(headline=f"So {prose}")), bundle(name=name, thesis=thesis)).headline
    except JudgmentValidationError:
        return
    for spelling in ("3M", "S&P 500", "S&P-500"):
        passed = passed.replace(spelling, "") if spelling.replace("-", " ") in name else passed
    assert not any(character.isnumeric() or character == "%" for character in passed)


def test_the_audit_of_delivered_messages_finds_a_numeral_from_no_fact():
    facts = codec.dump(bundle())["facts"]
    message = "Peso: 16,9 % → 20,3 %, a US$ 134,43 (12 mar 14:05). Su P/E es 28, o ½."
    assert untraced_numerals(message, facts, language="es", zone=Preferences().zone) == ["½", "28"]


def test_every_labelled_number_is_caught_but_the_articles(samples):
    spans = list(public.labelled_spans(samples))
    missed = {span.text for span in spans if not (span.is_caught(span.text) and span.is_caught(span.sentence))}
    assert len(spans) > 500
    assert missed == public.ARTICLES


def test_no_recorded_figure_of_a_small_model_passes(samples):
    fields = [(reply, prose) for reply in public.recorded_replies(samples) for prose in reply.fields]
    with_figures = [(reply, prose) for reply, prose in fields if public.has_figure(prose)]
    assert len(with_figures) > 50
    assert [prose for reply, prose in with_figures if reply.passes_alone(prose)] == []
