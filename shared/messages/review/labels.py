"""The words on a chart, for the picture and the report alike."""

from datetime import date
from decimal import Decimal

from shared.messages.voice import Voice
from shared.thesis.review.plot import Plot

_LEVEL_LABEL_HEIGHT = 0.07


def legend(voice: Voice) -> dict[str, str]:
    return {
        "buy": voice.say("compra", "buy"),
        "sell": voice.say("venta", "sell"),
        "entry": voice.say("anotación", "you wrote"),
        "level": voice.say("tu condición", "your condition"),
    }


def rescaled(benchmark: str, voice: Voice) -> str:
    return benchmark + voice.say(" (a escala)", " (rescaled)")


def caption(plot: Plot, voice: Voice) -> str:
    scale = voice.say(", en escala logarítmica", ", on a log scale") if plot.logarithmic else ""
    return voice.say("Precio en US$ ajustado por splits", "Price in US$, adjusted for splits") + scale


def price_labels(plot: Plot, voice: Voice) -> dict[float, str]:
    return {tick: voice.quantity(Decimal(tick)) for tick in plot.price_ticks()}


def level_labels(plot: Plot, voice: Voice) -> dict[float, str]:
    """A level close under another goes unlabelled, where the two labels would overlap."""
    highest_first = sorted(plot.levels, reverse=True)
    return {
        level: voice.money(Decimal(level))
        for above, level in zip([None, *highest_first], highest_first, strict=False)
        if above is None or plot.height(above) - plot.height(level) > _LEVEL_LABEL_HEIGHT
    }


def _month(day: date, voice: Voice) -> str:
    return "".join(filter(str.isalpha, voice.day(day)))


def day_labels(plot: Plot, voice: Voice) -> dict[float, str]:
    """By how far across they go. The year is given at the first tick, and where it changes."""
    ticks = plot.day_ticks()
    if all(tick.day == tick.month == 1 for tick in ticks):
        return {plot.across(tick): str(tick.year) for tick in ticks}
    if any(tick.day != 1 for tick in ticks):
        return {plot.across(t): voice.say(f"{t.day} {_month(t, voice)}", f"{_month(t, voice)} {t.day}") for t in ticks}
    return {
        plot.across(tick): _month(tick, voice) + (f" {tick.year}" if tick == ticks[0] or tick.month == 1 else "")
        for tick in ticks
    }
