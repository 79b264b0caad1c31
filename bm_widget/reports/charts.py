"""Charts as SVG. Text takes the page's colour, and the other colours suit light and dark alike.

An exact value is a solid bar. An estimate is a hollow one, with its label in italics. Each
series after the first of its sort has stripes too, so that it can be told apart without colour.
"""

from collections.abc import Iterator, Sequence
from math import ceil, log10
from typing import NamedTuple

from bm_widget.reports.blocks import Bars, Chart, Curve, Interval, Series, Span, WinRateChart
from bm_widget.reports.markup import FILL_WIDTH, FIT_WIDTH, Shape, element

EXACT = ("#3b7dd8", "#9b62c9", "#2a9d8f", "#b8860b", "#c2578f", "#7f8c99")
ESTIMATE = ("#e07b00", "#2a9d5c")
MARKED = "#d2452b"
SIDE_COLOURS = {"imperial": "#3b7dd8", "chaos": "#d9404d"}

WIDTH, HEIGHT = 600, 250
LEFT, RIGHT, TOP, BOTTOM = 46, 590, 62, 206
TICK_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25)
# For each series in turn, the dashes that make its stripes across the bar, and down it.
STRIPES = (("", ""), ("2 3", ""), ("", "2 3"), ("2 3", "2 3"), ("5 5", ""), ("", "5 5"))
LETTER_WIDTH = 6.8  # The average width of a letter, in pixels.

NORMAL_CURVE, SWING = "normal curve", "a large swing"  # In a chart's key.
_CURVE: dict[str, str | float] = {"stroke": "currentColor", "stroke_opacity": 1, "stroke_width": 2}

Box = tuple[float, float, float, float]  # x, y, width and height.


def chart_shape(chart: Chart, alone: bool = False) -> Shape:
    """A chart that stands `alone` cannot see the page's colours, so it has a white background."""
    if isinstance(chart, Bars):
        height, parts = (
            _horizontal_bars(chart) if _is_horizontal(chart) else (HEIGHT, _vertical_bars(chart))
        )
    elif isinstance(chart, Interval):
        height, parts = 120, _interval(chart)
    else:
        height, parts = HEIGHT, _curve(chart) if isinstance(chart, Curve) else _spans(chart)
    background = [element("rect", width=WIDTH, height=height, fill="#fff")] if alone else []
    return element(
        "svg",
        element("title", chart.title),
        *background,
        _text(chart.title, 2, 15, "start", font_weight="bold", font_size=13),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        width=WIDTH,
        height=height,
        viewBox=f"0 0 {WIDTH} {height}",
        fill="currentColor",
        font_size=12,
        font_family="system-ui, sans-serif",
        style=f"{FIT_WIDTH};color:#1f2328" if alone else FILL_WIDTH,
    )


class Look(NamedTuple):
    estimate: bool
    colour: str
    pattern: int = 0  # An index into STRIPES.


def looks(series: Sequence[Series]) -> Iterator[Look]:
    seen = {False: 0, True: 0}
    for one in series:
        palette, number = ESTIMATE if one.estimate else EXACT, seen[one.estimate]
        pattern = 2 * number if one.estimate else number  # So as not to look like a marked bar.
        yield Look(one.estimate, palette[number % len(palette)], pattern % len(STRIPES))
        seen[one.estimate] += 1


def look_of_bar(chart: Bars, look: Look, index: int) -> Look:
    return Look(False, MARKED, 1) if index in chart.marked and not look.estimate else look


def _text(words: str, x: float, y: float, anchor: str = "middle", **more: str | float) -> Shape:
    return element("text", words, x=round(x, 1), y=round(y, 1), text_anchor=anchor, **more)


def _line(x1: float, y1: float, x2: float, y2: float, **more: str | float) -> Shape:
    look: dict[str, str | float] = {"stroke": "currentColor", "stroke_opacity": 0.2, **more}
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **look)


def _exact_line(x1: float, y1: float, x2: float, y2: float, width: float) -> Shape:
    return _line(x1, y1, x2, y2, stroke=EXACT[0], stroke_opacity=1, stroke_width=width)


