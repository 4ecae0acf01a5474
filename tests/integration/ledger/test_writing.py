import csv
import json
import stat

from shared.thesis.context import Asking
from shared.thesis.entries import Outcome
from shared.thesis.writes import Verb

WORDS = "  Cuesta $150 & <b>sube</b>\n\n- 3% 🚀 "


def kinds(shown):
    return [entry["kind"] for entry in shown["entries"] if entry["kind"] != "skip"]


def watched(shown):
    return [(condition["text"], condition["state"]) for condition in shown["conditions"]]


def test_words_are_kept_verbatim_with_that_days_facts(either_database, me, pm, yahoo):
    assert pm("thesis", "add", "$nvda", "--text", "-", "--horizon", "2 años", stdin=WORDS).code == 0
    me.price("NVDA", 300)
    me.sync()
    me.thesis("revise", "NVDA", "--text", "Otra cosa")
    _, first, second = me.shown("NVDA")["entries"]
    assert (first["text"], first["after_the_fact"], first["horizon"]["ends"]) == (WORDS, True, "2029-03-02")
    assert [float(entry["facts"]["price"]) for entry in (first, second)] == [200, 300]
    assert float(first["facts"]["weight_pct"]) == 30
    assert yahoo.requests == []


def test_the_receipt_says_back_each_condition_and_one_already_met_does_not_trip(me):
    said = me.watches("NVDA", "si cae 20%", "si pesa más de 15%", "si el margen baja de 40%")
    assert "desde tu entrada de US$ 200,00, o sea precio en US$ 160,00 o menos. Ahora está en US$ 200,00.\n" in said
    assert "peso en cartera por encima de 15 %. Ahora está en 30 %. Ya se cumple." in said
    assert [state for _, state in watched(me.shown("NVDA"))] == ["not_met", "met", "not_checkable"]
    assert me.sync() == ""


def test_a_draft_is_stored_with_yahoo_down_and_no_portfolio(pm):
    assert "borrador" in pm("thesis", "add", "AMD", "--text", "Barata", "--breaks-if", "price < 90").out
    shown = pm("thesis", "show", "AMD", "--json").json
    assert (shown["status"], shown["entries"][0]["facts"]["price"]) == ("draft", None)


def test_a_drafts_receipt_gets_its_price_from_yahoo(newcomer):
    assert "Ahora está en US$ 200,00. Ya se cumple" in newcomer.watches("NVDA", "price < 250")


def test_adding_again_keeps_other_conditions_and_revising_replaces_them(me):
    me.watches("NVDA", "price < 150", "si se va el CEO")
    me.watches("NVDA", "price < 140")
    assert [text for text, _ in watched(me.shown("NVDA"))] == ["si se va el CEO", "price < 140"]
    me.thesis("revise", "NVDA", "--breaks-if", "price < 100")
    shown = me.shown("NVDA")
    assert (kinds(shown), watched(shown)) == (["thesis", "revision", "detail"], [("price < 100", "not_met")])
    assert shown["entries"][1]["conditions"][0]["text"] == "price < 150"
    me.thesis("revise", "NVDA", "--breaks-if", "none")
    assert watched(me.shown("NVDA")) == []


def test_a_receipt_names_the_conditions_that_no_longer_count(me, pm):
    me.watches("NVDA", "price < 150", "si se va el CEO")
    assert "Ya no cuenta: «price < 150»." in me.watches("NVDA", "price < 140")
    said = pm("thesis", "revise", "NVDA", "--breaks-if", "pe > 50").out
    assert "Cambié las condiciones" in said and "Ya no cuenta: «si se va el CEO» y «price < 140»." in said


def test_a_companys_name_does_not_become_a_draft(me, pm):
    refused = pm("thesis", "add", "nvidia", "--text", "Demanda")
    assert refused.code == 2 and "NVDA" in refused.err


def test_undo_withdraws_a_whole_write_as_new_entries_and_then_the_one_before(newcomer, pm):
    newcomer.sync()
    newcomer.thesis("revise", "KO", "--text", "Dividendos")
    newcomer.thesis("add", "NVDA,KO", "--text", "Las dos", "--breaks-if", "si cae 10%")
    newcomer.thesis("undo")
    shown = newcomer.shown("KO")
    assert (kinds(shown), shown["thesis"], watched(shown)) == (["thesis", "revision", "withdrawal"], "Dividendos", [])
    assert newcomer.owed() == [("NVDA", "thesis"), ("VTI", "thesis")]
    newcomer.thesis("undo")
    assert newcomer.shown("KO")["thesis"] is None
    assert pm("thesis", "undo").code == 2


def test_closing_a_held_position_stops_the_watch_and_a_new_thesis_starts_an_episode(me):
    me.watches("NVDA", "price < 150")
    assert "sigue en tu cuenta" in me.thesis("close", "NVDA", "--outcome", "broke", "--text", "Me apuré")
    me.price("NVDA", 140)
    assert (me.sync(), me.shown("NVDA")["status"]) == ("", "closed")
    me.thesis("add", "NVDA", "--text", "De nuevo")
    assert (me.shown("NVDA")["status"], kinds(me.shown("NVDA"))) == ("open", ["thesis"])


