"""`RollTable`: the cells of a file or of pasted text, and the rolls in them for each layout."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from bm_widget.probability.arguments import MAX_ROLLS, count_of
from bm_widget.probability.headings import Role, labels_a_total, numbers_a_roll, role_of, words_of
from bm_widget.probability.outcome_reader import OutcomeReader, number_in

Row = tuple[object, list[str]]  # What an error calls the row, and its cells.
# Each roll's pupil, or "", and its outcome. A tally gives counts, and no order.
NamedRolls = list[tuple[str, Any]] | Counter[tuple[str, Any]]

MIN_ROWS = 3  # Fewer than this can look like a pattern by chance.
_NO_ROLL = {"-", "–", "—", "n/a", "na", "#n/a", "nan", "absent"}  # noqa: RUF001
_NUMBER_WORD = re.compile("none|zero|one|two|three|four|five|six|seven|eight|nine|ten", re.I)
_NUMBER_AND_WORD = re.compile(r"\d+\+? ?[^\W\d]+")
_THOUSANDS = re.compile(r"\d{1,3}[.,]\d{3}")


@dataclass(eq=False)
class Column:
    number: int  # From 1.
    heading: str
    cells: list[str]
    role: Role

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __str__(self) -> str:
        return f"column {self.number}" + (f" ({self.heading!r:.60})" if self.heading else "")


def is_value(cell: str, reader: OutcomeReader) -> bool:
    """Whether the cell is meant as a roll or a count, even if it is not a possible one."""
    return (
        reader.is_outcome(cell) or number_in(cell) is not None or bool(_NUMBER_WORD.fullmatch(cell))
    )


def escaped(text: str) -> str:
    """With an apostrophe in front, unless it is sure to stay plain text when it is opened."""
    is_plain = text[:1].isalpha() and not re.search(r"\d", text) and text.lower() not in _NO_ROLL
    return text if not text or (is_plain and not labels_a_total(text)) else f"'{text}"


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and escaped(cell[1:]) == cell else cell


class RollTable:
    """`values` are the columns that may hold rolls or counts. Rows of totals are left out."""

    def __init__(self, reader: OutcomeReader, headings: Sequence[str], rows: Sequence[Row]) -> None:
        self.reader, self._given = reader, (headings, rows)
        self._is_value = cache(lambda cell: is_value(cell, reader))
        is_total, clean = cache(labels_a_total), cache(self._cleaned)
        kept = [
            (label, cells)
            for label, cells in rows
            if cells != headings and not is_total(self._first_text(cells))
        ]
        self.rows = [label for label, _ in kept]
        self.columns = []
        for at in range(max([len(headings), *(len(cells) for _, cells in kept)])):
            heading = headings[at] if at < len(headings) else ""
            cells = [clean(cells[at]) if at < len(cells) else "" for _, cells in kept]
            self.columns.append(Column(at + 1, heading, cells, role_of(heading, reader.name)))
        self._treat_numbered_pupils_as_names()
        self.values = [*filter(self._holds_values, self.columns)]
        self.names = self._name_columns()
        parts = zip(self.rows, *(column.cells for column in self.names), strict=True)
        self.pupils = [" ".join(filter(None, name)) for _, *name in parts]

    def with_first_row_as_headings(self) -> "RollTable":
        old, ((_, first), *rows) = self._given
        headings = [cell or "".join(old[at : at + 1]) for at, cell in enumerate(first)]
        return RollTable(self.reader, headings, rows)

    @property
    def first_row(self) -> list[str]:
        """As it was given, even if it looks like a row of totals."""
        _, rows = self._given
        return rows[0][1] if rows else []

    def column(self, key: object) -> Column:
        """The column with that heading, or that number from 1."""
        for column in self.columns:
            if key == column.number or str(key).strip().casefold() == column.heading.casefold():
                return column
        known = ", ".join(map(str, self.columns[:20]))
        raise ValueError(f"There is no column {key!r}. There are: {known}.")

    def rolls(self, columns: Sequence[Column]) -> NamedRolls:
        """Each cell of these columns is one roll."""
        owners = self._owners(columns)
        return [
            (pupil or owners[column], self._outcome(cell, row, column))
            for row, pupil in enumerate(self.pupils)
            for column in columns
            if (cell := column.cells[row])
        ]

    def tally(self, outcomes: Column, counts: Sequence[Column]) -> NamedRolls:
        """Each row has an outcome, and how often it came up."""
        owners, rows = self._owners(counts), [*enumerate(self.pupils)]
        if rows and not self._is_value(outcomes.cells[-1]) and self.ends_with_sums(counts):
            rows.pop()  # A total with no label, or with one in a language that we do not know.
        return _tallied(
            (pupil or owners[column], self._outcome(outcomes.cells[row], row, outcomes), count)
            for row, pupil in rows
            for column in counts
            if (count := self._count(row, column))
        )

    def tally_across(self, columns: Sequence[Column]) -> NamedRolls:
        """Each heading is an outcome, and below it is how often it came up."""
        return _tallied(
            (pupil, self.reader.read(self.label(column), f"The heading of {column}"), count)
            for row, pupil in enumerate(self.pupils)
            for column in columns
            if (count := self._count(row, column))
        )

    def label(self, column: Column) -> str:
        """The outcome that a heading such as "2" or "2 hits" names, or "" if it names none."""
        heading = column.heading
        if self._is_value(heading) or re.search(r"\d ?(\+|or )|[<>≤≥]", heading):
            return heading  # Several outcomes in one column are refused when it is read.
        found = re.fullmatch(r"\D*?(-?\d+)\D*", heading)
        is_about_outcomes = role_of(heading, self.reader.name) in (Role.OUTCOME, Role.UNKNOWN)
        return found[1] if found and is_about_outcomes and not numbers_a_roll(heading) else ""

    def lists_outcomes(self, cells: Sequence[str]) -> bool:
        """Whether the cells run as a tally's labels do: each once, and all of them or in order."""
        if len(set(cells)) < len(cells) or len(cells) < 2:
            return False
        numbers = [number for cell in cells if (number := number_in(cell)) is not None]
        if len(numbers) < len(cells):
            return all(map(self.reader.is_outcome, cells))
        is_in_order = len({earlier < later for earlier, later in pairwise(numbers)}) == 1
        return (is_in_order and len(cells) >= MIN_ROWS) or self.lists_every_outcome(cells)

    def lists_every_outcome(self, cells: Sequence[str]) -> bool:
        return sum(map(self.reader.is_outcome, set(cells))) == len(self.reader.outcomes)

    def ends_with_sums(self, columns: Sequence[Column]) -> bool:
        """Whether the last row holds the sum of the rows above it, in each of these columns."""
        sums = [
            (sum((number_in(cell) or 0) * n for cell, n in Counter(above).items()), number_in(last))
            for *above, last in (column.cells for column in columns)
        ]
        return all(total == last for total, last in sums) and any(total for total, _ in sums)

    def _first_text(self, cells: list[str]) -> str:
        first = next((cell for cell in cells if cell and not self._is_value(cell)), "")
        return "" if first.startswith("'") else first

    def _cleaned(self, cell: str) -> str:
        is_blank = cell.lower() in _NO_ROLL and not self.reader.is_outcome(cell)
        return "" if is_blank else _unescaped(cell)

    def _treat_numbered_pupils_as_names(self) -> None:
        """ "Pupil 1" and "Pupil 2", or "Team A" and "Team B", head each one's rolls."""
        for role in (Role.PUPIL, Role.OTHER):
            columns = [c for c in self.columns if c.role is role and self._is_mostly_values(c)]
            starts = Counter(tuple(words_of(column.heading)[:1]) for column in columns)
            for column in columns:
                is_one_of_several = starts[tuple(words_of(column.heading)[:1])] > 1
                if is_one_of_several and re.search(r"(\d|\s\w)$", column.heading):
                    column.role = Role.UNKNOWN

    def _is_mostly_values(self, column: Column) -> bool:
        cells = Counter(column.filled)
        values = (n for c, n in cells.items() if self._is_value(c) or _NUMBER_AND_WORD.fullmatch(c))
        return bool(cells) and 2 * sum(values) >= cells.total()

    def _holds_values(self, column: Column) -> bool:
        if len(column.filled) == 1 and role_of(column.filled[0], self.reader.name) is Role.COUNT:
            return False  # It labels the row of a tally across the page.
        if column.role in (Role.OUTCOME, Role.COUNT) or self.reader.is_outcome(column.heading):
            return True
        if column.role in (Role.PUPIL, Role.OTHER):
            return False
        return self._is_mostly_values(column) or bool(column.heading and not column.filled)

    def _name_columns(self) -> list[Column]:
        """Those headed as names. Failing that, the first column of words, or pupils' numbers."""
        words = [
            column
            for column in self.columns
            if column not in self.values
            and (cells := column.filled)
            and any(cell[0].isalpha() for cell in cells)
            and (
                column.role is Role.PUPIL
                or role_of(cells[0], self.reader.name) not in (Role.OUTCOME, Role.COUNT)
            )
        ]
        numbers = [c for c in self.columns if c.filled and not numbers_a_roll(c.filled[0])]
        return (
            [column for column in words if column.role is Role.PUPIL]
            or [column for column in words if column.role is Role.UNKNOWN][:1]
            or [column for column in numbers if column.role is Role.PUPIL][:1]
        )

    def _owners(self, columns: Sequence[Column]) -> dict[Column, str]:
        """With no column of names, several columns are headed by their pupils."""
        are_pupils = len(columns) > 1 and not self.names
        return {c: c.heading if are_pupils and c.role is Role.UNKNOWN else "" for c in columns}

    def _outcome(self, cell: str, row: int, column: Column) -> Any:
        return self.reader.read(cell, "" if self.reader.is_outcome(cell) else self._at(row, column))

    def _count(self, row: int, column: Column) -> int:
        cell = column.cells[row]
        count = number_in(cell or "0")
        if count is None or count < 0 or count % 1 or _THOUSANDS.fullmatch(cell):
            raise ValueError(
                f"{self._at(row, column)} is {cell!r:.100}, which is not a count. "
                "Write a whole number, in digits alone."
            )
        return int(count)

    def _at(self, row: int, column: Column) -> str:
        return f"The cell in row {self.rows[row]}, {column}"


def size_of(rolls: NamedRolls) -> int:
    return rolls.total() if isinstance(rolls, Counter) else len(rolls)


def _tallied(counts: Iterable[tuple[str, Any, int]]) -> NamedRolls:
    tally: Counter[tuple[str, Any]] = Counter()
    for pupil, outcome, count in counts:
        tally[pupil, outcome] += count
    count_of(tally.total(), "rolls", 0, MAX_ROLLS)
    return tally
