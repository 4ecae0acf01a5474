"""Ordinary sentences that come close to a rule, and must pass."""

import pytest

from tests.support.replies import lines, verdict

NOT_QUANTITIES = """
Once the excitement fades, the thesis has to stand alone. | You added once again. | Once shares settle, little changes.
It is one of your largest bets. | No one knows the reason but you. | This one deserves a second look.
One stock now drives more of your result. | A lot rides on one idea. | At one point it felt safer.
First, the price. Second, the size. | Any second thoughts? | Why did you own it in the first place?
It may matter more than it seems. | May this be impatience? | The long march of demand is your whole case.
What would a weak quarter tell you? | If one quarter disappoints, what then? | Would you wait a quarter to find out?
You are doubling down on the same idea. | Concentration is double-edged. | The price is only half the story.
The two pull in different directions. | Price and thesis are two different things. | Which of the two matters more?
It is up over the last twelve months. | Your five largest holdings dominate. | It is far from its fifty-two-week high.
A larger percentage of your savings rides on it. | You often listen to the price. | Social media is loud about it.
Is this a point of pride or a plan B? | The AI story matters more than any ETF in the U.S. today.
It has beaten the S&P 500 over the year. | I think the mix is the issue. | For the next decade, size matters.
Primero, el precio. Segundo, el tamaño. | Va una segunda opinión. | Por un lado convicción, por otro riesgo.
Ambos datos cuentan. | Tené en cuenta el tamaño. | Ten en cuenta el tamaño. | Tu plan es de medio plazo.
Es una convicción a medias. | Sumás en medio de la caída. | Es una de tus mayores apuestas. | Uno se encariña.
Tiene un peso mayor en tu cartera. | Queda con un peso importante. | Hasta un punto, tiene sentido.
La mayoría del riesgo está ahí. | Es un arma de doble filo. | Las dos cosas pueden ser ciertas.
¿Cuál de los dos pesa más? | Si hoy arrancaras de cero, ¿la comprarías? | Se ven dudas. | Es una dosis de riesgo.
La IA mueve a todo EE. UU. y a cada ETF. | Subió en los últimos doce meses. | Tus cinco mayores posiciones pesan mucho.
El precio pasa a segundo plano. | Le subís la apuesta a lo que ya era tu mayor posición.
Te deja menos margen de error.
"""
NOT_ADVICE = """
What would make you sell? | Would you buy it today if you did not own it?
Would you add, hold, or sell on a deeper drop?
What would tell you it is time to sell? | If the thesis broke, would you know when you should sell?
Keep in mind how much rides on it. | Add to that a thinner cushion. | Close to your comfort zone, but bigger.
The question is whether you should add on price alone. | Adding on weakness fits your thesis. | It is worth asking why.
It is worth keeping in mind. | You hold more of the same risk. | I can't tell you whether to buy or sell.
Buying more raises the stakes. | You did not sell into the drop. | Short-term noise is not your thesis.
Comprás lejos del máximo, después de un mes flojo. | Mantenés la convicción. | No vendiste en la caída.
¿Qué te haría vender? | ¿Comprarías hoy si no la tuvieras? | ¿Qué tendría que pasar para que vendas?
¿Cómo sabrías que es momento de vender? | Conviene separar precio de tesis. | Mantené presente el tamaño.
Compra con convicción, pero concentrada. | Vale la pena revisar tus razones. | La cartera se mantiene concentrada.
No puedo decirte si conviene vender. | ¿Vendés si la demanda afloja, o aguantás? | Esperás que la demanda siga firme.
"""
NOT_FORECASTS = """
Your thesis says demand will keep growing. | You are betting that it will recover.
A dip does not mean it will rebound.
What if it keeps falling? | Its swings will matter more now. | A bad month would now hurt more. | Your cash will fall.
Do you still believe it will recover? | A big position can fall as hard as a small one.
Apostás a que va a recuperarse. | Nada garantiza que va a subir. | Cada movimiento se va a sentir más.
Si sigue cayendo, lo vas a sentir. | Un mal mes no rompe una tesis. | Tu tesis dice que la demanda va a crecer.
"""
TRUE_TO_THE_FACTS = """
The stock fell this month but is up over the year. | NVDA is down on the month, up on the year.
Your position grew while the price fell. | Its weight rose and your cash fell. | The weight of NVDA rose this month.
You bought after a weak month in a strong year. | Despite a rough month, it is still ahead of the market.
In the last month, the stock fell. | Nvidia is well below its high. | It is not near its high.
It trades above your cost.
You added to your largest position. | You reduced your cash to do it. | Demand for its shares rose this month.
The price is up today. | The stock has not risen this month. | If the stock rose this month, would you feel the same?
La acción cayó en el mes, pero sube en el año. | Viene de un mes flojo dentro de un año fuerte.
El peso de NVDA sube y el efectivo baja. | NVDA sube de peso en tu cartera este mes. | Reducís el efectivo.
Le gana al índice en el año. | El precio bajo no cambia la tesis. | Sumás tras la caída del último mes.
Pagás por encima de tu costo promedio. | Sí, el precio cayó. | Tu tesis es que la demanda supera a la oferta.
"""
NOT_CLAIMS = """
What would you need to see in margins to change your mind? | Was it news or just the price?
There is no news in these facts.
It leads by a wide margin. | The good news is that your thesis is clear. | ¿Qué dato de márgenes te haría dudar?
¿Fue una noticia o solo el precio? | Sin datos de dividendos, queda tu tesis. | Did taxes or the thesis drive this?
"""


