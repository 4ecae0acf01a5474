import json
import re
from datetime import timedelta
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from shared.errors import JudgmentValidationError
from shared.judgment.case import Markets
from shared.judgment.facts import Key, Unit
from shared.judgment.guard import check
from shared.judgment.reply import Commentary, Completion
from shared.market.data import Fundamentals
from shared.messages.escape import escape
from shared.messages.opinion import Prose, word_opinion
from shared.portfolio.changes import ChangeKind, Leg
from shared.thesis.context import ThesisContext, Words
from tests.standins.model import PROSE
from tests.support import rewriting
from tests.support.cases import NOW, portfolio, stock, traded, view, voice

VTI = stock("VTI", 100, 300)
THESIS = ThesisContext(Words("La demanda supera a la oferta", NOW - timedelta(days=90)))
LEG = Leg("IRA", Decimal(25), Decimal("1134.43"))


def an_add(**options):
    before = portfolio(stock("NVDA", 100, 1134, cost=900), VTI, cash=40_000)
    after = portfolio(stock("NVDA", 125, 1134, cost=947), VTI, cash=11_650)
    markets = Markets(view("NVDA", 1134, at=NOW - timedelta(minutes=25), month_ago=1217))
    return traded(ChangeKind.INCREASED, "NVDA", before, after, **{"legs": [LEG], "markets": markets, **options})


def test_code_prints_each_cited_fact_beside_its_own_label():
    commentary = Commentary("Título", "El mercado.", "La cartera.", "¿Por qué?", (Key.MONTH_RETURN, Key.WEIGHT_BEFORE))
    assert word_opinion(an_add(thesis=THESIS), Prose.of_model(commentary), voice()).text == (
        "NVDA: agrandaste la posición un 25 %, a US$ 1.134,43 (IRA)\n\n"
        "Título\nEl mercado. La cartera.\n\n"
        "• Variación en un mes: −6,8 %\n"
        "• Peso en cartera: 61,8 % → 77,3 %\n"
        "• Tu tesis (12 mar): «La demanda supera a la oferta»\n\n"
        "¿Por qué?\n\n"
        "Schwab 14:05 · Yahoo 13:40"
    )


def test_the_fallback_stands_on_its_own_and_says_why_it_is_there():
    brief, english = an_add(language="en"), voice("en")
    assert word_opinion(brief, Prose.of_code(brief, "no_credit", english), english).text == (
        "NVDA: you increased the position by 25%, at $1,134.43 (IRA)\n\n"
        "It is your largest position. The price is above your cost.\n\n"
        "• Price: $1,134.00\n"
        "• Change over a month: −6.8%\n"
        "• Portfolio weight: 61.8% → 77.3%\n"
        "• Cash in the portfolio: 21.8% → 6.4%\n"
        "• Result on your average cost: +19.7%\n\n"
        "What do you know today that justifies holding more?\n\n"
        "No commentary: the model is out of credit.\n"
        "Schwab 14:05 · Yahoo 13:40"
    )


def test_amounts_appear_only_where_they_may():
    brief = an_add()
    prose = Prose.of_code(brief, "timeout", voice())
    private, group = (word_opinion(brief, prose, voice(amounts=shown)).text for shown in (True, False))
    for amount in ("100 → 125", "141.750", "23.375"):
        assert amount in private
        assert amount not in group


def test_selling_in_one_account_to_buy_in_another_shows_both_legs():
    held = portfolio(stock("NVDA", 100, 100), VTI)
    legs = [Leg("Joint", Decimal(-40), Decimal(99)), Leg("IRA", Decimal(40), Decimal(101))]
    brief = traded(ChangeKind.ROUND_TRIP, "NVDA", held, held, legs=legs)
    text = word_opinion(brief, Prose.of_code(brief, "timeout", voice()), voice()).text
    assert text.startswith(
        "NVDA: compraste y vendiste\nEn Joint vendiste, a US$ 99,00\nEn IRA compraste, a US$ 101,00\n"
    )


NUMERAL = re.compile(r"\d(?:[\d.,:]*\d)?")
prices = st.decimals("0.05", "9000", places=2)
intrusions = st.one_of(
    st.just(""),
    st.sampled_from(["sin apuro", "28", "2\u200b8", "&#50;&#56;", "&amp;#55;", "٢٨", "x²", "\n7. ", "\\u0037"]),
    st.text(max_size=6),
)


def _is_a_rounding_of(numeral, values, language):
    digits = numeral.replace(".", "").replace(",", ".") if language == "es" else numeral.replace(",", "")
    printed = Decimal(digits)
    return any(abs(abs(value) - printed) <= Decimal(5).scaleb(printed.as_tuple().exponent - 1) for value in values)


@settings(max_examples=300)
@given(
    data=st.data(),
    language=st.sampled_from(["es", "en"]),
    quantities=st.lists(st.integers(1, 5000), min_size=2, max_size=2, unique=True),
    price=prices,
    cost=prices,
    month_ago=prices,
    words=st.text("abc 0123456789$%<>&#;*", min_size=1, max_size=40),
    intrusion=intrusions,
    amounts=st.booleans(),
)
def test_every_numeral_delivered_comes_from_a_fact_or_the_users_words(
    data, language, quantities, price, cost, month_ago, words, intrusion, amounts
):
    before, after = (portfolio(stock("NVDA", held, price, cost), VTI, cash=5000) for held in quantities)
    brief = traded(
        ChangeKind.INCREASED if quantities[1] > quantities[0] else ChangeKind.REDUCED,
        "NVDA",
        before,
        after,
        legs=[Leg("IRA", Decimal(quantities[1] - quantities[0]), price)],
        markets=Markets(
            view("NVDA", price, month_ago=month_ago, high=9000, fundamentals=Fundamentals(NOW, None, cost))
        ),
        thesis=ThesisContext(Words(words, NOW)),
        language=language,
    )
    speaker, keys = voice(language, amounts=amounts), [fact.key for fact in brief.bundle.shareable]
    reply = {**PROSE[language], "citations": data.draw(st.lists(st.sampled_from(keys), min_size=2, max_size=5))}
    field = data.draw(st.sampled_from(sorted(PROSE[language])))
    reply[field] = reply[field].replace(" ", f" {intrusion} ", 1)
    try:
        prose = Prose.of_model(check(Completion(json.dumps(reply), "stop", "any", 1, 0, 1), brief.bundle))
    except JudgmentValidationError as refusal:
        prose = Prose.of_code(brief, refusal.reason, speaker)

    delivered = rewriting.rewrite(escape(word_opinion(brief, prose, speaker).text)).replace("\u2060", "")

    for own in (speaker.quote(words), speaker.day(NOW), speaker.moment(NOW)):
        delivered = delivered.replace(own, "")
    not_numbers = (Unit.NAME, Unit.WORDS, Unit.LABEL, Unit.DETAIL)
    values = [fact.number for fact in brief.bundle.facts if fact.unit not in not_numbers]
    assert not any(character.isnumeric() for character in NUMERAL.sub("", delivered))
    assert all(_is_a_rounding_of(numeral, values, language) for numeral in NUMERAL.findall(delivered)), delivered
