"""Charts drawn by matplotlib, for those who want to restyle them."""

from math import ceil
from typing import Any

from bm_widget.core.optional import optional
from bm_widget.reports.blocks import Bars, Chart, Curve, WinRateChart
from bm_widget.reports.charts import (
    ESTIMATE,
    EXACT,
    NORMAL_CURVE,
    SIDE_COLOURS,
    SWING,
    look_of_bar,
    looks,
)

_HATCHES = ("", "---", "|||", "+++", "-", "|")  # As in the SVG charts' STRIPES.


def plot(chart: Chart, axes: Any) -> Any:
    if axes is None:
        axes = optional("matplotlib.pyplot", "plot()").subplots()[1]
    axes.set_title(chart.title, parse_math=False)
    if isinstance(chart, Bars):
        _bars(chart, axes)
    elif isinstance(chart, WinRateChart):
        _spans(chart, axes)
    elif isinstance(chart, Curve):
        axes.semilogx(*zip(*chart.points, strict=True), color=ESTIMATE[0], label="running mean")
        axes.axhline(chart.exact, color=EXACT[0], label="exact mean")
        axes.set_xlabel("rolls so far")
    else:
        spread = [[chart.value - chart.low], [chart.high - chart.value]]
        axes.errorbar(
            [chart.value], [0], xerr=spread, fmt="o", capsize=6, color=ESTIMATE[0], label="estimate"
        )
        axes.axvline(chart.exact, color=EXACT[0], label="exact")
        axes.set_yticks([])
    for label in axes.legend().get_texts():
        label.set_parse_math(False)
    return axes


def _bars(chart: Bars, axes: Any) -> None:
    places, width = range(len(chart.outcomes)), 0.8 / len(chart.series)
    for index, (series, look) in enumerate(zip(chart.series, looks(chart.series), strict=True)):
        shift = (index + 0.5) * width - 0.4
        each = [look_of_bar(chart, look, place) for place in places]
        axes.bar(
            [place + shift for place in places],
            series.shares,
            width,
            label=series.name,
            color=[bar.colour for bar in each],
            edgecolor=look.colour if look.estimate else "white",
            hatch=[_HATCHES[bar.pattern] for bar in each],
            fill=not look.estimate,
        )
    if chart.normal_curve:
        axes.plot(*zip(*chart.normal_curve, strict=True), color="black", label=NORMAL_CURVE)
    every = ceil(len(places) / 20)
    slant = {"rotation": 45, "ha": "right"} if max(map(len, chart.outcomes)) > 5 else {}
    axes.set_xticks(places[::every], chart.outcomes[::every], parse_math=False, **slant)
    axes.set_xlabel(chart.axis, parse_math=False)
    axes.set_ylabel("" if chart.horizontal else "probability")


def _spans(chart: WinRateChart, axes: Any) -> None:
    places = [len(chart.places) * at for at in chart.positions] or range(len(chart.places))
    for number, (side, spans) in enumerate(chart.series.items()):
        lows, shares, highs = zip(*spans, strict=True)
        look = {"color": SIDE_COLOURS[side], "label": chart.names[side]}
        if chart.marked is None:
            axes.errorbar(
                [at + (number - 0.5) / 10 for at in places],
                shares,
                yerr=[[s - low for low, s, _ in spans], [high - s for _, s, high in spans]],
                marker="os"[number],
                linestyle="-" if chart.positions else "none",
                capsize=4,
                **look,
            )
        else:
            axes.plot(places, shares, linestyle=("-", "--")[number], **look)
            axes.fill_between(places, lows, highs, color=look["color"], alpha=0.18)
    if swings := [(places[at] + places[at + 1]) / 2 for at in chart.marked or ()]:
        axes.vlines(swings, 0, 1, color=ESTIMATE[0], label=SWING)
    every = ceil(len(places) / 20)
    axes.set_xticks(places[::every], chart.places[::every], parse_math=False)
    axes.set_xlabel(chart.axis, parse_math=False)
    axes.set(ylim=(0, 1), ylabel="share of games won")