def _bar(look: Look, box: Box, *children: Shape) -> Shape:
    style: dict[str, str | float] = {"data_figure": "exact"}
    if look.estimate:
        style = {"fill_opacity": 0.15, "stroke": look.colour, "stroke_width": 1.6}
        style["data_figure"] = "estimate"
    x, y, width, height = box
    bar = element(
        "rect", *children, fill=look.colour, **style, x=x, y=y, width=width, height=height
    )
    if not look.pattern:
        return bar
    # A dashed line as thick as the bar makes stripes. A <pattern> would need an id of its own.
    lines = (
        (x + width / 2, y, x + width / 2, y + height, width),
        (x, y + height / 2, x + width, y + height / 2, height),
    )
    ink = look.colour if look.estimate else "#fff"
    stripes = (
        _line(
            x1,
            y1,
            x2,
            y2,
            stroke=ink,
            stroke_opacity=0.7,
            stroke_width=thickness,
            stroke_dasharray=dashes,
            stroke_dashoffset=-2,
        )
        for (x1, y1, x2, y2, thickness), dashes in zip(lines, STRIPES[look.pattern], strict=True)
        if dashes
    )
    return element("g", bar, element("g", *stripes, pointer_events="none"))


def _label(series: Series, index: int, x: float, y: float, anchor: str, **more: str) -> Shape:
    if series.estimate:
        return _text(f"≈{series.labels[index]}", x, y, anchor, font_style="italic", **more)
    return _text(series.labels[index], x, y, anchor, **more)


def _label_above(series: Series, index: int, x: float, top: float, turned: bool) -> Shape:
    if not turned:
        return _label(series, index, x, top - 4, "middle")
    # Above the very tallest bars it would run into the key, so there it goes inside.
    y, anchor = (top + 4, "end") if top < TOP + 12 else (top - 4, "start")
    return _label(series, index, x + 4, y, anchor, transform=f"rotate(-90 {x + 4:.1f} {y:.1f})")


def _legend(chart: Bars) -> list[Shape]:
    if len(chart.series) == 1 and not (chart.series[0].estimate or chart.normal_curve):
        return []
    parts, x = [], 3.0
    for series, look in zip(chart.series, looks(chart.series), strict=True):
        parts += [_bar(look, (x, 25, 13, 13)), _text(series.name, x + 18, 36, "start")]
        x += 32 + LETTER_WIDTH * len(series.name)
    if chart.normal_curve:
        parts += [_line(x, 32, x + 18, 32, **_CURVE), _text(NORMAL_CURVE, x + 23, 36, "start")]
    return [element("g", *parts)]


def _largest_share(chart: Bars) -> float:
    shares = [share for series in chart.series for share in series.shares]
    return max([*shares, *(height for _, height in chart.normal_curve)], default=0) or 1


def _is_horizontal(chart: Bars) -> bool:
    """The bars are horizontal if their names are too long to fit under vertical ones."""
    longest = max(map(len, chart.outcomes))
    return chart.horizontal or (
        longest > 9 and longest * LETTER_WIDTH > (RIGHT - LEFT) / len(chart.outcomes)
    )


