"""Taking the answers and the teacher's notes out of a notebook. docs/hosts.md gives the rules."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

_LEFT_OUT_TAGS = {"answer", "answers", "solution", "teacher"}
_OUTPUT_TAG = "answer-output"
_LEFT_OUT_HEADING = re.compile(
    r"[\W\d_]*"  # Its number, and any emphasis.
    r"((the |model |worked )?(answer|solution)(s\b.*| key\b.*| to\b.*|[\W\d_]*)"
    r"|(notes? )?for (the )?teachers?\b.*"
    r"|teacher\W?s?\W? notes?\b.*)",
    re.IGNORECASE,
)
# A block of code is matched too, so that a comment in it is not taken for a heading.
_HEADING = re.compile(
    r"^ {0,3}(?:(?P<fence>```|~~~)(?s:.*?)^ {0,3}(?P=fence)"
    r"|(?P<hashes>#{1,6})[ \t]+(?P<text>.*)"
    r"|(?P<underlined>\S.*)\n(?P<line>=+|-+)[ \t]*$)",
    re.MULTILINE,
)


def without_answers(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The cells that pupils get. They are changed in place."""
    section = 0  # The level of the heading whose section is being left out.
    hides_output = False
    for cell in cells:
        if "drawn_from" in cell.metadata and hides_output:  # A picture of the last cell's output.
            continue
        if cell.cell_type == "markdown":
            written = cell.source
            cell.source, section = _outside_sections(written, section)
            is_left_out = bool(written.strip()) and not cell.source.strip()
            for name in [*cell.get("attachments", ())]:
                if cell.source != written and f"attachment:{name}" not in cell.source:
                    del cell.attachments[name]
        else:
            is_left_out = bool(section)
        tags = {tag.lower() for tag in cell.metadata.get("tags", ())}
        is_left_out |= bool(tags & _LEFT_OUT_TAGS)
        hides_output = is_left_out or _OUTPUT_TAG in tags
        if hides_output and cell.cell_type == "code":
            cell.outputs = []
        if not is_left_out:
            yield cell


def _outside_sections(text: str, section: int) -> tuple[str, int]:
    """What is kept of a cell that starts in that section, and the section that it ends in."""
    kept, start = "", 0
    for position, level, heading in headings(text):
        if not section or level <= section:
            kept += "" if section else text[start:position]
            start, section = position, level if _LEFT_OUT_HEADING.fullmatch(heading) else 0
    return kept + ("" if section else text[start:]), section


def headings(text: str) -> Iterator[tuple[int, int, str]]:
    """The position, level and words of each heading in some Markdown."""
    for found in _HEADING.finditer(text):
        if found["hashes"]:
            yield found.start(), len(found["hashes"]), found["text"].strip()
        elif found["line"]:
            yield found.start(), 1 if "=" in found["line"] else 2, found["underlined"].strip()
