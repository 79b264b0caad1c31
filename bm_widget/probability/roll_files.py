"""A class's rolls as CSV: reading a spreadsheet's file or a DataFrame, and writing a file."""

import csv
import io
import os
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Any

from bm_widget.core import checks
from bm_widget.core.errors import FileFormatError
from bm_widget.probability.headings import Role, role_of
from bm_widget.probability.outcome_reader import OutcomeReader
from bm_widget.probability.roll_table import NamedRolls, RollTable, Row, escaped, is_value
from bm_widget.probability.table_layout import LAYOUTS, AmbiguousRollsError, read_table
from bm_widget.storage.encoding import decode
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike, write_file

MAX_BYTES = 2_000_000
MAX_CELLS = MAX_BYTES  # A file of one long row and many short ones would have far more.
MAX_TITLE_ROWS = 20

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx, .ods, .numbers and .xls begin.
_LINE_OF_CELLS = re.compile(r"^.*[,;\t].*", re.MULTILINE)


def read_source(reader: OutcomeReader, source: Any, layout: str | None, columns: Any) -> NamedRolls:
    """The rolls in the file at a path, or in a DataFrame."""
    if hasattr(source, "columns") and hasattr(source, "itertuples"):
        return _rolls_in(reader, _frame_rows(source, layout), layout, columns)
    if not isinstance(source, str | os.PathLike) or "\n" in str(source):
        raise TypeError(
            "read_csv() takes the path of a file, or a DataFrame. "
            "For a list of rolls, one column or pasted text, use observe()."
        )
    path = Path(source).expanduser()
    return read_content(reader, content_of(path), path.name, layout, columns)


def content_of(path: Path) -> bytes:
    """Enough of the file to tell whether it is past the limit."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read_content(
    reader: OutcomeReader, content: bytes, name: str, layout: str | None, columns: Any
) -> NamedRolls:
    """The rolls in a file's bytes. Errors begin with its `name`."""
    if len(content) > MAX_BYTES:
        raise FileFormatError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB for rolls.")
    if content.startswith(_WORKBOOK):
        raise FileFormatError(
            f"{name} is a spreadsheet's workbook, such as .xlsx, and not a CSV file. "
            "Open it, and save or download it as CSV."
        )
    try:
        return _rolls_in(reader, _file_rows(decode(content)), layout, columns)
    except UnicodeError as error:
        raise FileFormatError(f"{name} {error}") from None
    except AmbiguousRollsError as error:
        raise AmbiguousRollsError(f"{name} is not clear. {error.doubt}", error.readings) from None
    except (ValueError, csv.Error) as error:
        raise FileFormatError(f"{name} cannot be read. {error}") from None


def write_rolls(path: PathLike, rolls: NamedRolls) -> None:
    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel garbles every accent.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    if isinstance(rolls, Counter):
        writer.writerow(["pupil", "outcome", "count"])
        writer.writerows([escaped(pupil), _cell(roll), n] for (pupil, roll), n in rolls.items())
    else:
        writer.writerow(["pupil", "outcome"])
        writer.writerows([escaped(pupil), _cell(roll)] for pupil, roll in rolls)
    if len(text.getvalue().encode()) > MAX_BYTES:
        raise ValueError(
            f"These rolls would make a file over {MAX_BYTES // 10**6} MB, which could not be read "
            "back. Save only their counts, with distribution.observe(sample.counts).to_csv(path)."
        )
    write_file(path, text.getvalue(), Kind.ROLLS)


def _cell(outcome: Any) -> Any:
    """A spreadsheet would take the fraction 1/3 for a date, so it is written as text."""
    if isinstance(outcome, Fraction) and Fraction(str(float(outcome))) == outcome:
        return int(outcome) if outcome.denominator == 1 else float(outcome)
    return outcome if type(outcome) in (int, float) else escaped(str(outcome))


