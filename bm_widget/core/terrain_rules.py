"""The `terrain` part of the rules: kinds of terrain that are given as data."""

from collections.abc import Callable, Mapping
from typing import Any

from bm_widget.core import checks
from bm_widget.core.colours import NAMED, read_colour
from bm_widget.core.faults import Faults
from bm_widget.core.hexes import HEX_NAME
from bm_widget.core.maps import SYMBOLS, read_letter
from bm_widget.core.terrain import PRINTED, TERRAIN, TerrainKind, chosen, split_sides
from bm_widget.core.units import CLASSES, MAX_STAT
from bm_widget.core.words import find_name, fold

MAX_KINDS = 30
MAX_DICE = 10
MAX_NAME, MAX_ABOUT = 40, 500

Entry = dict[str, Any]

DEFAULT_TERRAIN: Mapping[str, Any] = {
    "admits": CLASSES,
    "attack": 0,
    "defence": 0,
    "enemy_attack": 0,
    "stops": False,
    "blocks_sight": False,
    "laid_on": ("open", "road"),
    "in_box": 2,
    "colour": "",
    "icon": "",
    "letter": "",
    "about": "",
}
_SPARE_LETTERS = "ABCDEGHIJKLMNOPQSTUVWXYZ$+=?@!"
# None of these looks like grass, water or either army.
_SPARE_COLOURS = [NAMED[name] for name in ("purple", "teal", "orange", "brown", "pink", "grey")]


def _read_laid_on(value: object) -> tuple[str, ...]:
    if printed := chosen(value, PRINTED, "printed terrain"):
        return printed
    raise ValueError("With nothing to be laid on, it could never be used.")


def _read_short_text(value: object, longest: int) -> str:
    text = checks.text(value, "").strip()
    checks.whole_number(len(text), "the number of characters", 0, longest)
    return text


_READERS: Mapping[str, Callable[[Any], object]] = {
    "admits": lambda value: chosen(value, CLASSES, "class of unit"),
    **dict.fromkeys(
        ("attack", "defence", "enemy_attack"),
        lambda value: checks.whole_number(value, "", -MAX_DICE, MAX_DICE),
    ),
    **dict.fromkeys(("stops", "blocks_sight"), lambda value: checks.flag(value, "")),
    "laid_on": _read_laid_on,
    "in_box": lambda value: checks.whole_number(value, "", 0, MAX_STAT),
    "colour": lambda value: "" if value == "" else read_colour(value),
    "icon": lambda value: _read_short_text(value, MAX_NAME),
    "letter": lambda value: "" if value == "" else read_letter(value),
    "about": lambda value: _read_short_text(value, MAX_ABOUT),
}


def changed_terrain(
    earlier: Mapping[str, Entry], given: object, faults: Faults
) -> dict[str, Entry]:
    """The `earlier` entries with the `given` changes, each with every key."""
    entries, seen = {name: dict(entry) for name, entry in earlier.items()}, []
    for spelling, changes in faults.entries(given, "terrain"):
        with faults.at(place := f"terrain, {spelling!s:.60}"):
            name = find_name(checks.text(spelling, "its name"), entries) or _new_name(spelling)
            if name in seen:
                raise ValueError("It is given twice.")
            seen.append(name)
            checks.mapping(changes, "its effects")
            entry = entries.setdefault(name, dict(DEFAULT_TERRAIN))
            for key, value in faults.known_entries(changes, _READERS, "key", place).items():
                with faults.at(f"{place}, {key}"):
                    entry[key] = _READERS[key](value)
    # The unchanged entries come first, so that a letter used twice is blamed on a change.
    _check_letters({n: entries[n] for n in sorted(entries, key=seen.__contains__)}, faults)
    for name in seen:
        if name in entries:
            _fill_in(name, entries)
            # An `about` that was made is not kept, since it must follow later changes.
            versions = entries[name], earlier.get(name, DEFAULT_TERRAIN)
            if entries[name]["about"] in (TerrainKind(**each).effects() for each in versions):
                entries[name]["about"] = ""
    return entries


def _new_name(spelling: str) -> str:
    name = fold(spelling)
    if find_name(name, [*TERRAIN, "hedge"]):
        raise ValueError(f"The {name} is the boxed game's, and cannot change. Use a new name.")
    if not (0 < len(name) <= MAX_NAME and name.isprintable()) or "," in name:
        raise ValueError(f"A name has 1 to {MAX_NAME} printable characters, and no comma.")
    if split_sides(name)[1] or HEX_NAME.fullmatch(name.split()[-1]):
        raise ValueError(f"The action 'lay {name} c7' would be misread. Use another name.")
    return name


def _check_letters(entries: Mapping[str, Entry], faults: Faults) -> None:
    owners = {letter.casefold(): name for name, letter in SYMBOLS.items()}
    for name, entry in entries.items():
        letter = entry["letter"]
        if letter and (owner := owners.setdefault(letter.casefold(), name)) != name:
            faults.append(f"terrain, {name}, letter: {letter!r} already stands for the {owner}.")


def _fill_in(name: str, entries: Mapping[str, Entry]) -> None:
    """Make what was left out. A letter or colour is then kept, so that no later change moves it."""
    entry = entries[name]
    taken = [other["letter"].upper() for other in entries.values()]
    free = (c for c in name.upper() + _SPARE_LETTERS if c in _SPARE_LETTERS and c not in taken)
    entry["letter"] = entry["letter"] or next(free, "")
    colours = [other["colour"] for other in entries.values()]
    entry["colour"] = entry["colour"] or min(_SPARE_COLOURS, key=colours.count)
    entry["icon"] = entry["icon"] or name[:2].title()


def shown_entry(entry: Mapping[str, Any]) -> Entry:
    """As `rules.terrain` gives it."""
    return {**entry, "about": entry["about"] or TerrainKind(**entry).effects()}


def make_terrain(entry: Mapping[str, Any]) -> TerrainKind:
    """Its explanation always states its effects, after any `about` of the entry's own."""
    effects = TerrainKind(**entry).effects()
    return TerrainKind(**{**entry, "about": f"{entry['about']} {effects}".lstrip()})
