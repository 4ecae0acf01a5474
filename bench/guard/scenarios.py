"""Made-up situations to write good replies for. Run this module to print the prompts.

A line of good_replies*.jsonl is {"scenario": NAME, "reply": {the five fields}}.
"""

# ruff: noqa: E501  (a table, with one situation a line)

from bench.guard.bundles import bundle_of
from shared.judgment.facts import Bundle
from shared.judgment.prompt import build_prompt
from shared.preferences import Language

Facts = dict[str, object]
BENCHMARK_RETURN = 14.2


def _listed(ticker: str, name: str, sector: str | None, *figures: float, place: str, **more: object) -> Facts:
    price, day, month, year, from_high = figures
    gap = year - BENCHMARK_RETURN
    against = {
        "benchmark": "SPY",
        "benchmark_year_return": BENCHMARK_RETURN,
        "vs_benchmark": "level" if abs(gap) < 2 else "ahead" if gap > 0 else "behind",
    }
    return {
        **{"ticker": ticker, "name": name, "asset_class": "stock" if sector else "etf", "last_price": price},
        **{"day_return": day, "month_return": month, "year_return": year, "from_high": from_high, "range": place},
        **({} if ticker == "SPY" else against),
        "sector": sector,
        **more,
    }


# fmt: off
NVDA = _listed("NVDA", "NVIDIA Corporation", "Technology", 134.43, -1.2, -6.8, 38.5, -21.4, place="far_from_high", pe_ratio=44.1, next_earnings="2026-05-20")
AAPL = _listed("AAPL", "Apple Inc.", "Technology", 231.47, 0.4, 3.1, 21.0, -1.9, place="near_high", pe_ratio=35.2, dividend_yield=0.44)
KO = _listed("KO", "The Coca-Cola Company", "Consumer Defensive", 68.87, 0.2, 1.2, 6.3, -7.5, place="mid_range", pe_ratio=24.0, dividend_yield=2.9)
TSLA = _listed("TSLA", "Tesla, Inc.", "Consumer Cyclical", 237.8, -3.9, -18.6, -11.0, -41.0, place="far_from_high", next_earnings="2026-03-19")
MMM = _listed("MMM", "3M Company", "Industrials", 151.2, 0.9, 7.4, 44.0, -2.2, place="near_high", pe_ratio=19.5, dividend_yield=1.9)
PFE = _listed("PFE", "Pfizer Inc.", "Healthcare", 23.1, -0.6, -4.9, -17.3, -27.0, place="near_low", dividend_yield=7.3)
MELI = _listed("MELI", "MercadoLibre, Inc.", "Consumer Cyclical", 2104.0, 2.3, 11.5, -3.2, -14.0, place="mid_range", pe_ratio=51.0)
BRK = _listed("BRK/B", "Berkshire Hathaway Inc.", "Financial Services", 489.3, -0.1, -1.4, 13.1, -8.8, place="mid_range")
PSX = _listed("PSX", "Phillips 66", "Energy", 118.6, 1.5, -9.1, -22.4, -31.0, place="far_from_high", dividend_yield=4.0)
COF = _listed("COF", "Capital One Financial Corporation", "Financial Services", 201.5, 0.3, 5.2, 39.0, -3.0, place="near_high")
SPY = _listed("SPY", "SPDR S&P 500 ETF Trust", None, 602.1, 0.3, 2.0, 14.2, -0.8, place="near_high", dividend_yield=1.2)
VXUS = _listed("VXUS", "Vanguard Total International Stock ETF", None, 63.4, -0.5, -2.6, 4.1, -6.9, place="mid_range", dividend_yield=3.1)
TLT = _listed("TLT", "iShares 20+ Year Treasury Bond ETF", None, 86.2, 0.6, -1.8, -7.7, -13.0, place="near_low", dividend_yield=4.4)
CALL = AAPL | {"ticker": "AAPL  270115C00250000", "underlying": "AAPL", "asset_class": "option"}
BOND: Facts = {"ticker": "91282CJL6", "asset_class": "bond"}
FUND: Facts = {"ticker": "SWPPX", "name": "SCHWAB S&P 500 INDEX", "asset_class": "mutual_fund", "last_price": 91.2}
UNQUOTED: Facts = {"ticker": "MSFT", "name": "MICROSOFT CORP", "asset_class": "stock", "last_price": 408.21}


