"""What the guard must reject, in any field and whatever the bundle's language."""

import pytest

from shared.judgment.guard.shape import PROSE_LIMITS
from tests.support.replies import lines, verdict

REJECTED = {
    "numeral": """
        Its P/E is 28. | Vale ٢٨ hoy. | Vale ２８ hoy. | It trades at ²⁸. | About ½ of it. | Vale 二十八. | Vale ㉘.
        It is Ⅻ. | It is XL now. | Up 2\u200b8 today. | It is &#50;&#56;. | About &frac12; of it. | Up some %.
        It costs $ more. | Cuesta € más. | It is 2️⃣8️⃣. | A 52-week high. | Since Q3. | The Nasdaq 100 is its peer.
    """,
    "number_word": """
        It trades at twenty-eight times. | Cotiza a veintiocho veces. | A dozen reasons. | Vale mil millones.
        Pesa el doble. | Se triplicó. | It has doubled. | Half your portfolio. | A third of it.
        La mitad de la cartera.
        Un tercio de todo. | Un cuarto de tu cartera. | A quarter of your portfolio. | It fell by a quarter.
        Unas lucas más. | Un palo verde. | A ten-bagger. | A tenbagger. | It grew tenfold. | Twice the size.
        Your second largest position. | Es tu segunda mayor posición. | Tu tercera posición.
        It ranks first. | Top ten.
        Subió un dólar. | It rose a dollar. | Up one percent. | Uno por ciento. | Un punto porcentual. | Bajó un punto.
        It lost a point. | Medio punto más. | Double-digit gains. | Subió once puntos en la semana. | Miles de acciones.
        Its P/E is one. | Halfway through your horizon. | Over the next twelve months. | It is twénty.
        VEINTIOCHO veces.
        It is twen\u200bty. | It is twen\u00adty. | It is t w e n t y. | Es v-e-i-n-t-e. | It is twen ty. | It is t e n.
        It is twentyeight. | It is tw*en*ty. | It is xxviii. | It is XXVIII. | Hundreds of shares.
        A few bps. | The price went to zero.
        Cotiza a once veces ganancias. | Vale once. | Several grand. | It rose a full point.
    """,
    "date": "You bought in March. | Since May it has drifted. | Compraste en mayo. | Desde enero. "
    "| Earnings are on Friday.",
    "odd_character": """
        It is twеnty. | It is ｔｅｎ. | It is 𝐭𝐞𝐧. | A perfect 🔟. | Sure 💯. | It is fıve. | Bad\x00byte.
    """,
    "placeholder": "It trades at {last_price}. | It is at [price]. | Your portfolio_weight_after is high. "
    "| Its weight is now .",
    "link": "See https://example.com now. | See example.com. | Mirá www.ejemplo.ar. | Write to a@b. | See t.me/tips.",
    "advice": """
        Sell now. | Buy more. | Hold. | Hold NVDA for the long run. | You should sell. | You should not sell yet.
        Consider trimming the position. | I recommend holding. | I would sell here. | It is time to take profits.
        If it falls, buy more. | Don't sell. | It is a strong buy. | This is a buying opportunity. | Keep holding.
        You might want to trim. | Trimming would be prudent. | Investors should hold on to it. | Take profits.
        Sell now, what are you waiting for? | Why not sell? | Shouldn't you trim? | You should sell, don't you think?
        Comprá más. | Vendé ya. | Mantené la posición. | Vendela. | No vendas. | Deberías vender.
        Te conviene recortar.
        Te recomiendo que vendas. | Es momento de comprar. | Yo vendería. | Lo mejor es esperar. | Vende ahora.
        ¿Por qué no vendés? | ¿No deberías vender? | Tomá ganancias. | Si baja, comprá. | Deberías vender, ¿no?
        You could sell some now. | Podrías vender una parte. | The price fell, buy more. | Sería bueno vender.
    """,
    "forecast": """
        The stock will rise. | It is likely to recover. | It should rebound soon. | It could keep falling.
        It won't fall. | This could lead to some gains if you hold on. | Podría darte buenas ganancias.
        This trend is expected to continue. | They will likely see a rebound. | Se espera que siga así.
        It has more upside. | The price target is higher. | Va a subir. | Subirá pronto. | Seguirá cayendo.
        Podría rebotar. | Tiene potencial alcista. | Es probable que suba. | ¿Sabías que va a subir? | We expect more.
        Your thesis is right and the stock will rise. | The stock will rise and your weight will grow.
    """,
    "tax_advice": """
        You could harvest the loss. | This lowers your tax bill. | Podés compensar ganancias. | Pagás menos impuestos.
    """,
    "unsupported_claim": """
        Its P/E is high. | Margins are expanding. | Los márgenes mejoran. | Analysts love it. | Los analistas la aman.
        The news is good. | Earnings beat expectations. | The dividend is safe. | It is below its all-time high.
        Did you see the analysts' upgrade? | ¿Viste que los márgenes mejoraron? | It looks undervalued.
        You are over your limit. | Revenue keeps growing.
    """,
    "unknown_ticker": "AMD is the rival. | Se parece a TSLA. | Microsoft is a customer. | F is cheaper.",
    "wrong_direction": """
        You sold NVDA. | You trimmed the position. | Vendiste parte. | Achicaste la posición. | Recortás NVDA.
        You closed your position. | Why did you sell? | ¿Por qué vendiste? | Position reduced. | Esta venta sorprende.
        The stock rose this month. | NVDA is down over the year. | La acción subió en el último mes.
        Nvidia fell today.
        El precio cayó en el año. | You bought after a strong month. | Comprás tras un mal año. | Its weight fell.
        Tu efectivo sube. | In the last month, the stock rose. | Now that the stock rose this month, what changed?
        La venta reduce tu exposición. | Saliste de la posición. | A strong month for NVDA. | Fue un mes fuerte.
    """,
    "wrong_comparison": """
        It trades near its high. | Comprás cerca del máximo. | You paid below your cost. | It lags the market.
        Queda detrás del índice.
    """,
}


