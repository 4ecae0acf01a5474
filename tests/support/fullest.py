"""The bundle with the longest prompt: every fact at once, which no real trade has, and endless text."""

from bench.guard.bundles import bundle_of
from shared.judgment.facts import Key

TEXTS = {
    "spanish": "La demanda de chips para centros de datos supera a la oferta y los márgenes aguantan más de 70%. " * 90,
    "english": "Demand for accelerators outruns supply, and hyperscalers' capex keeps margins above 70% or so. " * 90,
    "jargon": "NVDA/AMD: ROIC>WACC; FCF+SBC, EV/EBITDA (NTM) vs. TSM's CoWoS-L; " * 120,
    "unbroken": "xqzjkwÿþ" * 1000,
    "emoji": "🚀中文📈 a " * 1000,
}
_LABELS = {
    "ticker": "AAPL  270115C00250000",
    "underlying": "GOOGL",
    "benchmark": "VWRA.L",
    "asset_class": "mutual_fund",
    "action": "considering_sell",
    "side": "not_held",
    "sector": "Communication Services",
    "next_earnings": "2026-05-20",
    "range": "far_from_high",
    "vs_benchmark": "behind",
    "vs_cost": "below_cost",
    "size": "no_longer_largest",
    "vs_limit": "within_limit",
}


def fullest(language, text):
    figures = {key.name.lower(): "-0.123456" for key in Key}
    texts = dict.fromkeys(("name", "thesis", "last_lesson", "met_condition", "question"), text)
    return bundle_of(language, **figures | _LABELS | texts)
