"""What our JSON files share: a format, a version, and readers that name the place of any damage."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from bm_widget.core import checks
from bm_widget.core.errors import FileFormatError
from bm_widget.core.typed import at
from bm_widget.storage.encoding import decode
from bm_widget.storage.kinds import Kind, kind_of

Json = Any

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
    """Turn an error in the block into a FileFormatError that names the file."""
    try:
        yield
    except ValueError as error:
        raise FileFormatError(f"{source} cannot be opened, {error}") from None


def read_keys(data: Json, **readers: Callable[[Json], Any]) -> dict[str, Any]:
    """An object with exactly these keys, each read by its function."""
    given = checks.mapping(data, "this place")
    for key in given.keys() - readers.keys():
        raise ValueError(f"The key {key!r} does not belong here.")
    values = {}
    for key, reader in readers.items():
        if key not in given:
            raise ValueError(f"The key {key!r} is missing.")
        with at(key):
            values[key] = reader(given[key])
    return values


def require_keys(data: Json, keys: Iterable[str]) -> dict[str, Json]:
    """An object with exactly these keys, whose values the caller will check."""
    return read_keys(data, **dict.fromkeys(keys, unchecked))


def unchecked(value: Json) -> Json:
    return value


def each(reader: Callable[[Json], Any]) -> Callable[[Json], tuple[Any, ...]]:
    """A reader of a list, from a reader of one item."""

    def read_all(data: Json) -> tuple[Any, ...]:
        items = []
        for index, item in enumerate(checks.sequence(data, "this place")):
            with at(index):
                items.append(reader(item))
        return tuple(items)

    return read_all


def read_count(value: Json) -> int:
    return checks.whole_number(value, "a count")


def read_text(value: Json) -> str:
    return checks.text(value, "this place")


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
        raise FileFormatError(f"{source} {verdict}, at {place}: {error.msg}.") from None
    except UnicodeError as error:
        raise FileFormatError(f"{source} is not {what} that can be read: it {error}") from None
    except (RecursionError, ValueError) as error:
        raise FileFormatError(f"{source} is not {what}: {error}.") from None
