"""A page as HTML. Styles are inline and colours come from the host, so it can go anywhere."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bm_widget.reports.blocks import (
    Answer,
    Block,
    Branch,
    Estimated,
    Heading,
    Inline,
    Math,
    Table,
    Text,
    Tree,
)
from bm_widget.reports.charts import ESTIMATE, EXACT, MARKED, chart_shape
from bm_widget.reports.markup import Shape, element, to_markup

_PAGE = "display:grid;grid-template-columns:minmax(0,1fr);gap:6px;max-width:900px;line-height:1.45"
_LINE = "1px solid #8886"
_CELL = f"padding:2px 10px;border-bottom:{_LINE};white-space:nowrap;text-align:"
_BLANK = "display:inline-block;width:5em;height:1.5em;border-bottom:1px solid currentColor"
_TREE = f"margin-left:1.2em;border-left:2px solid {EXACT[0]}"
_BRANCH = "display:flex;align-items:baseline;padding-top:4px"
_CHANCE = f"flex:none;min-width:1em;padding:0 6px;border-bottom:2px solid {EXACT[0]}"
_NODE = f"flex:none;margin-right:6px;color:{EXACT[0]}"


def page_shape(title: str, blocks: Iterable[Block], answers: bool) -> Shape:
    heading = [_heading(title, 3, "font-size:1.15em")] if title else []
    return element("div", *heading, *(_block(block, answers) for block in blocks), style=_PAGE)


def document(title: str, html: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta '
        f'charset="utf-8">{to_markup(element("title", title))}'
        f'<body style="margin:2em;font-family:system-ui,sans-serif">{html}</body></html>\n'
    )


def _block(block: Block, answers: bool) -> Shape:
    if isinstance(block, Heading):
        return _heading(block.text, 4, "margin-top:6px")
    if isinstance(block, Text):
        return element("div", *_inline(block.line, answers))
    if isinstance(block, Table):
        return _scrolling(_table(block, answers))
    if isinstance(block, Tree):
        return _tree(block.branches, answers)
    return chart_shape(block)


def _heading(text: str, level: int, style: str) -> Shape:
    return element("div", text, role="heading", aria_level=level, style=f"{style};font-weight:bold")


def _scrolling(wide: Shape) -> Shape:
    return element("div", wide, style="overflow-x:auto")


def _inline(inline: Inline, answers: bool) -> list[Shape | str]:
    if isinstance(inline, tuple):
        return [part for item in inline for part in _inline(item, answers)]
    if isinstance(inline, Answer):
        return _inline(inline.value, answers) if answers else [element("span", style=_BLANK)]
    if isinstance(inline, Estimated):
        return [element("i", inline.marked("≈"), style=f"border-bottom:2px dotted {ESTIMATE[0]}")]
    if isinstance(inline, Math):
        parts = re.split(r"\^\{([^}]*)\}", inline.text)
        return [element("sup", part) if index % 2 else part for index, part in enumerate(parts)]
    return [inline]


def _table(table: Table, answers: bool) -> Shape:
    def cells(row: int) -> Iterator[Shape]:
        for column, content in enumerate(table.rows[row]):
            style = _CELL + ("right" if column else "left")
            if answers and (row, column) in table.marked:
                style += f";background:{MARKED}38"
            yield element("td" if column else "th", *_inline(content, answers), style=style)

    heads = (
        element("th", text, style=_CELL + ("right" if at else "left"))
        for at, text in enumerate(table.header)
    )
    rows = (element("tr", *cells(row), style="background:none") for row in range(len(table.rows)))
    return element(
        "table",
        element("thead", element("tr", *heads)),
        element("tbody", *rows),
        style="margin:0;border-collapse:collapse;table-layout:auto;color:inherit;font-size:inherit",
    )


def _tree(branches: Sequence[Branch], answers: bool) -> Shape:
    """Each branch hangs from its parent, with its chance on the line and its result at the end.

    It is made of boxes and not drawn, so that long lines wrap on paper.
    """

    def item(branch: Branch) -> Shape:
        chance = element("span", *_inline(branch.chance, answers), style=_CHANCE)
        node = element("span", "●" if branch.chance else "■", style=_NODE, aria_hidden="true")
        words = _inline((branch.event, *((": ", branch.result) if branch.result else ())), answers)
        line = element("div", chance, node, element("span", *words), style=_BRANCH)
        below = [_tree(branch.branches, answers)] if branch.branches else []
        return element("div", line, *below, role="listitem")

    return element("div", *map(item, branches), role="list", style=_TREE)
