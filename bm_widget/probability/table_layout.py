"""Working out how a table of rolls is laid out, from its headings or else from its numbers.

A table that can be read in two ways is refused, with each reading and how to choose.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bm_widget.core.words import counted, listing
from bm_widget.probability.headings import Role, names_the_outcome, role_of, stem_of
from bm_widget.probability.outcome_reader import number_in
from bm_widget.probability.roll_table import (
    MIN_ROWS,
    Column,
    NamedRolls,
    RollTable,
    is_value,
    size_of,
)

LAYOUTS = ("rolls", "tally", "tally across", "numbered across")
PLAIN, NUMBERED = "a plain list", "a numbered list"
TALLY, COUNTS_FIRST, ACROSS = "a tally", "a counts-first tally", "a tally across the page"


class Reading(NamedTuple):
    """One way to read a table. Only a `likely` one is accepted without asking the user."""

    name: str
    layout: str
    columns: Sequence[Column]
    likely: bool

    @property
    def column_numbers(self) -> list[int]:
        return [column.number for column in self.columns]


class AmbiguousRollsError(ValueError):
    """`readings` are the possible ones, by their descriptions. `doubt` is the first sentence."""

    def __init__(self, doubt: str, readings: dict[str, Reading]) -> None:
        self.doubt, self.readings = doubt, readings
        super().__init__(
            self.with_advice(lambda r: f'pass layout="{r.layout}", columns={r.column_numbers}')
        )

    def with_advice(self, how_to_choose: Callable[[Reading], str]) -> str:
        advice = (f"For {each.name}, {how_to_choose(each)}." for each in self.readings.values())
        return " ".join([self.doubt, *advice])


def read_table(
    table: RollTable, layout: str | None = None, columns: Sequence[object] = ()
) -> NamedRolls:
    """`layout` and `columns` are the user's choice. What is left out is worked out."""
    if _first_row_is_headings(table):
        table = table.with_first_row_as_headings()
    chosen = [*map(table.column, columns)] or table.values
    if not chosen and table.rows:
        raise ValueError(
            "No column seems to hold rolls. Head the one that does with the word outcome."
        )
    if not chosen:
        return []
    if layout or len(columns) == 1:
        return _read(table, layout or "rolls", chosen)
    return _only_reading(table, [*_readings(table, chosen)])


def _read(table: RollTable, layout: str, columns: Sequence[Column]) -> NamedRolls:
    if layout.endswith("across") and table.rows and not all(map(table.label, columns)):
        table = table.with_first_row_as_headings()
        columns = [table.column(column.number) for column in columns]
    if layout == "tally across":
        return table.tally_across(columns)
    return table.tally(columns[0], columns[1:]) if layout == "tally" else table.rolls(columns)


def _only_reading(table: RollTable, readings: list[Reading]) -> NamedRolls:
    possible: list[tuple[Reading, NamedRolls]] = []
    faults: list[ValueError] = []
    for reading in readings:
        try:
            if rolls := _read(table, reading.layout, reading.columns):
                possible.append((reading, rolls))
        except ValueError as fault:
            # The likeliest reading's fault is the one to report.
            faults.insert(0 if reading.likely and reading.name != PLAIN else len(faults), fault)
    if not possible:
        if faults:
            raise faults[0]
        return []
    named = {f"{r.name} of {counted(size_of(rolls), 'roll')}": r for r, rolls in possible}
    (reading, rolls), *others = possible
    if others:
        doubt = f"This could be {listing(named, 'or')}."
    elif not reading.likely and faults:
        doubt = f"This could be {listing(named)} or a list with a typing mistake. {faults[0]}"
    elif not reading.likely:
        doubt = f"This could be {listing(named)}, but its headings do not say so."
    elif _may_end_with_totals(table, reading):
        doubt = (
            f"Row {table.rows[-1]} holds the sum of the rows above it. "
            "If it is a row of totals, remove it."
        )
    else:
        return rolls
    raise AmbiguousRollsError(doubt, named)


def _may_end_with_totals(table: RollTable, reading: Reading) -> bool:
    if reading.layout == "tally" or len(table.rows) <= MIN_ROWS:
        return False
    *others, last = table.pupils
    is_set_apart = (len(reading.columns) > 1 and not (last and last in others)) or (
        not last and all(others)
    )
    return is_set_apart and table.ends_with_sums(reading.columns)


