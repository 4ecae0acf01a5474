import pytest

from tests.standins.gateway import GROUP, OWNER

pytestmark = pytest.mark.usefixtures("account")


def test_an_opinion_is_given_then_replayed_and_explained_with_one_model_call(phone, model):
    opinion = phone.ask("opiná sobre nvidia")
    assert opinion.chat == GROUP and opinion.text.startswith("NVDA")
    assert opinion.text.splitlines()[2] in phone.ask("qué dijiste de NVDA la semana pasada").text
    assert "Yahoo" in phone.ask("de dónde sale ese número?", quoting=opinion).text
    assert len(model.calls) == 1


def test_a_company_is_known_by_yahoos_name_too(phone, yahoo, trade, either_database, pm):
    pm("portfolio", "sync")
    yahoo.list("CAT", 300, name="Caterpillar Inc.")
    trade("CAT", 10, 300)
    assert "CAT" in phone.ask("a cuánto está caterpillar").text


def test_a_what_if_says_back_the_symbol_and_the_size(phone):
    _, answers = phone.send("que pasa si compro 1.500 dolares de $amd")
    headings = {answer.chat: answer.text.splitlines()[0] for answer in answers}
    assert "AMD" in headings[GROUP] and "US$ 1.500" in headings[GROUP]


def test_a_missing_or_doubtful_size_is_asked_for_and_the_answer_accepted(phone, model):
    assert "¿Cuánto comprarías de NVDA?" in phone.ask("qué pasa si compro NVDA").text
    assert "¿1.500 acciones o 1.500 dólares de NVDA?" in phone.ask("1.500").text
    assert not model.calls
    assert "US$ 1.500" in phone.send("dólares")[1][0].text.splitlines()[0]
    assert phone.send("dólares") == (False, [])


def test_a_missing_symbol_is_asked_for(phone):
    question = phone.ask("opiná sobre snowflake")
    assert phone.ask("amd", quoting=question).text.startswith("AMD")


def test_a_follow_up_is_an_opinion_on_the_quoted_ticker(phone, model, pm):
    phone.ask("¿y no está cara?", quoting=phone.ask("precio de KO"))
    assert [said["symbol"] for said in pm("judgment", "history", "--json").json] == ["KO"]
    assert "no está cara" in str(model.calls[0].json["messages"])


def test_only_the_direct_chat_learns_amounts(phone):
    public, private = phone.ask("mi cartera"), phone.ask("mi cartera", chat=OWNER)
    assert (public.chat, private.chat) == (GROUP, OWNER)
    assert "NVDA" in public.text and "68.943" in private.text
    assert not any(amount in public.text for amount in ("68.943", "26.543", "27.400", "137"))


def test_a_review_comes_with_its_chart_and_the_report_goes_to_the_owner(phone):
    phone.ask("tesis NVDA: la demanda supera a la oferta")
    assert "la demanda supera a la oferta" in phone.ask("mi tesis de nvda").text
    assert phone.ask("revisá NVDA").attachment.content.startswith(b"\x89PNG")
    _, answers = phone.send("informe anual")
    attached = {answer.chat: answer.attachment and answer.attachment.name.endswith(".html") for answer in answers}
    assert attached == {OWNER: True, GROUP: None}


def test_what_is_pending_and_help_come_in_the_users_language(phone, pm):
    assert "KO" in phone.ask("qué tengo pendiente").text
    pm("prefs", "set", "language", "en")
    assert phone.ask("ayuda").text.startswith("You can ask me")


def test_an_unknown_symbol_gets_an_answer_that_names_it(phone, model):
    for request in ("opiná sobre ZZZZ", "precio de ZZZZ", "revisá ZZZZ", "mi tesis de ZZZZ"):
        assert "ZZZZ" in phone.ask(request).text
    assert not model.calls


def test_with_yahoo_down_the_user_is_told(phone, yahoo):
    yahoo.fault = "error"
    assert "Yahoo" in phone.ask("precio de MSFT").text


def test_an_unquoted_request_for_sources_is_about_the_opinion_shown_last(account, phone):
    for request in ("opiná sobre NVDA", "opiná sobre KO", "qué dijiste de NVDA"):
        phone.ask(request)
    assert "NVDA" in phone.ask("de dónde sale ese número").text.partition("\n")[0]


def test_a_reason_given_for_a_trade_is_kept_and_costs_no_model_call(trade, phone, pm, model):
    comment = trade("KO", -100, 60)
    phone.ask("achiqué porque pesaba mucho", quoting=comment)
    [entry] = pm("thesis", "show", "KO", "--json").json["entries"]
    assert (entry["kind"], entry["text"], len(model.calls)) == ("note", "achiqué porque pesaba mucho", 1)


def test_a_size_that_cannot_be_used_gets_a_question(account, phone):
    assert "¿Cuánto comprarías de KO?" in phone.ask("que pasa si compro 500000 pesos de ko").text
    assert phone.ask("5%").text.startswith("KO")
