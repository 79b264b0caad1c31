"""`Page`, and the base class of the results that display themselves as one.

The renderers are imported on use, so that importing the package stays quick.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, overload

from bm_widget.reports.blocks import Block, Chart
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike, write_file


class Parts(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    answers: bool


class Page:
    """A worked solution. With `answers` off, it is a worksheet with blanks."""

    def __init__(self, title: str, blocks: Iterable[Block], answers: bool = True) -> None:
        self._parts = Parts(
            title if answers else f"Worksheet: {title}".removesuffix(": "), tuple(blocks), answers
        )

    @overload
    def to_html(self, path: None = None) -> str: ...
    @overload
    def to_html(self, path: PathLike) -> None: ...
    def to_html(self, path: PathLike | None = None) -> str | None:
        """HTML to paste, which needs no kernel, script or network; or write it as a whole file."""
        from bm_widget.reports.html import document, page_html

        html = page_html(*self._parts)
        if path is None:
            return html
        write_file(path, document(self._parts.title, html), Kind.PAGE)
        return None

    @overload
    def to_latex(self, path: None = None) -> str: ...
    @overload
    def to_latex(self, path: PathLike) -> None: ...
    def to_latex(self, path: PathLike | None = None) -> str | None:
        """LaTeX to paste, which needs no package; or write it as a whole document."""
        from bm_widget.reports.latex import document, to_latex

        latex = to_latex(*self._parts)
        if path is None:
            return latex
        write_file(path, document(latex), Kind.LATEX)
        return None

    def _repr_html_(self) -> str:
        return self.to_html()

    def _repr_latex_(self) -> str:
        return self.to_latex()

    def __repr__(self) -> str:
        from bm_widget.reports.text import to_text

        return to_text(*self._parts)


def parts_of(page: Page) -> Parts:
    return page._parts


class Displayable:
    """A result that shows as a chart in a notebook and as a table in a terminal."""

    __slots__ = ()

    def _page(self) -> Page:
        raise NotImplementedError

    def _chart(self) -> Chart:
        return next(block for block in blocks_of(self) if isinstance(block, Chart))

    def to_svg(self) -> str:
        """The chart, as an SVG document."""
        from bm_widget.reports.charts import chart_shape
        from bm_widget.reports.markup import to_markup

        return to_markup(chart_shape(self._chart(), alone=True))

    def plot(self, ax: Any = None) -> Any:
        """Draw the chart with matplotlib, on `ax` or a new figure, and give the axes."""
        from bm_widget.reports.matplotlib_charts import plot

        return plot(self._chart(), ax)

    def _repr_html_(self) -> str:
        return self._page().to_html()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return repr(self._page())


def page_of(result: Displayable) -> Page:
    return result._page()


def blocks_of(result: Displayable) -> tuple[Block, ...]:
    return result._page()._parts.blocks
