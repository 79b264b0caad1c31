"""A page as plain text. Charts are left out, since a page also gives their numbers as text."""

from collections.abc import Iterable

from bm_widget.reports.blocks import Block, Heading, Table, Text, Tree, outline, plain_text


def to_text(title: str, blocks: Iterable[Block], answers: bool) -> str:
    lines = [title] if title else []
    for block in blocks:
        if isinstance(block, Heading):
            lines += ["", block.text]
        elif isinstance(block, Text):
            lines.append(plain_text(block.line, answers))
        elif isinstance(block, Table):
            lines += _table(block, answers)
        elif isinstance(block, Tree):
            for depth, line in outline(block.branches, "->"):
                lines.append("    " * depth + plain_text(line, answers))
    return "\n".join(lines)


def _table(table: Table, answers: bool) -> list[str]:
    rows = [
        list(table.header),
        *([plain_text(cell, answers) for cell in row] for row in table.rows),
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([head.ljust(first), *map(str.rjust, cells, widths)]) for head, *cells in rows]
