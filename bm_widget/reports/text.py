"""A page as plain text. Charts are left out, since a page also gives their numbers as text."""

from collections.abc import Iterable, Iterator, Sequence

from bm_widget.reports.blocks import (
    Block,
    Diagram,
    Heading,
    Question,
    Section,
    Table,
    Text,
    Tree,
    is_all_sections,
    outline,
    plain_text,
)


def to_text(title: str, blocks: Sequence[Block], answers: bool) -> str:
    heading = [title] if title and not is_all_sections(blocks) else []
    return "\n".join([*heading, *_lines(blocks, answers)]).lstrip("\n")


def _lines(blocks: Iterable[Block], answers: bool) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text):
                yield from ("", text)
            case Text():
                yield plain_text(block.line, answers)
            case Table():
                yield from _table(block, answers)
            case Tree(branches):
                for depth, line in outline(branches, "->"):
                    yield "    " * depth + plain_text(line, answers)
            case Diagram(description):
                yield f"[{description}]"
            case Question(number, inside):
                yield f"{number}. " + "\n   ".join(_lines(inside, answers))
            case Section(title, inside):
                yield from ("", title, *_lines(inside, answers))


def _table(table: Table, answers: bool) -> list[str]:
    rows = [
        list(table.header),
        *([plain_text(cell, answers) for cell in row] for row in table.rows),
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([head.ljust(first), *map(str.rjust, cells, widths)]) for head, *cells in rows]
