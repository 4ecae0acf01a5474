"""An episode's chart as a PNG: square, with large type, since a phone shows it about 300 points wide."""

import io
import threading
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shared.messages.review import labels
from shared.messages.voice import Voice
from shared.thesis.review.plot import Plot, Point

_INCHES, _DOTS_PER_INCH = 5.4, 200
_INK, _MUTED, _GRID = "#1c2430", "#5d6877", "#e7eaee"
_OWN, _OWN_FADED, _BENCHMARK = "#1f5fbf", "#a9c2e8", "#8f98a3"
_BUY, _SELL, _ENTRY, _LEVEL = "#12805c", "#c93a2f", "#7444b8", "#b06a00"
_ENTRY_HEIGHT = 0.045
_LITERAL: dict[str, Any] = {"parse_math": False}  # or a pair of dollar signs is read as a formula

_drawing = threading.Lock()  # matplotlib's font objects are shared, and it promises nothing about threads


def _draw(axes: Axes, plot: Plot, points: Sequence[Point], *form: str, **style: Any) -> None:
    if points:
        across, up = [plot.across(day) for day, _ in points], [plot.height(price) for _, price in points]
        axes.plot(across, up, *form, clip_on=False, solid_joinstyle="round", **style)


def _draw_data(axes: Axes, plot: Plot, name: str, benchmark: str, voice: Voice) -> None:
    words = labels.legend(voice)
    _draw(axes, plot, plot.held, color=_OWN, linewidth=2.2, label=name, zorder=3)
    for line in plot.not_held:
        _draw(axes, plot, line, color=_OWN_FADED, linewidth=2)
    _draw(axes, plot, plot.benchmark, color=_BENCHMARK, linewidth=1.6, label=labels.rescaled(benchmark, voice))
    size, edge = (4.5, 0) if plot.is_crowded else (12, 1)
    mark: dict[str, Any] = {"markeredgecolor": "white", "markeredgewidth": edge, "zorder": 5}
    _draw(axes, plot, plot.buys, "^", color=_BUY, label=words["buy"], markersize=size, **mark)
    _draw(axes, plot, plot.sells, "v", color=_SELL, label=words["sell"], markersize=size, **mark)
    if days := [plot.across(day) for day in plot.entries]:
        axes.vlines(days, _ENTRY_HEIGHT, 1, color=_ENTRY, linewidth=0.8, alpha=0.25)
        heights = [_ENTRY_HEIGHT] * len(days)
        axes.plot(days, heights, "D", color=_ENTRY, label=words["entry"], markersize=9, clip_on=False, **mark)
    if heights := [plot.height(level) for level in plot.levels]:
        axes.hlines(heights, 0, 1, color=_LEVEL, linewidth=1.5, linestyles="dashed", label=words["level"])
    for level, text in labels.level_labels(plot, voice).items():
        backing = {"facecolor": "white", "edgecolor": _LEVEL, "boxstyle": "round,pad=0.25"}
        place: dict[str, Any] = {"ha": "center", "va": "center", "zorder": 4, "bbox": backing}
        axes.text(plot.quiet_spot(level), plot.height(level), text, color=_LEVEL, fontsize=11, **place, **_LITERAL)


def _draw_axes(axes: Axes, plot: Plot, voice: Voice) -> None:
    prices, days = labels.price_labels(plot, voice), labels.day_labels(plot, voice)
    axes.set(xlim=(-0.02, 1.02), ylim=(0, 1), axisbelow=True)
    axes.set_yticks([plot.height(price) for price in prices], list(prices.values()), **_LITERAL)
    axes.set_xticks(list(days), list(days.values()), **_LITERAL)
    axes.tick_params(labelsize=12, labelcolor=_MUTED, color=_MUTED, left=False)
    axes.grid(axis="y", color=_GRID, linewidth=1)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(_MUTED)


def chart_png(plot: Plot, name: str, benchmark: str, voice: Voice) -> bytes:
    title = voice.say(f"{name} frente a {benchmark}", f"{name} against {benchmark}") if plot.benchmark else name
    picture = io.BytesIO()
    with _drawing:
        figure = Figure(figsize=(_INCHES, _INCHES), dpi=_DOTS_PER_INCH, facecolor="white")
        left = 0.05 + 0.021 * max(map(len, labels.price_labels(plot, voice).values()), default=0)
        axes = figure.add_axes((left, 0.2, 0.95 - left, 0.64))
        _draw_axes(axes, plot, voice)
        _draw_data(axes, plot, name, benchmark, voice)
        figure.text(0.035, 0.93, title, fontsize=18, fontweight="bold", color=_INK, **_LITERAL)
        figure.text(0.035, 0.88, labels.caption(plot, voice), fontsize=11, color=_MUTED, **_LITERAL)
        legend = figure.legend(
            loc="lower center", ncols=3, frameon=False, fontsize=12, labelcolor=_INK, columnspacing=1, handlelength=1.4
        )
        for text in legend.get_texts():
            text.set_parse_math(False)
        figure.savefig(picture, format="png")
    return picture.getvalue()