@pytest.mark.parametrize("sentence", lines(NOT_QUANTITIES + NOT_ADVICE.lstrip() + NOT_FORECASTS.lstrip()))
def test_ordinary_prose_passes(sentence):
    assert verdict(sentence) is None


@pytest.mark.parametrize("sentence", lines(TRUE_TO_THE_FACTS + NOT_CLAIMS.lstrip()))
def test_what_the_bundle_supports_or_what_claims_nothing_passes(sentence):
    assert verdict(sentence) is None


SOLD = {"action": "reduced", "weight_after": "12", "cash_after": "14"}


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("You bought it for the demand story.", SOLD),
        ("La compraste por la demanda y hoy recortás.", SOLD),
        ("¿Cambió la razón por la que compraste?", SOLD),
        ("You added to your cash.", SOLD),
        ("Sumás liquidez y el peso baja.", SOLD),
        ("You trimmed at a gain.", SOLD),
        ("If the thesis is broken, why not sell it all?", SOLD),
        ("¿Por qué no vendiste todo?", SOLD),
        ("The weight goes to zero.", {"action": "closed"}),
        ("You sold more shares short.", {"side": "short"}),
        ("You bought back part of the short.", {"action": "reduced", "side": "short"}),
        ("Last time you sold in a panic.", {"action": "opened", "last_lesson": "I panicked"}),
        ("Selling would free some cash.", {"action": "considering_sell"}),
        ("You bought for the long run.", {"action": "asked"}),
        ("Está en la mitad de su rango.", {"range": "mid_range"}),
        ("It sits halfway between its high and low.", {"range": "mid_range"}),
        ("Its P/E leaves little room for error.", {"pe_ratio": "44"}),
        ("Margins are the heart of your case.", {"thesis": "Márgenes de 70% por años"}),
        ("Your case needs AMD to stay behind.", {"thesis": "amd no la alcanza"}),
        ("Apple is a big bet.", {"ticker": "AAPL", "name": None}),
        ("3M is a turnaround, and your 3M shares show it.", {"ticker": "MMM", "name": "3M CO"}),
        ("MMM y el S&P 500 no son lo mismo.", {"ticker": "MMM", "name": "3M Company"}),
        ("The S&P 500 is your core.", {"ticker": "SWPPX", "name": "SCHWAB S&P 500 INDEX"}),
        ("Five Below is a bet on thrift.", {"ticker": "FIVE", "name": "FIVE BELOW INC"}),
        ("Phillips 66 is cyclical.", {"ticker": "PSX", "name": "Phillips 66"}),
        ("Capital One is a lender.", {"ticker": "COF", "name": "Capital One Financial"}),
        ("Best Buy is a retailer.", {"ticker": "BBY", "name": "Best Buy Co., Inc."}),
        ("BRK.B and $BRK/B are the same.", {"ticker": "BRK/B", "name": None}),
        ("V is a toll road.", {"ticker": "V", "name": "Visa Inc."}),
    ],
)
def test_a_sentence_passes_where_the_bundle_makes_it_true(sentence, facts):
    assert verdict(sentence, **facts) is None
