"""Reading rolls from typed or pasted text, which may be a tally or a numbered list.

Text that can be read in two ways is refused, with both readings and how to choose.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from bm_widget.core.words import counted, listing

Row = Sequence[str]
# An outcome's text and its count. Unlike a dict, a list of these can name an outcome twice.
Counts = list[tuple[str, int]]

MIN_ROWS = 3  # Fewer than this can look like a table by chance.
COUNT_WORDS = {"count", "counts", "frequency", "freq", "tally", "times"}
NUMBER_WORDS = {"number", "no", "roll", "throw", "trial"}
OUTCOME_WORDS = {"outcome", "outcomes", "hits", "result", "results", "score", "value", "face"}
_LIST_NUMBER = re.compile(r"(?<![^\s,;])\(?(\d{1,9})(?:\)|\.(?!\S))")
_DECIMAL_COMMA = re.compile(r"(?<![^\s;\"])\d+,\d+(?![^\s;\"])")


class Reading(NamedTuple):
    """One way to read a text. Only a `likely` one is accepted without asking the user."""

    name: str
    how_to_choose: str
    rolls: list[str]
    counts: Counts
    likely: bool

    def __str__(self) -> str:
        size = len(self.rolls) + sum(count for _, count in self.counts)
        return f"{self.name} of {counted(size, 'roll')}"


class RollTextReader:
    """Reads text for one distribution. `is_outcome` says whether a word names an outcome of it."""

    def __init__(self, outcomes: Sequence[Any], is_outcome: Callable[[str], bool]) -> None:
        self._outcome_count = len(outcomes)
        self._is_outcome = is_outcome
        spaced = any(" " in str(outcome) for outcome in outcomes)
        self._separators = r",;\t\r\n" if spaced else r",;\s"

    def read(self, text: str) -> Reading:
        text = self._without_decimal_commas(text.removeprefix("\ufeff"))
        lines = [line for line in text.splitlines() if self._split(line)]
        heading = lines.pop(0) if len(lines) > 1 and self._is_heading(lines[0]) else ""
        body = "\n".join(lines)
        if (unnumbered := self._without_list_numbers(body)) != body:
            return _plain(self._split(unnumbered))

        rows = [*map(self._row, lines)]
        if named := _named_by(heading, rows):
            return named
        # Words that name no column may be rolls with a typing mistake, so they are not dropped.
        ignored = not heading or _words(heading) <= OUTCOME_WORDS | {"roll", "rolls"}
        plain = _plain(self._split(body), likely=ignored)
        fitting = [reading for reading in (*self._tables(rows), plain) if self._fits(reading)]
        if len(fitting) == 1 and fitting[0].likely:
            return fitting[0]
        if fitting in ([], [plain]):
            return plain if ignored else _plain(self._split(text))
        raise ValueError(_choices(fitting, heading))

    def _split(self, text: str, also: str = "") -> list[str]:
        parts = (
            part.strip().strip("\"'") for part in re.split(f"[{self._separators}{also}]", text)
        )
        return [part for part in parts if part]

    def _row(self, line: str) -> list[str]:
        cells = self._split(line, also=":=") or [line]
        return ["", *cells] if len(cells) == 1 and line[0] in ",;\t" else cells

    def _is_heading(self, line: str) -> bool:
        return not re.search(r"\d", line) and not any(map(self._is_outcome, self._split(line)))

    def _fits(self, reading: Reading) -> bool:
        named = {*reading.rolls, *(outcome for outcome, count in reading.counts if count)}
        return bool(named) and all(map(self._is_outcome, named))

    def _without_decimal_commas(self, text: str) -> str:
        """In many countries, spreadsheets write 1.0 as 1,0."""
        numbers = _DECIMAL_COMMA.findall(text)
        if not numbers or len(numbers) != text.count(","):
            return text
        if not all(self._is_outcome(number.replace(",", ".")) for number in set(numbers)):
            return text
        pointed = text.replace(",", ".")
        if not self._fits(_plain(self._split(" , ".join(numbers)))):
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

    def _tables(self, rows: list[list[str]]) -> Iterator[Reading]:
        """Each way in which the rows could be a table, whether or not its rolls can happen."""
        if sum(len(row) > 1 for row in rows) < 2:
            return
        body = _without_total(rows)
        firsts = [row[0] for row in body]
        with suppress(ValueError):
            if len(set(firsts)) == len(firsts):
                yield _tally(body, likely=self._lists_outcomes(firsts))
        with suppress(ValueError):
            if self._lists_outcomes([row[-1] for row in body]) and len(body) >= MIN_ROWS:
                yield _tally([row[::-1] for row in body], likely=False, counts_first=True)
        with suppress(ValueError):
            if len(rows) == 2 and len(rows[0]) >= MIN_ROWS and self._lists_outcomes(rows[0]):
                across = _tally([*zip(*rows, strict=True)], likely=True)
                yield across._replace(how_to_choose=f"{across.how_to_choose}, in two columns")
        with suppress(ValueError):
            numbers = [int(row[0]) for row in rows]
            counts_up = all(later == earlier + 1 for earlier, later in pairwise(numbers))
            if counts_up and (len(rows) >= MIN_ROWS or max(map(len, rows)) == 2):
                yield _numbered(rows, likely=numbers[0] == 1 and len(rows) >= MIN_ROWS)

    def _lists_outcomes(self, cells: Row) -> bool:
        """Whether the cells run as a tally's labels do: each once, and all of them or in order."""
        if len(set(cells)) < len(cells):
            return False
        try:
            numbers = [*map(float, cells)]
        except ValueError:
            return all(map(self._is_outcome, cells))
        in_order = sorted(numbers) in (numbers, numbers[::-1]) and len(cells) >= MIN_ROWS
        return in_order or sum(map(self._is_outcome, cells)) == self._outcome_count


