"""A page as HTML. Styles are inline and colours come from the host, so it can go anywhere."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bm_widget.reports.blocks import (
    Answer,
    Block,
    Branch,
    Chart,
    Diagram,
    Estimated,
    Heading,
    Inline,
    Math,
    Question,
    Section,
    Table,
    Text,
    Tree,
    is_all_sections,
)
from bm_widget.reports.charts import ESTIMATE, EXACT, MARKED, chart_shape
from bm_widget.reports.diagrams import diagram_shape
from bm_widget.reports.markup import Shape, element, image_of, to_markup, width_in_ems
from bm_widget.reports.tables import Part, parts_across

_PAGE = "max-width:64em;line-height:1.45;overflow-wrap:anywhere"
_SPACED = "margin-bottom:6px"
_WHOLE = "page-break-inside:avoid"
_CELL = "padding:2px 0.7em;border-bottom:1px solid #8886"
_MARKED = f"background:{MARKED}38;outline:2px solid {MARKED};outline-offset:-2px;font-weight:bold"
_BLANK = "display:inline-block;width:4em;height:1.5em;border-bottom:1px solid currentColor"
_TREE = f"margin-left:1.2em;border-left:2px solid {EXACT[0]}"
_BRANCH = f"display:flex;align-items:baseline;padding-top:4px;{_WHOLE}"
_CHANCE = f"flex:none;max-width:40%;min-width:1em;padding:0 6px;border-bottom:2px solid {EXACT[0]}"
_NODE = f"flex:none;margin-right:6px;color:{EXACT[0]}"
# An image cannot inherit the page's colours, but it is told whether the page is dark.
_IN_THE_DARK = (
    "@media (prefers-color-scheme:dark){svg{color:#e6e8eb!important;background:#111!important}"
    "svg>rect:first-of-type{fill:#111}}"
)
_ON_PAPER = (
    "@page{margin:12mm}@media print{body{margin:0!important;font-size:10.5pt}"
    "body div{overflow:visible!important}*{print-color-adjust:exact}}"
)


def page_shape(title: str, blocks: Iterable[Block], answers: bool) -> Shape:
    """For a widget, where a chart takes the colours of the page."""
    return _Writer(answers, images=False).page(title, [*blocks])


def page_html(title: str, blocks: Iterable[Block], answers: bool) -> str:
    """Each chart is an image, since Jupyter strips SVG tags from a notebook it does not trust."""
    return to_markup(_Writer(answers, images=True).page(title, [*blocks]))


def document(title: str, html: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta '
        f'charset="utf-8">{to_markup(element("title", title))}'
        '<body style="margin:2em;font-family:system-ui,sans-serif">'
        f"<style>{_ON_PAPER}</style>{html}</body></html>\n"
    )


@dataclass
class _Writer:
    answers: bool
    images: bool

    def page(self, title: str, blocks: Sequence[Block]) -> Shape:
        heading = [_title(title)] if title and not is_all_sections(blocks) else []
        return element("div", *heading, *self._blocks(blocks), style=_PAGE)

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[Shape]:
        for index, block in enumerate(blocks):
            match block:
                case Heading(text):
                    yield _heading(text, 4, "margin-top:12px")
                case Text():
                    yield element("div", *self._inline(block.line), style=_SPACED)
                case Table():
                    yield from (self._table(block, part) for part in parts_across(block))
                    if self.answers and block.marked and block.key:
                        yield element("div", block.key, style=_SPACED)
                case Tree(branches):
                    yield element("div", self._tree(branches), style=_SPACED)
                case Section(title, inside):
                    style = "page-break-before:always;padding-top:1em" if index else ""
                    yield element("div", _title(title), *self._blocks(inside), style=style)
                case Question():
                    yield self._question(block)
                case _:
                    yield element("div", self._picture(block), style=f"{_SPACED};{_WHOLE}")

    def _picture(self, block: Diagram | Chart) -> Shape:
        if isinstance(block, Diagram):
            picture, words = diagram_shape(block, alone=self.images), block.description
        else:
            picture, words = chart_shape(block, alone=self.images), block.title
        style = width_in_ems(picture[1]["width"])
        if self.images:
            return image_of(to_markup([*picture, element("style", _IN_THE_DARK)]), words, style)
        return element("div", picture, style=style)

    def _question(self, question: Question) -> Shape:
        answer = element("div", "Answer: ", element("span", style=f"{_BLANK};width:10em"))
        return element(
            "div",
            element("b", f"{question.number}.", style="flex:none;width:2em"),
            element(
                "div",
                *self._blocks(question.blocks),
                element("div", answer, style=f"padding-top:{question.room}mm;text-align:right"),
                style="flex:1",
            ),
            style=f"display:flex;padding-top:1em;{_WHOLE}",
        )

    def _inline(self, inline: Inline) -> list[Shape | str]:
        if isinstance(inline, tuple):
            return [part for item in inline for part in self._inline(item)]
        if isinstance(inline, Answer):
            return self._inline(inline.value) if self.answers else [element("span", style=_BLANK)]
        if isinstance(inline, Estimated):
            style = f"border-bottom:2px dotted {ESTIMATE[0]}"
            return [element("i", inline.marked("≈"), style=style)]
        if isinstance(inline, Math):
            parts = re.split(r"\^\{([^}]*)\}", inline.text)
            return [element("sup", part) if index % 2 else part for index, part in enumerate(parts)]
        return [inline]

    def _table(self, table: Table, part: Part) -> Shape:
        def cell(content: Inline, row: int | None, column: int) -> Shape:
            style = f"{_CELL};text-align:{'right' if column else 'left'}"
            style += "" if column in part.wraps else ";white-space:nowrap"
            if self.answers and (row, column) in table.marked:
                style += f";{_MARKED}"
            tag = "td" if column and row is not None else "th"
            return element(tag, *self._inline(content), style=style)

        def line(contents: Sequence[Inline], row: int | None) -> Shape:
            cells = (cell(contents[column], row, column) for column in part.columns)
            return element("tr", *cells, style=f"background:none;{_WHOLE}")

        size = "0.8em" if part.is_wide else "inherit"
        whole = element(
            "table",
            element("thead", line(table.header, None)),
            element("tbody", *(line(contents, row) for row, contents in enumerate(table.rows))),
            style=f"margin:0;border-collapse:collapse;table-layout:auto;color:inherit;font-size:{size}",
        )
        return element("div", whole, style=f"overflow-x:auto;{_SPACED}")

    def _tree(self, branches: Sequence[Branch]) -> Shape:
        """It is made of boxes and not drawn, so that long lines wrap on paper."""

        def item(branch: Branch) -> Shape:
            chance = element("span", *self._inline(branch.chance), style=_CHANCE)
            node = element("span", "●" if branch.chance else "■", style=_NODE, aria_hidden="true")
            words = self._inline((branch.event, *((": ", branch.result) if branch.result else ())))
            line = element("div", chance, node, element("span", *words), style=_BRANCH)
            below = [self._tree(branch.branches)] if branch.branches else []
            return element("div", line, *below, role="listitem")

        return element("div", *map(item, branches), role="list", style=_TREE)


def _title(text: str) -> Shape:
    return _heading(text, 3, "font-size:1.15em")


def _heading(text: str, level: int, style: str) -> Shape:
    style += f";font-weight:bold;page-break-after:avoid;{_SPACED}"
    return element("div", text, role="heading", aria_level=level, style=style)
