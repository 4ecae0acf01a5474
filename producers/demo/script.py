"""What the sample investor writes and what the scripted model replies, in Spanish and English."""

from dataclasses import dataclass

from shared.preferences import Language


@dataclass(frozen=True)
class Script:
    index_thesis: str
    mart_thesis: str
    chip_thesis: str
    chip_conditions: tuple[str, str]
    chip_horizon: str
    mart_lesson: str
    on_opening: dict[str, object]
    on_adding: dict[str, object]
    on_closing: dict[str, object]
    with_invented_figure: dict[str, object]


def _reply(headline: str, market: str, portfolio: str, question: str, *citations: str) -> dict[str, object]:
    return {
        "headline": headline,
        "market_read": market,
        "portfolio_impact_read": portfolio,
        "ask_to_giu": question,
        "citations": citations,
    }


_OPENING = ("price_range", "year_return_pct", "cash_weight_after")
_ADDING = ("position_size", "month_return_pct", "thesis_summary")
_CLOSING = ("gain_on_cost_pct", "cash_weight_after", "thesis_summary")
_INVENTING = ("last_price", "portfolio_weight_after")

SCRIPTS: dict[Language, Script] = {
    "es": Script(
        index_thesis="Son la base de la cartera y no pienso tocarlas",
        mart_thesis="Abre locales nuevos sin endeudarse",
        chip_thesis="La demanda de chips supera a la oferta",
        chip_conditions=("si cae 25%", "si pierde a su mayor cliente"),
        chip_horizon="3 años",
        mart_lesson="Vi crecer la deuda y tardé en admitirlo",
        on_opening=_reply(
            "Entrás en una empresa que viene de un gran año",
            "El precio está cerca de su máximo, así que mucho optimismo ya está pagado.",
            "La posición arranca con un peso que se va a notar.",
            "¿Qué ves vos que el precio todavía no refleja?",
            *_OPENING,
        ),
        on_adding=_reply(
            "Le subís la apuesta a tu idea justo cuando el mercado duda",
            "Comprás por debajo de tu costo, después de un mes flojo.",
            "Pasa a ser tu mayor posición, y la cartera depende más de esa demanda.",
            "¿Cambió algo en tu tesis, o solo cambió el precio?",
            *_ADDING,
        ),
        on_closing=_reply(
            "Salís de una idea que no venía funcionando",
            "Vendiste por debajo de tu costo.",
            "La cartera queda con más efectivo.",
            "¿Fue la deuda lo que te hizo salir, o fue el precio?",
            *_CLOSING,
        ),
        with_invented_figure=_reply(
            "CHIP sigue razonable",
            "Su P/E es de 28, por debajo del de su sector.",
            "Es tu mayor posición.",
            "¿Te sigue convenciendo?",
            *_INVENTING,
        ),
    ),
    "en": Script(
        index_thesis="They are the core of the portfolio and I mean to leave them alone",
        mart_thesis="It opens new stores without taking on debt",
        chip_thesis="Demand for chips outruns supply",
        chip_conditions=("if it falls 25%", "if it loses its biggest customer"),
        chip_horizon="3 years",
        mart_lesson="I saw the debt grow and was slow to admit it",
        on_opening=_reply(
            "You are stepping into a company that has had a strong year",
            "The price is near its high, so plenty of optimism is already paid for.",
            "The position starts at a weight you will notice.",
            "What do you see that the price does not reflect yet?",
            *_OPENING,
        ),
        on_adding=_reply(
            "You are leaning into your idea just as the market doubts it",
            "You bought below your cost, after a weak month.",
            "It is now your largest position, so more of the portfolio rests on that demand.",
            "Did something change in your thesis, or only the price?",
            *_ADDING,
        ),
        on_closing=_reply(
            "You are leaving an idea that was not working",
            "You sold below your cost.",
            "The portfolio is left with more cash.",
            "Was it the debt that made you leave, or the price?",
            *_CLOSING,
        ),
        with_invented_figure=_reply(
            "CHIP still looks reasonable",
            "Its P/E is 28, below its sector's.",
            "It is your largest position.",
            "Does it still convince you?",
            *_INVENTING,
        ),
    ),
}