def _plain(rolls: list[str], likely: bool = True) -> Reading:
    return Reading("a plain list", "put them all on one line", rolls, [], likely)


def _numbered(rows: Sequence[Row], likely: bool) -> Reading:
    numbers = [row[0] for row in rows if row[0]]
    if not all(map(str.isdecimal, numbers)):
        raise ValueError("Each line of a numbered list begins with its number. Here some do not.")
    _require_order(numbers)
    rolls = [roll for row in rows for roll in row[1:]]
    return Reading("a numbered list", 'head it "number outcome"', rolls, [], likely)


def _require_order(numbers: list[str]) -> None:
    for earlier, later in pairwise(map(int, numbers)):
        if later <= earlier:
            raise ValueError(
                f"This looks like a numbered list, but {later} comes after {earlier}. "
                "Number the rolls in order, or give them without numbers or full stops."
            )


def _tally(rows: Sequence[Row], likely: bool, counts_first: bool = False) -> Reading:
    name, heading = (
        ("a counts-first tally", "count outcome") if counts_first else ("a tally", "outcome count")
    )
    return Reading(name, f'head it "{heading}"', [], [*map(_outcome_and_count, rows)], likely)


def _outcome_and_count(row: Row) -> tuple[str, int]:
    """An outcome that never came up may have no count."""
    outcome, count, *others = (*row, "0") if len(row) == 1 else row
    if others or not re.fullmatch(r"\d{1,18}(\.0*)?", count):
        raise ValueError(
            f"Each line of a tally is an outcome and a whole number, and {' '.join(row)!r} is not."
        )
    return outcome, int(Fraction(count))


def _without_total(rows: list[list[str]]) -> list[list[str]]:
    return rows[:-1] if _words(" ".join(rows[-1])) & {"total", "sum"} else rows


def _named_by(heading: str, rows: list[list[str]]) -> Reading | None:
    """The reading that a heading of two columns asks for."""
    columns = re.split(r"[,;\t]", heading) if re.search(r"[,;\t]", heading) else heading.split()
    names = [words for words in map(_words, columns) if words]
    if len(names) != 2:
        return None
    for (first, second), order in ((names, 1), (names[::-1], -1)):
        if second & COUNT_WORDS:
            return _tally([row[::order] for row in _without_total(rows)], likely=True)
        if first <= NUMBER_WORDS and second & OUTCOME_WORDS and any(len(row) > 1 for row in rows):
            return _numbered([row[::order] for row in rows], likely=True)
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.lower()))


def _choices(readings: list[Reading], heading: str) -> str:
    names = (
        [*map(str, readings)]
        if len(readings) > 1
        else [str(readings[0]), "a list with a typing mistake"]
    )
    advice = [f"For {reading.name}, {reading.how_to_choose}." for reading in readings]
    if heading:
        advice.insert(0, f"Remove the line {heading.strip()!r}.")
    return " ".join([f"This could be {listing(names, 'or')}.", *advice])