def _file_rows(text: str) -> list[Row]:
    text = io.StringIO(text, newline=None).read()
    # The Sniffer gives up on lines of unequal length, so it sees one, far from titles and notes.
    # A file of one column has no such line.
    lines = _LINE_OF_CELLS.findall(text) or [","]
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", ","]  # Beside the others, a comma is a decimal comma.
    separator = sniffer.sniff(lines[len(lines) // 2][:200], ",;\t").delimiter
    rows: list[Row] = []
    # Unless it is strict, a quotation mark that is never closed swallows the rows after it.
    table = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows.extend(enumerate(table, 1))
    except csv.Error as error:
        raise ValueError(
            f"In row {len(rows) + 1}, a quotation mark is not closed, or is out of place ({error})."
        ) from None
    return rows


def _frame_rows(frame: Any, layout: str | None) -> list[Row]:
    """Its headings are a row like any other, since pandas may have taken a title for them."""
    _require_size(*frame.shape)
    labels, has_headings = frame.index, _has_headings(frame, layout)
    if any(labels.names) or labels.dtype.kind != "i":
        frame = frame.reset_index(allow_duplicates=True)
    body = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    rows: list[Row] = [(label, [*map(str, row)]) for label, row in zip(labels, body, strict=True)]
    headings = [re.sub(r"^(Unnamed: \d+|index)$", "", str(heading)) for heading in frame.columns]
    return [("of headings", headings), *rows] if has_headings else rows


def _has_headings(frame: Any, layout: str | None) -> bool:
    """pandas numbers the columns from 0 if they have no headings, but outcomes may run so too."""
    columns = frame.columns
    if columns.name or [*columns] != [*range(len(columns))]:
        return True
    if layout or len(columns) == 1 or any(kind.kind not in "iuf" for kind in frame.dtypes):
        return layout == "tally across"
    raise ValueError(
        f"The DataFrame's columns are numbered 0 to {len(columns) - 1}. If those are outcomes, "
        'with their counts below, pass layout="tally across". Otherwise pass layout="rolls" or '
        'layout="tally".'
    )


def _require_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(f"The limit is {MAX_CELLS:,} cells, and this has {rows * columns:,}.")


def _rolls_in(
    reader: OutcomeReader, rows: list[Row], layout: str | None, columns: Any
) -> NamedRolls:
    layout = None if layout is None else checks.one_of(layout, LAYOUTS, "layout")
    _require_size(len(rows), max((len(cells) for _, cells in rows), default=0))
    rows = [(label, [" ".join(cell.split()) for cell in cells]) for label, cells in rows]
    rows = [(label, cells) for label, cells in rows if not _is_note(cells)]
    start = _heading_row(reader, [cells for _, cells in rows[:MAX_TITLE_ROWS]])
    headings, body = ([], rows) if start is None else (rows[start][1], rows[start + 1 :])
    table = RollTable(reader, headings, [(label, cells) for label, cells in body if any(cells)])
    rolls = read_table(table, layout, () if columns is None else checks.one_or_more(columns))
    if not rolls:
        raise ValueError("There are no rolls in it.")
    return rolls


def _is_note(cells: list[str]) -> bool:
    """A comment, Excel's "sep=," line, or the fence around a block in Markdown."""
    return "".join(cells).startswith(("# ", "sep=", "```")) and not any(cells[1:])


def _heading_row(reader: OutcomeReader, rows: list[list[str]]) -> int | None:
    """The index of the row of headings, which may have titles above it."""
    widths = [sum(map(bool, row)) for row in rows]
    known = [sum(role_of(cell, reader.name) is not Role.UNKNOWN for cell in row) for row in rows]
    has_values = [any(is_value(cell, reader) for cell in row) for row in rows]
    first_values = [*has_values, True].index(True)
    # Notes such as "Dice, 3" are told from rolls by the empty row between them and the headings.
    for at in range(first_values + 1, len(rows)):
        if known[at] > 1 >= max(known[:at]) and not has_values[at] and not widths[at - 1]:
            return at
    # Of rows that look alike, the first is taken, since a later one may hold misspelt rolls.
    above = [at for at in range(first_values) if widths[at]]
    return max(above, key=lambda at: (widths[at], known[at], known[at] and at), default=None)