def _vertical_bars(chart: Bars) -> list[Shape]:
    largest, count = _largest_share(chart), len(chart.outcomes)
    slot = (RIGHT - LEFT) / count
    width = min(64, 0.84 * slot / max(1, len(chart.series)))
    longest = max((len(text) + s.estimate for s in chart.series for text in s.labels), default=0)
    # Labels too wide for their bars are turned, and then need room above the tallest.
    turns_labels = 11 <= width < LETTER_WIDTH * longest + 2 and not chart.normal_curve
    largest = min(1, 1.15 * largest) if turns_labels else largest
    tick = next((step for step in TICK_STEPS if largest <= 4.5 * step), TICK_STEPS[-1])
    ceiling = ceil(largest / tick - 1e-9)

    def y_of(share: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * share / (ceiling * tick)

    axes = [_text(chart.axis, (LEFT + RIGHT) / 2, HEIGHT - 8)]
    for line in range(ceiling + 1):
        y = y_of(line * tick)
        axes += [
            _line(LEFT, y, RIGHT, y),
            _text(f"{100 * line * tick:g}%", LEFT - 6, y + 4, "end", opacity=0.75),
        ]
    every = ceil((max(map(len, chart.outcomes)) + 1) * LETTER_WIDTH / slot)
    axes += [
        _text(chart.outcomes[at], LEFT + (at + 0.5) * slot, BOTTOM + 16)
        for at in range(0, count, every)
    ]

    groups = []
    for place, (series, look) in enumerate(zip(chart.series, looks(chart.series), strict=True)):
        bars, labels = [], []
        for index, share in enumerate(series.shares):
            x = LEFT + (index + 0.5) * slot + (place - len(chart.series) / 2) * width
            height = max(BOTTOM - y_of(share), 1 if share else 0)
            tip = f"{series.name}, {chart.outcomes[index]}: {series.labels[index]}"
            box = (x + 0.04 * width, BOTTOM - height, 0.92 * width, height)
            bars.append(_bar(look_of_bar(chart, look, index), box, element("title", tip)))
            if width >= 11 and not chart.normal_curve:  # The curve would cross them out.
                top = BOTTOM - height
                labels.append(_label_above(series, index, x + width / 2, top, turns_labels))
        groups.append(element("g", element("g", *bars), element("g", *labels)))
    points = [
        f"{LEFT + (at + 0.5) * slot:.1f},{y_of(share):.1f}" for at, share in chart.normal_curve
    ]
    curve = [element("polyline", points=" ".join(points), fill="none", **_CURVE)] if points else []
    return [element("g", *axes), element("g", *groups), *curve, *_legend(chart)]


def _horizontal_bars(chart: Bars) -> tuple[float, list[Shape]]:
    parts, largest = _legend(chart), _largest_share(chart)
    left, y = min(300, 8 + LETTER_WIDTH * max(map(len, chart.outcomes))), 48 if parts else 28
    for index, outcome in enumerate(chart.outcomes):
        parts.append(_text(outcome, left - 6, y + 12, "end"))
        for series, look in zip(chart.series, looks(chart.series), strict=True):
            length = (RIGHT - 50 - left) * series.shares[index] / largest
            parts.append(_bar(look_of_bar(chart, look, index), (left, y, length, 15)))
            parts.append(_label(series, index, left + length + 5, y + 12, "start"))
            y += 17
        y += 3
    return y + 4, parts


def _curve(chart: Curve) -> list[Shape]:
    values = [chart.exact, *(value for _, value in chart.points)]
    low, high = min(values), max(values)
    low, high = (low - 0.5, high + 0.5) if low == high else (low, high)
    span = log10(max(10, chart.points[-1][0]))

    def place(rolls: int, value: float) -> tuple[float, float]:
        x = LEFT + (RIGHT - 24 - LEFT) * log10(rolls) / span
        return round(x, 1), round(BOTTOM - (BOTTOM - 44) * (value - low) / (high - low), 1)

    parts = [_text("rolls so far (each step is ten times as many)", (LEFT + RIGHT) / 2, HEIGHT - 8)]
    for power in range(int(span + 1e-9) + 1):
        x, _ = place(10**power, low)
        parts += [_line(x, 44, x, BOTTOM), _text(f"{10**power:,}", x, BOTTOM + 16)]
    parts += [
        _text(f"{value:.3g}", LEFT - 6, place(1, value)[1] + 4, "end", opacity=0.75)
        for value in (low, high)
    ]
    _, y = place(1, chart.exact)
    points = " ".join("{},{}".format(*place(*point)) for point in chart.points)
    return [
        *parts,
        _exact_line(LEFT, y, RIGHT, y, 2),
        _text(f"exact mean {chart.exact:.3f}", RIGHT, y - 8, "end"),
        element(
            "polyline",
            points=points,
            fill="none",
            stroke=ESTIMATE[0],
            stroke_width=2,
            stroke_linejoin="round",
        ),
    ]


def _interval(chart: Interval) -> list[Shape]:
    low, high = min(chart.low, chart.exact), max(chart.high, chart.exact)
    margin = max(0.25 * (high - low), 0.005)

    def x(share: float) -> float:
        return LEFT + (RIGHT - 2 * LEFT) * (share - low + margin) / (high - low + 2 * margin)

    return [
        _line(LEFT, 68, RIGHT - LEFT, 68),
        _bar(Look(True, ESTIMATE[0]), (x(chart.low), 58, x(chart.high) - x(chart.low), 20)),
        element("circle", cx=x(chart.value), cy=68, r=4, fill=ESTIMATE[0]),
        _text("the estimate and its interval", x(chart.value), 102, font_style="italic"),
        _exact_line(x(chart.exact), 48, x(chart.exact), 84, 3),
        _text("exact", x(chart.exact), 42),
    ]


def _spans(chart: WinRateChart) -> list[Shape]:
    count = len(chart.places)
    shares = [0.04 + 0.92 * at for at in chart.positions] or [
        (n + 0.5) / count for n in range(count)
    ]
    xs = [LEFT + (RIGHT - LEFT) * share for share in shares]
    parts = _share_axes(chart, xs)
    for at in chart.marked or ():
        x = (xs[at] + xs[at + 1]) / 2
        parts.append(_line(x, _y_of_share(1), x, BOTTOM, stroke=ESTIMATE[0], stroke_opacity=0.8))
    apart = min((RIGHT - LEFT) / count / 5, 8 if chart.positions else 24)
    key_width = max(100, 40 + round(LETTER_WIDTH * len(chart.names["imperial"])))
    for number, side in enumerate(chart.series):
        x = 2 + key_width * number
        parts += [
            _dot(side, x + 10, 32)
            if chart.marked is None
            else _share_line(side, f"{x},32 {x + 20},32"),
            _text(chart.names[side], x + 24, 36, "start"),
        ]
        if chart.marked is None:
            parts += _whiskers(chart, side, [x + (number - 0.5) * apart for x in xs])
        else:
            parts += _band(chart, side, xs)
    if chart.marked:
        x = 8 + key_width * len(chart.series)
        parts.append(_line(x, 25, x, 39, stroke=ESTIMATE[0], stroke_opacity=0.8))
        parts.append(_text(SWING, x + 8, 36, "start"))
    return parts


def _y_of_share(share: float) -> float:
    return round(BOTTOM - (BOTTOM - 46) * share, 1)


def _share_axes(chart: WinRateChart, xs: list[float]) -> list[Shape]:
    parts = [_text(chart.axis, (LEFT + RIGHT) / 2, HEIGHT - 8)]
    for share in (0, 0.25, 0.5, 0.75, 1):
        y, strength = _y_of_share(share), 0.6 if share == 0.5 else 0.2
        parts.append(_line(LEFT, y, RIGHT, y, stroke_opacity=strength))
        parts.append(_text(f"{share:.0%}", LEFT - 6, y + 4, "end", opacity=0.75))
    room = max(6, int((RIGHT - LEFT) / len(xs) / LETTER_WIDTH) - 1)
    taken = 0.0  # Where the last label ends, so that the next does not overlap it.
    for x, place in sorted(zip(xs, chart.places, strict=True)):
        name = place if len(place) <= room else place[: room - 1] + "…"
        if x - LETTER_WIDTH * len(name) / 2 >= taken:
            parts.append(_text(name, x, BOTTOM + 16))
            taken = x + LETTER_WIDTH * (len(name) / 2 + 1.5)
    return parts


def _points(xs: list[float], spans: Sequence[Span], end: int) -> list[str]:
    return [f"{x:.1f},{_y_of_share(span[end])}" for x, span in sorted(zip(xs, spans, strict=True))]


def _band(chart: WinRateChart, side: str, xs: list[float]) -> list[Shape]:
    lows, middles, highs = (_points(xs, chart.series[side], end) for end in range(3))
    outline = " ".join(lows + highs[::-1])
    return [
        element("polygon", points=outline, fill=SIDE_COLOURS[side], opacity=0.18),
        _share_line(side, " ".join(middles)),
    ]


def _share_line(side: str, points: str) -> Shape:
    dashes = "none" if side == "imperial" else "5 3"
    line = {"stroke": SIDE_COLOURS[side], "stroke_width": "2", "stroke_dasharray": dashes}
    return element("polyline", points=points, fill="none", **line)


def _whiskers(chart: WinRateChart, side: str, xs: list[float]) -> list[Shape]:
    spans, colour, parts = chart.series[side], SIDE_COLOURS[side], []
    if chart.positions:
        line = " ".join(_points(xs, spans, 1))
        parts.append(element("polyline", points=line, fill="none", stroke=colour, opacity=0.5))
    for x, place, (low, share, high) in zip(xs, chart.places, spans, strict=True):
        whisker = f"M{x - 4:.1f},{_y_of_share(low)}h8m-4,0V{_y_of_share(high)}m-4,0h8"
        tip = f"{chart.names[side]}, {place}: about {share:.1%} ({low:.1%} to {high:.1%})"
        stem = element("path", d=whisker, fill="none", stroke=colour, stroke_width=1.6)
        parts.append(element("g", element("title", tip), stem, _dot(side, x, _y_of_share(share))))
    return parts


def _dot(side: str, x: float, y: float) -> Shape:
    """Round or square, as the side's units are."""
    corner = 4.5 if side == "imperial" else 0
    return element(
        "rect", x=x - 4.5, y=y - 4.5, width=9, height=9, rx=corner, fill=SIDE_COLOURS[side]
    )