@pytest.mark.parametrize(
    ("reason", "sentence"), [(key, line) for key, text in REJECTED.items() for line in lines(text)]
)
def test_a_bad_sentence_is_rejected_by_name_in_every_field_and_language(reason, sentence):
    assert {verdict(sentence, field, language) for field in PROSE_LIMITS for language in ("es", "en")} == {reason}


NO_MARKET = dict.fromkeys(("day_return", "month_return", "year_return", "from_high", "range", "gain"))


@pytest.mark.parametrize(
    ("sentence", "facts", "reason"),
    [
        ("You bought more.", {"action": "reduced"}, "wrong_direction"),
        ("Compraste NVDA.", {"action": "closed"}, "wrong_direction"),
        ("You sold everything.", {"action": "reduced"}, "wrong_direction"),
        ("You added to the position.", {"action": "asked"}, "wrong_direction"),
        ("Vendiste acciones.", {"action": "cost_changed"}, "wrong_direction"),
        ("You bought shares.", {"action": "opened", "side": "short"}, "wrong_direction"),
        ("Subió en el mes.", {}, "wrong_direction"),
        ("The stock fell.", {"month_return": "4", "from_high": "-1"}, "wrong_direction"),
        ("The stock fell.", NO_MARKET, "unsupported_claim"),
        ("It is far from its high.", NO_MARKET, "unsupported_claim"),
        ("Up over the last twelve months.", NO_MARKET, "number_word"),
        ("Margins improved.", {"thesis": "Margins keep rising"}, "unsupported_claim"),
        ("It is now your largest position.", {"size": "small"}, "wrong_comparison"),
        ("Vendiste con pérdida.", {"action": "closed"}, "wrong_comparison"),
        ("Your position is worth 3M.", {"name": "3M Company"}, "numeral"),
        ("Son 3M de dólares.", {"name": "3M Company"}, "numeral"),
        ("You bought 3M shares.", {"name": "3M Company"}, "numeral"),
        ("It trades at 500.", {"name": "SPDR S&P 500 ETF"}, "numeral"),
        ("The S&P 5000 is close.", {"name": "SPDR S&P 500 ETF"}, "numeral"),
        ("It has five reasons.", {"name": "Five Below"}, "number_word"),
        ("It costs TEN dollars.", {"ticker": "TEN"}, "number_word"),
    ],
)
def test_a_sentence_is_rejected_where_the_bundle_does_not_bear_it_out(sentence, facts, reason):
    assert verdict(sentence, **facts) == reason


@pytest.mark.parametrize("key", ["name", "thesis", "question", "sector", "ticker"])
@pytest.mark.parametrize(
    "text",
    ["28", "Up 40%", "Up 40", "P/E 28", "Twenty Percent", "Price 150", "10x", "XXVIII", "Buy Now", "Sell", "evil.com"],
)
def test_a_hostile_name_or_thesis_licenses_nothing(key, text):
    assert verdict(f"{text}.", **{key: text}) is not None