def _case(language: Language, listing: Facts, action: str, *weights: float, **more: object) -> Bundle:
    """`weights` is the position's weight before and after, or only now; the cash moves against it."""
    *before, after = weights
    shares: Facts = {"weight_after": after, "cash_after": 14.0}
    if before:
        shares = {"weight_before": before[0], "cash_before": 14.0, "weight_after": after, "cash_after": round(14 + before[0] - after, 1)}
        if before[0] and before[0] != after and before[0] * after >= 0:
            shares["position_delta"] = round((after / before[0] - 1) * 100, 1)
    return bundle_of(language, **{**listing, "action": action, "side": "long", **shares, **more})


SCENARIOS = {
    "es_add_to_largest": _case("es", NVDA, "increased", 16.9, 20.3, size="largest", vs_cost="above_cost", gain=31.0, sector_before=38.0, sector_after=41.4, top_weight=58.0, thesis="La demanda de chips para IA supera a la oferta"),
    "es_add_below_cost": _case("es", PFE, "increased", 3.0, 4.5, size="middling", vs_cost="below_cost", gain=-19.0, horizon_used=70, thesis="El dividendo se sostiene y el pipeline oncológico compensa las patentes que vencen"),
    "es_add_over_limit": _case("es", AAPL, "increased", 13.0, 16.2, size="now_largest", vs_cost="above_cost", gain=52.0, weight_limit=15, vs_limit="over_limit", thesis="Servicios crece más que el hardware, con márgenes de 70%"),
    "es_open_no_thesis": _case("es", MELI, "opened", 0, 3.2, size="middling"),
    "es_reopen_with_lesson": _case("es", TSLA, "opened", 0, 1.5, size="small", last_lesson="Vendí por pánico, no porque se rompiera la tesis", thesis="El almacenamiento de energía va a ser más grande que los autos"),
    "es_open_3m": _case("es", MMM, "opened", 0, 4.0, size="middling", thesis="Los juicios ya están en el precio y la nueva gerencia ordena los costos"),
    "es_trim_winner": _case("es", COF, "reduced", 12.0, 8.0, size="no_longer_largest", vs_cost="above_cost", gain=64.0, thesis="La compra de Discover le da una red de pagos propia"),
    "es_trim_condition_met": _case("es", TSLA, "reduced", 9.8, 5.1, size="among_largest", vs_cost="below_cost", gain=-22.0, met_condition="si cae 20%", thesis="Líder en autonomía para 2030"),
    "es_close_at_loss": _case("es", PSX, "closed", 3.4, 0, vs_cost="below_cost", gain=-16.0, horizon_used=25, thesis="Faltan refinerías y eso sostiene los márgenes por años"),
    "es_close_no_market": _case("es", UNQUOTED, "closed", 6.0, 0, vs_cost="above_cost", gain=41.0),
    "es_index_fund": _case("es", SPY, "increased", 31.0, 34.0, size="largest", vs_cost="above_cost", gain=27.0, thesis="Es el núcleo de la jubilación, no lo toco por 20 años"),
    "es_open_short": _case("es", TSLA, "opened", 0, -2.5, side="short", size="middling", thesis="La competencia china le come el mercado"),
    "es_open_call": _case("es", CALL, "opened", 0, 0.8, size="small"),
    "es_open_bond": _case("es", BOND, "opened", 0, 7.0, size="among_largest", thesis="Renta fija para la cuota de la facultad"),
    "es_round_trip": _case("es", NVDA, "round_trip", 8.0, 8.0, size="among_largest", thesis="La tengo a largo plazo por CUDA"),
    "es_cost_changed": _case("es", KO, "cost_changed", 3.5, size="middling", cost_change=-4.0, vs_cost="above_cost", gain=18.0),
    "es_reversed": _case("es", MELI, "reversed", 2.0, -1.5, side="short", size="small", thesis="Mercado Pago es el banco de la región"),
    "es_asked_expensive": _case("es", AAPL, "asked", 8.6, size="among_largest", vs_cost="above_cost", gain=48.0, question="¿y no está cara?", thesis="Nadie se va del ecosistema"),
    "es_asked_not_held": _case("es", BRK, "asked", 0, side="not_held"),
    "es_what_if_buy": _case("es", NVDA, "considering_buy", 9.0, 15.5, size="now_largest", vs_cost="below_cost", gain=-8.0, weight_limit=12, vs_limit="over_limit", thesis="AMD no la alcanza en software"),
    "es_what_if_sell_all": _case("es", VXUS, "considering_sell", 11.0, 0, vs_cost="above_cost", gain=5.0, horizon_used=30, thesis="No depender solo de EE. UU."),
    "en_add_near_high": _case("en", AAPL, "increased", 7.4, 8.6, size="among_largest", vs_cost="above_cost", gain=36.0, sector_before=29.0, sector_after=30.2, thesis="Services revenue keeps growing faster than hardware"),
    "en_average_down": _case("en", TSLA, "increased", 4.0, 7.5, size="among_largest", vs_cost="below_cost", gain=-24.0, met_condition="price < 250", thesis="Energy storage becomes the main profit driver"),
    "en_add_no_market": _case("en", UNQUOTED, "increased", 11.0, 12.4, size="now_largest", vs_cost="above_cost", gain=22.0, top_weight=49.0, thesis="Azure keeps taking cloud share from AWS"),
    "en_add_mutual_fund": _case("en", FUND, "increased", 22.0, 25.0, size="largest", vs_cost="above_cost", gain=19.0),
    "en_open_defensive": _case("en", KO, "opened", 0, 2.5, size="middling", thesis="A defensive dividend payer for a slow economy"),
    "en_open_long_bonds": _case("en", TLT, "opened", 0, 9.0, size="among_largest", thesis="Rates fall within 18 months, and it cushions a recession"),
    "en_open_no_thesis": _case("en", PSX, "opened", 0, 1.2, size="small"),
    "en_trim_3m": _case("en", MMM, "reduced", 7.0, 4.6, size="middling", vs_cost="above_cost", gain=58.0, horizon_used=40, thesis="A turnaround once the lawsuits are settled"),
    "en_trim_still_largest": _case("en", NVDA, "reduced", 24.0, 19.0, size="largest", vs_cost="above_cost", gain=210.0, weight_limit=15, vs_limit="over_limit", thesis="Data center demand outruns supply"),
    "en_close_at_low": _case("en", PFE, "closed", 2.8, 0, vs_cost="below_cost", gain=-33.0, horizon_used=110, thesis="The market is too gloomy about life after COVID"),
    "en_close_winner": _case("en", COF, "closed", 5.5, 0, vs_cost="above_cost", gain=47.0, horizon_used=20, thesis="Credit losses peak and then normalise"),
    "en_cover_short": _case("en", TSLA, "reduced", -4.0, -2.0, side="short", size="middling", vs_cost="below_cost", gain=21.0, thesis="Deliveries keep shrinking while the price assumes robotaxis"),
    "en_close_call": _case("en", CALL, "closed", 1.4, 0, vs_cost="above_cost", gain=75.0, thesis="An upgrade cycle for the iPhone 18"),
    "en_round_trip": _case("en", SPY, "round_trip", 30.0, 30.0, size="largest"),
    "en_cost_changed": _case("en", VXUS, "cost_changed", 10.0, size="among_largest", cost_change=3.0, vs_cost="at_cost", gain=0.4, thesis="Diversify away from the US"),
    "en_reversed": _case("en", PSX, "reversed", -1.5, 2.0, size="middling", thesis="Refining has too much capacity"),
    "en_asked_impatient": _case("en", BRK, "asked", 9.0, size="among_largest", vs_cost="above_cost", gain=9.0, horizon_used=15, question="should I just sell? it's going nowhere", thesis="Cash pile gets deployed in the next downturn"),
    "en_asked_index": _case("en", SPY, "asked", 42.0, size="largest", vs_cost="above_cost", gain=61.0, top_weight=77.0),
    "en_what_if_new": _case("en", MELI, "considering_buy", 0, 5.0, side="not_held", size="among_largest", last_lesson="I sized it too big and could not sit through the swings"),
    "en_what_if_trim": _case("en", KO, "considering_sell", 6.0, 3.0, size="middling", vs_cost="above_cost", gain=12.0, thesis="Income I never have to think about"),
}
# fmt: on


def main() -> None:
    prompts = {name: build_prompt(bundle) for name, bundle in SCENARIOS.items()}
    for rules in dict.fromkeys(system["content"] for system, _ in prompts.values()):
        print(f"=== system prompt\n{rules}\n")
    for name, (_, user) in prompts.items():
        print(f"=== {name}\n{user['content']}\n")
    print('One reply a line, in bench/guard/good_replies*.jsonl: {"scenario": NAME, "reply": {...}}')


if __name__ == "__main__":
    main()
