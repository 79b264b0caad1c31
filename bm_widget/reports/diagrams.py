"""A `Diagram` of labelled squares or hexes, as SVG and as a LaTeX picture. Lengths are in mm."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from bm_widget.reports.blocks import Diagram
from bm_widget.reports.markup import FILL_WIDTH, Shape, element

Point = tuple[float, float]

LINE_HEIGHT = 3.6
LETTER_WIDTH = 1.7
PIXELS_PER_MM = 96 / 25.4
# With no package, LaTeX draws only a few slopes. This is the nearest to a true hexagon's.
RUN, RISE = 5, 3


class _Layout:
    """Every cell has the same size, which fits the longest label. y runs down the page."""

    def __init__(self, diagram: Diagram) -> None:
        self._diagram = diagram
        labels = [label.split("\n") for row in diagram.rows for label in row]
        longest = max(len(line) for lines in labels for line in lines)
        self.cell_width = max(15 if diagram.hexes else 7, 3 + LETTER_WIDTH * longest)
        self.peak = self.cell_width / 2 * RISE / RUN if diagram.hexes else 0
        text_height = 2 + LINE_HEIGHT * max(map(len, labels))
        self.cell_height = 4 * self.peak or max(text_height, min(self.cell_width, 10) - 1.4)
        self.width = self.cell_width * max(map(len, diagram.rows))
        self.height = self.cell_height * len(diagram.rows)

    def outlines(self) -> Iterator[list[Point]]:
        across, down = self.cell_width / 2, self.cell_height / 2
        side = down - self.peak
        corners = [(0, -down), (across, -side), (across, side), (0, down)]
        corners += [(-dx, dy) for dx, dy in corners[-2::-1]]
        for x, y, _ in self._cells():
            yield [(x + dx, y + dy) for dx, dy in corners]

    def lines_of_text(self) -> Iterator[tuple[float, float, str]]:
        for x, y, label in self._cells():
            lines = label.split("\n") if label else []
            for index, line in enumerate(lines):
                yield x, y + (index - (len(lines) - 1) / 2) * LINE_HEIGHT, line

    def _cells(self) -> Iterator[tuple[float, float, str]]:
        for down, row in enumerate(self._diagram.rows):
            for across, label in enumerate(row):
                yield (across + 0.5) * self.cell_width, (down + 0.5) * self.cell_height, label


def diagram_shape(diagram: Diagram, alone: bool = False) -> Shape:
    """One that stands `alone` cannot see the page's colours, so it has a white background."""
    layout = _Layout(diagram)
    outlines = "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in corners) for corners in layout.outlines()
    )
    return element(
        "svg",
        element("path", d=outlines, fill="none", stroke="currentColor", stroke_width=0.25),
        *(element("text", line, x=x, y=y + 1.1) for x, y, line in layout.lines_of_text()),
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        aria_label=diagram.description,
        viewBox=f"-1 -1 {layout.width + 2:.1f} {layout.height + 2:.1f}",
        width=(layout.width + 2) * PIXELS_PER_MM,
        height=(layout.height + 2) * PIXELS_PER_MM,
        fill="currentColor",
        font_size=3.1,
        text_anchor="middle",
        font_family="system-ui, sans-serif",
        style="background:#fff" if alone else FILL_WIDTH,
    )


def diagram_latex(diagram: Diagram, escape: Callable[[str], str]) -> str:
    layout = _Layout(diagram)
    edges = {
        tuple(sorted((round(x, 2), round(layout.height - y, 2)) for x, y in ends)): None
        for corners in layout.outlines()
        for ends in pairwise(corners)
    }
    return "\n".join(
        [
            r"{\setlength{\unitlength}{1mm}\footnotesize"
            rf"\begin{{picture}}({layout.width:.1f},{layout.height:.1f})",
            *(_latex_line(*ends) for ends in edges),
            *(
                rf"\put({x:.2f},{layout.height - y:.2f}){{\makebox(0,0){{\strut {escape(line)}}}}}"
                for x, y, line in layout.lines_of_text()
            ),
            r"\end{picture}}",
        ]
    )


def _latex_line(left: Point, right: Point) -> str:
    across, up = right[0] - left[0], right[1] - left[1]
    slope = f"{RUN},{RISE if up > 0 else -RISE}" if across and up else "1,0" if across else "0,1"
    return rf"\put({left[0]},{left[1]}){{\line({slope}){{{across or up:.2f}}}}}"
