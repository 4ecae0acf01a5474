import json
from datetime import timedelta

import pytest

from shared import clock
from tests.standins.model import PROSE, completion, refusal

GOOD = {**PROSE["es"], "citations": ["last_price", "portfolio_weight_after"]}


@pytest.fixture(autouse=True)
def synced(pm, schwab, yahoo, model):
    schwab.open_account(cash=26_543)
    schwab.hold("NVDA", 137, 100, cost=80)
    schwab.hold("KO", 200, 60)
    yahoo.list("NVDA", 100, sector="Technology")
    yahoo.list("KO", 60, sector="Consumer Defensive")
    yahoo.list("AMD", 150, sector="Technology")
    assert pm("portfolio", "sync").code == 0


def opine(pm, symbol="NVDA"):
    return pm("judgment", "opine", symbol, "--json").json


def test_an_opinion_is_logged_whole(pm, either_database, model):
    pm("portfolio", "sync")
    said = opine(pm)
    logged = pm("judgment", "explain", said["id"], "--json").json
    assert (said["source"], said["fallback_reason"]) == ("llm", None)
    assert PROSE["es"]["headline"] in said["text"]
    assert logged["prompt"] == model.calls[0].json["messages"]
    assert json.loads(logged["completion"]["content"])["citations"] == said["citations"]
    assert (logged["completion"]["prompt_tokens"], float(logged["cost_usd"])) == (800, 0.00178)
    assert pm("judgment", "history", "nvda", "--json").json == [said]


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("not json \0 at all", "no pasó los controles"),
        ("half a character: \ud800", "no respondió"),
        ({**GOOD, "citations": ["last_price", "insider_buying"]}, "no pasó los controles"),
        ({**GOOD, "citations": ["last_price"]}, "no pasó los controles"),
        ({**GOOD, "market_read": "Su P/E es 28."}, "no pasó los controles"),
        (completion(json.dumps(GOOD), finish_reason="length"), "no pasó los controles"),
        (refusal(429, 1113), "sin crédito"),
        (refusal(500, 1200), "no respondió"),
    ],
    ids=["malformed", "not text", "unknown key", "one citation", "numeral", "cut off", "no credit", "down"],
)
def test_a_reply_that_cannot_be_used_is_never_retried_and_the_fallback_says_why(pm, model, reply, why):
    model.script(reply)
    said = opine(pm)
    assert (said["source"], len(model.calls)) == ("fallback", 1)
    assert why in said["text"] and "Peso en cartera: 26,2 %" in said["text"]
    assert PROSE["es"]["headline"] not in said["text"]


def test_a_slow_model_is_abandoned_and_still_counts_against_the_budget(pm, model, configure):
    configure(llm_deadline_seconds=0.5)
    model.fault = "trickle"
    assert opine(pm)["fallback_reason"] == "timeout"
    assert float(pm("judgment", "costs", "--json").json["total"]["cost_usd"]) == 0.0025


def test_with_no_key_nothing_is_asked(pm, model, configure):
    configure(llm_api_key=None)
    assert (opine(pm)["fallback_reason"], model.calls) == ("not_configured", [])


def test_with_yahoo_down_the_opinion_rests_on_the_brokers_facts(pm, yahoo):
    yahoo.fault = "error"
    said = opine(pm)
    assert said["source"] == "llm"
    assert "US$ 100,00" in said["text"] and "Yahoo" not in said["text"]


def test_the_model_never_sees_an_amount_a_count_or_an_account(pm, schwab, model):
    schwab.trade("NVDA", 43, 100)
    pm("portfolio", "sync")
    pm("judgment", "what-if", "NVDA", "--buy", "1777 usd")
    assert len(model.calls) == 2
    for call in model.calls:
        facts = call.json["messages"][-1]["content"]
        assert not [secret for secret in ("678", "137", "180", "18000", "22243", "52243", "1777") if secret in facts]


def test_past_the_budget_the_fallback_takes_over_and_says_so_once(pm, model):
    pm("prefs", "set", "monthly_budget_usd", "0.01")
    said = [opine(pm) for _ in range(8)]
    assert [one["fallback_reason"] for one in said] == [None] * 6 + ["over_budget"] * 2
    assert ["presupuesto" in one["text"] for one in said[6:]] == [True, False]
    costs = pm("judgment", "costs", "--json").json["total"]
    assert (float(costs["cost_usd"]), costs["fallback_rate_pct"], costs["fallbacks"]) == (
        0.01068,
        "25.0",
        {"over_budget": 2},
    )
    clock.travel_to(clock.now() + timedelta(days=32))
    assert (opine(pm)["source"], len(model.calls)) == ("llm", 7)


def test_an_unknown_symbol_costs_nothing_and_is_bad_input(pm, model):
    refused = pm("judgment", "opine", "ZZZQ")
    assert (refused.code, "ZZZQ" in refused.err, model.calls) == (2, True, [])


def test_a_what_if_shows_before_and_after_and_changes_no_position(pm):
    pm("prefs", "set", "max_weight_pct", "50")
    held = pm("portfolio", "show", "--json").json
    text = pm("judgment", "what-if", "amd", "--buy", "200").out
    assert text.startswith("AMD: si comprás 200 acciones\nNinguna cuenta tiene por sí sola el efectivo")
    for line in ("Peso en cartera: 0 % → 57,4 %", "Tecnología, sin fondos: 26,2 % → 83,6 %", "50 % (superado)"):
        assert line in text
    assert pm("portfolio", "show", "--json").json == held


def test_a_what_if_with_no_size_asks_for_one(pm):
    refused = pm("judgment", "what-if", "NVDA")
    assert (refused.code, "How much?" in refused.err) == (2, True)


def test_history_replays_and_never_regenerates(pm, model):
    first = opine(pm)
    clock.travel_to(clock.now() + timedelta(days=20))
    second = opine(pm, "KO")
    assert pm("judgment", "history", "--json").json == [second, first]
    assert pm("judgment", "history", "--since", "7d", "--json").json == [second]
    assert first["text"] in pm("judgment", "history").out
    assert len(model.calls) == 2


def test_explain_gives_each_figure_its_source_and_inputs(pm):
    opine(pm)
    explained = pm("judgment", "explain").out
    assert "• Peso en cartera: 26,2 % (calculado, " in explained
    assert "valor de la posición: US$ 13.700,00 (Schwab, " in explained
    assert "valor de la cartera: US$ 52.243,00 (Schwab, " in explained
    assert pm("judgment", "explain", "99").code == 2


def test_what_was_said_in_private_reaches_the_group_without_its_amounts(pm, request):
    assert "13.700" in opine(pm)["text"]
    gateway = request.getfixturevalue("gateway")
    for verb in ("history", "explain"):
        assert not any(character.isdigit() for character in pm("judgment", verb, "--deliver").out)
    assert ["26,2 %" in sent.text for sent in gateway.messages] == [True, True]
    assert not [sent for sent in gateway.messages if "13.700" in sent.text or "52.243" in sent.text]