def _first_row_is_headings(table: RollTable) -> bool:
    """Whether it is like "Name, 0, 1, 2, 3": outcomes or roll numbers, beside a heading."""
    if not _may_be_headings(table):
        return False
    for cell, column in zip(table.first_row, table.columns, strict=False):
        below = next(filter(None, column.cells[1:]), "")
        role, role_below = (role_of(text, table.reader.name) for text in (cell, below))
        if not cell and column in table.names:
            return True
        if role not in (Role.UNKNOWN, role_below) and not is_value(cell, table.reader):
            return True
    return False


def _may_be_headings(table: RollTable) -> bool:
    cells = [cell for cell in table.first_row if is_value(cell, table.reader)]
    return not all(column.heading for column in table.values) and table.lists_outcomes(cells)


def _readings(table: RollTable, columns: list[Column]) -> Iterator[Reading]:
    labels = [*map(table.label, columns)]
    if len(columns) > 1 and all(labels):
        yield from _by_numbered_headings(table, columns, labels)
        return
    # An empty column may be a pupil who was away. Only an empty column of counts says something.
    columns = [column for column in columns if column.filled or column.role is Role.COUNT]
    if counts := [column for column in columns if column.role is Role.COUNT]:
        yield from _by_count_heading([c for c in columns if c not in counts], counts)
    elif outcomes := _headed_as_outcomes(table, columns):
        yield from _by_outcome_heading(table, outcomes, [c for c in columns if c not in outcomes])
    elif columns:
        yield from _by_numbers(table, columns)


def _by_numbered_headings(
    table: RollTable, columns: list[Column], labels: list[str]
) -> Iterator[Reading]:
    """Headings such as 1, 2, 3 may be outcomes, or the numbers of each pupil's rolls."""
    may_number_rolls, has_all = _runs_from_one(labels), table.lists_every_outcome(labels)
    if has_all or not may_number_rolls or columns[0].heading.startswith(labels[0]):
        yield Reading(ACROSS, "tally across", columns, has_all or not may_number_rolls)
    if may_number_rolls:
        yield Reading(PLAIN, "rolls", columns, likely=True)


def _by_count_heading(others: list[Column], counts: list[Column]) -> Iterator[Reading]:
    if not others:
        raise ValueError(f"There are counts in {counts[0]}, but no column has their outcomes.")
    outcomes = [column for column in others if column.role is Role.OUTCOME] or others
    # Beside the frequencies there is often a column of tally marks.
    counts = [c for c in counts if any(number_in(cell) is not None for cell in c.cells)] or counts
    if len(outcomes) == 1 and len({stem_of(column.heading) for column in counts}) == 1:
        yield Reading(TALLY, "tally", [*outcomes, *counts], likely=True)
        return
    for outcome in outcomes[:2]:
        for count in counts[:2]:
            yield Reading(f"a tally in {outcome} and {count}", "tally", [outcome, count], False)


def _headed_as_outcomes(table: RollTable, columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.role is Role.OUTCOME] or [
        column
        for column in columns
        if column.role is Role.ROLL and (len(columns) == 1 or not _rises(table, column))
    ]


def _by_outcome_heading(
    table: RollTable, outcomes: list[Column], others: list[Column]
) -> Iterator[Reading]:
    """Some columns are headed as outcomes. The `others` may count them, or be something else."""
    own = [c for c in outcomes if names_the_outcome(c.heading, table.reader.name)] or outcomes
    first = own[0]
    others = [
        column
        for column in others
        if column.role is not Role.ROLL
        and not (column.number < first.number and _numbers_rows(table, column))
    ]
    if len(outcomes) == 1 and others and _could_be_labels(table, first):
        is_listed = all(map(table.lists_outcomes, _labels_by_pupil(table, first)))
        yield Reading(TALLY, "tally", [first, *others], is_listed)
        if is_listed:
            return
    alike = len({stem_of(column.heading) for column in own}) == 1
    yield _rolls_in(own, likely=alike)
    if rest := [column for column in outcomes if column not in own]:
        yield _rolls_in(rest, likely=False)
    # One heading may stand over several columns.
    if beyond := [c for c in others if not c.heading and c.number > first.number]:
        yield Reading(PLAIN, "rolls", [*own, *beyond], likely=False)


