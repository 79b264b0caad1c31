"""Cutting a table into parts that fit across a sheet of paper. Widths are counted in letters."""

from collections.abc import Iterator
from typing import NamedTuple

from bm_widget.reports.blocks import Table, plain_text

ROOM = 108  # Across A4 or US Letter, in small type.
ROOM_AT_FULL_SIZE = 84
_PADDING = 4
_LONGEST_LINE = 24  # A column with longer entries wraps.


class Part(NamedTuple):
    """Some of a table's columns, always with the first."""

    columns: list[int]
    wraps: dict[int, int]  # The width of each column whose entries wrap.
    is_wide: bool  # Whether it needs small type.


def parts_across(table: Table) -> Iterator[Part]:
    longest = [
        max(len(plain_text(row[column])) for row in (table.header, *table.rows))
        for column in range(len(table.header))
    ]
    widths = [min(length, _LONGEST_LINE) + _PADDING for length in longest]
    groups = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[each] for each in groups[-1]) + widths[column] > ROOM:
            groups.append([0])
        groups[-1].append(column)
    is_wide = sum(widths) > ROOM_AT_FULL_SIZE
    for columns in groups:
        long = [column for column in columns if longest[column] > _LONGEST_LINE]
        spare = (ROOM if is_wide else ROOM_AT_FULL_SIZE) - sum(widths[each] for each in columns)
        wraps = {each: min(longest[each], _LONGEST_LINE + spare // len(long)) for each in long}
        yield Part(columns, wraps, is_wide)
