"""What our JSON files share: a format, a version, and errors that name the place of any damage."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from bm_widget.core.errors import FileFormatError
from bm_widget.storage.encoding import decode
from bm_widget.storage.kinds import Kind, kind_of

_WHAT = {
    Kind.GAME: "a saved game",
    Kind.CAMPAIGN: "a saved campaign",
    Kind.DRAFT: "an editor's draft",
    Kind.LAB: "a dice lab's tally",
}


def to_text(kind: Kind, version: int, parts: Mapping[str, Any]) -> str:
    """A line for each key, which keeps the file small and still easy to compare."""
    data = {"format": kind.format_name, "version": version, **parts}
    lines = (f'"{key}": {json.dumps(value)}' for key, value in data.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parse(content: str | bytes, source: str, kinds: Sequence[Kind], newest: int) -> dict[str, Any]:
    """The file's object, if it is of one of those kinds and its version is not too new."""
    what, data = _WHAT[kinds[0]], _json(content, source, kinds)
    formats = [kind.format_name for kind in kinds]
    if not isinstance(data, dict) or data.get("format") not in formats:
        found = kind_of(content) if isinstance(content, bytes) else None
        why = f"it holds {found.described}" if found else f'it has no "format": "{formats[0]}"'
        raise FileFormatError(f"{source} is not {what}: {why}.")
    version = data.get("version")
    if type(version) is int and version > newest:
        raise FileFormatError(
            f"{source} was saved by a newer bm-widget, in format {version}. "
            f"This one reads up to format {newest}: upgrade it to open the file."
        )
    return data


@contextmanager
def naming_damage(source: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise FileFormatError(f"{source} cannot be opened, {error}") from None


def _json(content: str | bytes, source: str, kinds: Sequence[Kind]) -> Any:
    what = _WHAT[kinds[0]]
    if not content.strip():
        raise FileFormatError(f"{source} is empty.")
    try:
        return json.loads(content if isinstance(content, str) else decode(content))
    except json.JSONDecodeError as error:
        ours = any(kind.format_name in error.doc[:200] for kind in kinds)
        is_json = ours and error.doc.lstrip().startswith("{")
        verdict = "is cut short or damaged" if is_json else f"is not {what}, since it is not JSON"
        place = f"line {error.lineno}, column {error.colno}"
        is_toml = source.lower().endswith(".toml")
        advice = " Try bm.Scenario.load or bm.Rules.load." if is_toml else ""
        raise FileFormatError(f"{source} {verdict}, at {place}: {error.msg}.{advice}") from None
    except UnicodeError as error:
        raise FileFormatError(f"{source} is not {what} that can be read: it {error}") from None
    except (RecursionError, ValueError) as error:
        raise FileFormatError(f"{source} is not {what}: {error}.") from None