def _by_numbers(table: RollTable, columns: list[Column]) -> Iterator[Reading]:
    """No heading says where the rolls are. They may be pupils' names, or in another language."""
    first, *rest = columns
    is_numbered = bool(rest) and first.role is Role.ROLL
    if rest and _could_be_labels(table, first):
        labels = _labels_by_pupil(table, first)
        if len(rest) == 1 and not is_numbered:
            yield Reading(TALLY, "tally", columns, all(map(table.lists_outcomes, labels)))
        elif all(map(table.lists_every_outcome, labels)):
            yield Reading(TALLY, "tally", columns, likely=True)
    if len(rest) == 1 and len(table.rows) >= MIN_ROWS and table.lists_outcomes(rest[0].cells):
        yield Reading(COUNTS_FIRST, "tally", columns[::-1], likely=False)
    if rest and _may_be_headings(table):
        yield from _by_first_row(table, columns)
    for column in {first: None, columns[-1]: None} if rest else ():
        if (is_numbered and column is first) or _numbers_rows(table, column):
            is_clear = column is first and column.cells[0] == "1" and len(table.rows) >= MIN_ROWS
            others = [other for other in columns if other is not column]
            yield Reading(NUMBERED, "rolls", others, is_numbered or is_clear)
            break
    is_two_columns = len(rest) == 1 and len(table.rows) > 1 and not first.heading
    if is_two_columns and set(rest[0].cells) <= {"0", "00"}:
        yield Reading("a list with decimal commas", "rolls", [first], likely=False)
    if not is_numbered:
        is_one_kind = len({stem_of(column.heading) for column in columns}) == 1
        yield Reading(PLAIN, "rolls", columns, is_one_kind or not table.names)


def _by_first_row(table: RollTable, columns: list[Column]) -> Iterator[Reading]:
    """The first row is in order, by chance or because it holds headings."""
    labels = [column.cells[0] for column in columns]
    has_all = table.lists_every_outcome(labels)
    if has_all or table.names or len(table.rows) == 2:
        yield Reading(ACROSS, "tally across", columns, has_all or len(table.rows) == 2)
    if _runs_from_one(labels):
        is_clear = not all(map(table.reader.is_outcome, labels))
        yield Reading("a list under its roll numbers", "numbered across", columns, is_clear)


def _rolls_in(columns: list[Column], likely: bool) -> Reading:
    more = f" and {len(columns) - 1} more" if len(columns) > 1 else ""
    return Reading(f"a list in {columns[0]}{more}", "rolls", columns, likely)


def _by_pupil(table: RollTable, column: Column) -> list[list[str]]:
    cells = defaultdict(list)
    for pupil, cell in zip(table.pupils, column.cells, strict=True):
        cells[pupil].append(cell)
    return [*cells.values()]


def _labels_by_pupil(table: RollTable, column: Column) -> list[list[str]]:
    """Without a last row that is not an outcome, since that may be a total."""
    return [
        cells if is_value(cells[-1], table.reader) else cells[:-1]
        for cells in _by_pupil(table, column)
    ]


def _could_be_labels(table: RollTable, column: Column) -> bool:
    """In a tally, no pupil has an outcome twice."""
    groups = _by_pupil(table, column)
    return max(map(len, groups)) > 1 and all(len(set(cells)) == len(cells) for cells in groups)


def _rises(table: RollTable, column: Column) -> bool:
    groups = [
        [n for c in cells if (n := number_in(c)) is not None] for cells in _by_pupil(table, column)
    ]
    return all(earlier < later for numbers in groups for earlier, later in pairwise(numbers))


def _numbers_rows(table: RollTable, column: Column) -> bool:
    """Whether it runs as the numbers of rolls or of pupils do: 1 2 3, 1 1 2 2, or 1 2 3 1 2 3."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in set(column.cells)):
        return False
    numbers = [*map(int, column.cells)]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if steps == {1}:
        is_first_of_two = len(table.values) == 2 and table.values[0] is column
        return len(numbers) >= MIN_ROWS or is_first_of_two
    if len(numbers) < MIN_ROWS or numbers[0] != 1 or 1 not in steps:
        return False
    return (
        steps == {0, 1}
        or steps == {1, 1 - max(numbers)}
        or (bool(table.names) and all(map(_runs_from_one, _by_pupil(table, column))))
    )


def _runs_from_one(cells: Sequence[str]) -> bool:
    return all(number_in(cell) == number for number, cell in enumerate(cells, 1))
