from tests.standins.gateway import OWNER

THESIS = "La demanda *supera* a la oferta.\nMe equivoqué si baja de $150. A 3 años"


def conditions(pm, symbol):
    return [condition["state"] for condition in pm("thesis", "show", symbol, "--json").json["conditions"]]


def test_a_quoted_reply_is_stored_verbatim_and_its_condition_is_watched_once_confirmed(
    phone, trade, entries, pm, either_database
):
    pm("portfolio", "sync")
    receipt = phone.ask(THESIS, quoting=trade("AMD", 50, 170))
    assert entries("AMD") == [("thesis", THESIS)]
    assert "AMD" in receipt.text and "150" in receipt.text
    assert conditions(pm, "AMD") == ["not_checkable"]
    assert "pm-cli thesis" not in phone.ask("sí").text
    assert conditions(pm, "AMD") == ["not_met"]
    assert "ya estaba respondido" in phone.ask("no", quoting=receipt).text


def test_what_is_missing_is_asked_for_once(phone, trade, entries):
    assert "cambiar de opinión?" in phone.ask("Le gana a Intel", quoting=trade("AMD", 50, 170)).text
    assert "plazo" in phone.ask("si pierde clientes").text
    assert "?" not in phone.ask("3 años").text
    assert [text for _, text in entries("AMD")] == ["Le gana a Intel", "si pierde clientes", "3 años"]


def test_a_question_a_postponement_and_a_voice_note_are_not_a_thesis(phone, trade, entries):
    alert = trade("AMD", 50, 170)
    assert phone.ask("¿y no está cara?", quoting=alert).text.startswith("AMD")
    assert "no anoté nada" in phone.ask("después te cuento", quoting=alert).text
    phone.ask("[WhatsApp 12:00] what openclaw heard", quoting=alert, media=True)
    please_type = phone.ask("<media:audio>", quoting=alert)
    assert "escribís" in please_type.text and entries("AMD") == []
    phone.ask("Le gana a Intel", quoting=please_type)
    assert entries("AMD") == [("thesis", "Le gana a Intel")]


def test_with_several_questions_open_it_asks_which_and_keeps_the_words(phone, trade, entries):
    trade("AMD", 50, 170), trade("MSFT", 20, 400)
    assert phone.send("hoy cocino yo porque llegás tarde") == (False, [])
    assert "MSFT, AMD o NVDA" in phone.ask("porque la nube sigue creciendo").text
    assert entries("MSFT") == []
    phone.ask("microsoft")
    assert (entries("MSFT"), entries("AMD")) == ([("thesis", "porque la nube sigue creciendo")], [])


def test_an_outcome_that_is_not_stated_is_asked_for_and_the_lesson_kept(phone, trade, pm):
    assert "se rompió" in phone.ask("Vendí por impaciente", quoting=trade("KO", -200, 60)).text
    phone.ask("se cumplió")
    last = pm("thesis", "show", "KO", "--json").json["entries"][-1]
    assert (last["kind"], last["text"], last["outcome"]) == ("outcome", "Vendí por impaciente", "held")


def test_undo_withdraws_the_last_entry(phone, account, gateway, pm):
    assert "nada para deshacer" in phone.ask("deshacer").text
    phone.ask("Domina los chips", quoting=gateway.messages[0])
    assert "NVDA" not in pm("thesis", "pending").out
    assert "Domina los chips" in phone.ask("deshacer", chat=OWNER).text
    assert "NVDA" in pm("thesis", "pending").out


def test_holdings_can_be_skipped_planned_or_covered_together(phone, account, gateway, entries):
    phone.ask("saltear", quoting=gateway.messages[0])
    phone.ask("KO y VTI: el núcleo")
    phone.ask("VTI: es mi compra mensual", chat=OWNER)
    assert [kind for kind, _ in entries("NVDA")] == ["skip"]
    assert entries("KO") == [("thesis", "KO y VTI: el núcleo")]
    assert [kind for kind, _ in entries("VTI")] == ["thesis", "plan"]