def test_a_write_with_no_words_or_no_subject_is_refused(pm):
    for arguments in (
        ["add", "KO", "--text", " "],
        ["skip", "KO"],
        ["close", "KO", "--outcome", "held"],
        ["show", "KO"],
    ):
        done = pm("thesis", *arguments)
        assert (done.code, done.out) == (2, ""), arguments
    assert pm("thesis", "list", "--json").json == []


def test_a_condition_read_from_chat_is_watched_only_once_confirmed(me):
    assert me.says(Verb.ADD, "La IA recién empieza. Vendo si baja de $150", "NVDA").asking is Asking.CONFIRMATION
    me.says(Verb.ADD, "Vendo si baja de 45", "KO")
    assert me.says(Verb.CONFIRM, "", "NVDA").asking is Asking.HORIZON
    assert me.says(Verb.DETAIL, "unos 3 años", "NVDA").asking is None
    me.price("NVDA", 140)
    me.price("KO", 40)
    alarm = me.sync()
    assert "«si baja de $150»" in alarm and "KO" not in alarm
    assert me.shown("NVDA")["horizon"]["ends"] == "2030-03-02"


def test_the_chat_asks_once_for_each_thing_that_is_missing(me):
    assert me.says(Verb.ADD, "Buen negocio", "KO").asking is Asking.BREAKS_IF
    assert me.says(Verb.DETAIL, "que recorten el dividendo", "KO").asking is Asking.HORIZON
    assert me.says(Verb.DETAIL, "no sé", "KO").asking is None
    assert watched(me.shown("KO")) == [("que recorten el dividendo", "not_checkable")]


def test_an_ambiguous_number_gets_a_question_and_the_answer_settles_it(me):
    assert "¿querés decir 1200 o 1,20?" in me.watches("NVDA", "price > 1.200")
    assert watched(me.shown("NVDA")) == [("price > 1.200", "not_checkable")]
    me.says(Verb.CLARIFY, "1200", "NVDA")
    [condition] = me.shown("NVDA")["conditions"]
    assert (condition["state"], condition["trigger_price"]) == ("not_met", "1200")


def test_a_lesson_with_no_verdict_is_kept_while_the_verdict_is_asked_for(me, schwab):
    me.watches("KO")
    schwab.trade("KO", -300, 50)
    me.sync()
    assert me.says(Verb.CLOSE, "Vendí por aburrimiento", "KO").asking is Asking.OUTCOME
    me.says(Verb.CLOSE, "no está claro", "KO", outcome=Outcome.UNCLEAR)
    assert (kinds(me.shown("KO")), me.owed()) == (["thesis", "note", "outcome"], [])


def test_exports_are_complete_private_and_keep_text_as_text(pm, tmp_path):
    formula, markup = '=SUM(A1:A9), "ñ"', "```\n# Title\n<img src=x>"
    pm("thesis", "add", "KO", "--text", formula, "--breaks-if", "<b>[a](b)</b>")
    pm("thesis", "revise", "KO", "--text", markup)
    pm("thesis", "undo")
    folder = tmp_path / "out"
    assert set(pm("thesis", "export", "--output", folder, "--json").json) == {"md", "csv", "json"}
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
    [episode] = json.loads((folder / "theses.json").read_bytes())
    assert [entry["text"] for entry in episode["entries"]] == [formula, markup, ""]
    with (folder / "theses.csv").open(encoding="utf-8-sig", newline="") as table:
        assert [row["text"] for row in csv.DictReader(table)] == [f"'{formula}", markup, ""]
    markdown = (folder / "theses.md").read_text()
    assert f"````text\n{markup}\n````" in markdown and r"\<b\>\[a\](b)\</b\>" in markdown


def export(folder, day, price):
    """With no cost column."""
    path = folder / "positions.csv"
    title = f'"Positions for account Individual ...123 as of 10:30 AM ET, {day}"'
    path.write_text(f"{title}\n\nSymbol,Quantity,Price,Market Value\nAMD,10,{price},{price * 10}\n")
    return path


def test_a_condition_with_no_figure_is_never_called_not_met(me):
    me.watches("KO", "P/E > 30", "price < 10")
    assert watched(me.shown("KO")) == [("P/E > 30", "not_checkable"), ("price < 10", "not_met")]
    assert "P/E por encima de 30 (me falta el dato)" in me.thesis("show", "KO")


def test_with_no_cost_a_fall_counts_from_today_and_is_not_called_the_entry(newcomer, tmp_path):
    newcomer.sync("--csv", export(tmp_path, "2027/03/02", 100))
    said = newcomer.watches("AMD", "si cae 15%")
    assert "caída de 15 % desde US$ 100,00" in said and "entrada" not in said


def test_a_review_checks_a_level_against_the_price_it_shows_however_old(newcomer, tmp_path):
    newcomer.sync("--csv", export(tmp_path, "2027/02/01", 100))
    newcomer.watches("AMD", "price < 80")
    assert "condiciones" not in newcomer.sync("--csv", export(tmp_path, "2027/02/08", 70))
    review = newcomer.thesis("review", "AMD")
    assert "US$ 80,00 (se cumple" in review and "US$ 70,00" in review
