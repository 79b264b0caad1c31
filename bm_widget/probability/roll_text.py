"""Reading rolls from typed or pasted text: a plain list, a numbered list or a table."""

import re
from itertools import pairwise

from bm_widget.probability.arguments import MAX_ROLLS, count_of
from bm_widget.probability.headings import Role, role_of
from bm_widget.probability.outcome_reader import OutcomeReader
from bm_widget.probability.roll_table import NamedRolls, RollTable
from bm_widget.probability.table_layout import (
    ACROSS,
    COUNTS_FIRST,
    NUMBERED,
    TALLY,
    AmbiguousRollsError,
    read_table,
)

_LIST_NUMBER = re.compile(r"(?<![^\s,;])\(?(\d{1,9})(?:\)|\.(?!\S))")
_DECIMAL_COMMA = re.compile(r"(?<![^\s;\"])\d+,\d+(?![^\s;\"])")
_HOW_TO_CHOOSE = {
    TALLY: 'head it "outcome count"',
    COUNTS_FIRST: 'head it "count outcome"',
    ACROSS: 'head it "outcome count", in two columns',
    NUMBERED: 'head it "roll outcome"',
}


class RollTextReader:
    """Reads text for one distribution."""

    def __init__(self, reader: OutcomeReader) -> None:
        self._reader, self._is_outcome = reader, reader.is_outcome
        spaced = any(" " in str(outcome) for outcome in reader.outcomes)
        self._separators = r",;\t\r\n" if spaced else r",;\s"

    def read(self, text: str) -> NamedRolls:
        if self._names_one_outcome(text):
            return [("", self._reader.read(text, "The roll"))]
        text = self._without_decimal_commas(text.removeprefix("\ufeff"))
        lines = {at: line for at, line in enumerate(text.splitlines(), 1) if self._split(line)}
        has_heading = len(lines) > 1 and self._is_heading(lines[min(lines)])
        heading = lines.pop(min(lines)) if has_heading else ""
        body = "\n".join(lines.values())
        if (unnumbered := self._without_list_numbers(body)) != body:
            return self._plain(unnumbered)

        rows = [(at, self._cells(line)) for at, line in lines.items()]
        headings = self._headings(heading, max((len(cells) for _, cells in rows), default=0))
        if headings or sum(len(cells) > 1 for _, cells in rows) > 1:
            rolls = self._table(RollTable(self._reader, headings, rows), heading)
        else:
            rolls = self._plain(body)
        # Words that head no column may be rolls with a typing mistake, so they are not dropped.
        if heading and not headings and isinstance(rolls, list) and not self._is_title(heading):
            return self._plain(text)
        return rolls

    def _plain(self, text: str) -> NamedRolls:
        rolls = self._split(text)
        count_of(len(rolls), "rolls", 0, MAX_ROLLS)
        return [("", self._reader.read(roll, f"Roll {at:,}")) for at, roll in enumerate(rolls, 1)]

    def _table(self, table: RollTable, heading: str) -> NamedRolls:
        for first in table.columns[:1]:
            if first.role is Role.ROLL and not all(map(str.isdecimal, first.filled)):
                raise ValueError(f"Under {first.heading!r}, each line begins with its number.")
        try:
            return read_table(table)
        except AmbiguousRollsError as error:
            message = error.with_advice(
                lambda reading: _HOW_TO_CHOOSE.get(reading.name, "put the rolls all on one line")
            )
            removal = f" Remove the line {heading.strip()!r} first." if heading else ""
            raise ValueError(message + removal) from None

    def _names_one_outcome(self, text: str) -> bool:
        """An outcome such as the pair (1, 2) has a separator in it."""
        return text in map(str, self._reader.outcomes)

    def _split(self, text: str, also: str = "") -> list[str]:
        parts = (
            part.strip().strip("\"'") for part in re.split(f"[{self._separators}{also}]", text)
        )
        return [part for part in parts if part]

    def _cells(self, line: str) -> list[str]:
        if "\t" in line:  # From a spreadsheet, where a cell may be empty or hold spaces.
            return [cell.strip() for cell in line.split("\t")]
        cells = self._split(line, also=":=") or [line]
        return ["", *cells] if len(cells) == 1 and line[0] in ",;" else cells

    def _is_heading(self, line: str) -> bool:
        cells = self._cells(line)
        has_numbers = any(cell[:1].isdigit() or cell[1:2].isdigit() for cell in cells)
        return not has_numbers and not any(map(self._is_outcome, cells))

    def _headings(self, line: str, width: int) -> list[str]:
        """One for each column, or none. The last of "roll outcome" heads all further columns."""
        cells = re.split(r"[,;\t]", line) if re.search(r"[,;\t]", line) else line.split()
        cells = [cell.strip(" \"'") for cell in cells]
        if len(cells) == 2 and role_of(cells[1], self._reader.name) is Role.OUTCOME:
            cells += cells[1:] * (width - 2)
        return cells if len(cells) >= width > 1 else []

    def _is_title(self, line: str) -> bool:
        roles = {
            role_of(word, self._reader.name)
            for word in line.lower().replace("rolls", "roll").split()
        }
        return roles <= {Role.OUTCOME, Role.ROLL}

    def _without_decimal_commas(self, text: str) -> str:
        """In many countries, spreadsheets write 1.0 as 1,0."""
        numbers = _DECIMAL_COMMA.findall(text)
        if not numbers or len(numbers) != text.count(","):
            return text
        if not all(self._is_outcome(number.replace(",", ".")) for number in set(numbers)):
            return text
        pointed = text.replace(",", ".")
        if not all(map(self._is_outcome, self._split(" , ".join(numbers)))):
            return pointed
        if len(numbers) == 1:
            return text
        whole, part = numbers[0].split(",")
        raise ValueError(
            f"This could be {len(self._split(pointed))} numbers with decimal commas, or "
            f"{len(self._split(text))} numbers with commas between them. If {numbers[0]} is one "
            f"number, write {whole}.{part}. If it is two, write {whole} {part}."
        )

    def _without_list_numbers(self, text: str) -> str:
        """Drops the "1." or "1)" before each item. NumPy's "1. 0. 2." has no items, so it stays."""
        items = _LIST_NUMBER.sub(",", text)
        if not _LIST_NUMBER.match(text.lstrip()) or not self._split(items):
            return text
        _require_order(_LIST_NUMBER.findall(text))
        return items


def _require_order(numbers: list[str]) -> None:
    for earlier, later in pairwise(map(int, numbers)):
        if later <= earlier:
            raise ValueError(
                f"This looks like a numbered list, but {later} comes after {earlier}. "
                "Number the rolls in order, or give them without numbers or full stops."
            )
