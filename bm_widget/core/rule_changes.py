"""Applying house rules to a set of rules. Each fault is noted, and the rest is still read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

from bm_widget.core import checks
from bm_widget.core.cards import read_card
from bm_widget.core.chance import FACES, OGRE_CARDS, TILES, Die
from bm_widget.core.errors import RulesError
from bm_widget.core.faults import Faults
from bm_widget.core.side_names import read_side_name
from bm_widget.core.terrain_rules import MAX_KINDS, changed_terrain
from bm_widget.core.units import CLASSES, DEFAULT_STATS, MAX_STAT, SIDES, UnitKind, make_kind
from bm_widget.core.words import find_name, fold, listing, suggest

PARTS = ("sides", "units", "terrain", "deck", "cannon_tiles", "ogre_cards", "die")
Parts = Mapping[str, Mapping[str, Any]]

_MAX_ENTRIES = {"units": 200, "terrain": MAX_KINDS, "deck": 500}
_COUNTED = {
    "cannon_tiles": (TILES, "tile"),
    "ogre_cards": (OGRE_CARDS, "Ogre card"),
    "die": (FACES, "face"),
}
_MINIMUMS = {
    "combat": 1,
    "range": 1,
    "lives": 1,
    "points": 0,
    "in_box": 0,
    "move": 1,
    "defence": 0,
    "rerolls": 0,
}
_REQUIRED = ("side", "combat")
_MAX_COMBAT_WITH_REROLLS = 20  # The ways in which more dice can fall take too long to count.


def changed_parts(earlier: Parts, changes: object) -> Parts:
    """The `earlier` parts with the `changes`, or else a RulesError that lists every fault."""
    faults = Faults()
    given: dict[str, Any] = {part: {} for part in PARTS}
    given |= faults.known_entries(changes, PARTS, "part of the rules", "")
    if isinstance(given["die"], Die):
        given["die"] = asdict(given["die"])
    # Refuse a huge input before reading it. Some of its entries may only change earlier ones.
    for part in _MAX_ENTRIES:
        if isinstance(given[part], Mapping):
            _check_size(part, len(given[part]) - len(earlier[part]))

    units, faulty_kinds = _units(earlier["units"], given["units"], faults)
    _check_size("units", len(units) + len(faulty_kinds))
    kinds = {name: make_kind(name, stats) for name, stats in units.items()}
    deck = _deck(earlier["deck"], given["deck"], kinds, faulty_kinds, faults)
    _check_size("deck", len(deck))
    parts: dict[str, Mapping[str, Any]] = {"units": units, "deck": deck}
    parts["sides"] = _sides(earlier["sides"], given["sides"], faults)
    parts["terrain"] = changed_terrain(earlier["terrain"], given["terrain"], faults)
    _check_size("terrain", len(parts["terrain"]))
    for part, (names, what) in _COUNTED.items():
        read_name = partial(checks.one_of, names=names, what=what)
        parts[part] = {**earlier[part], **_counts(part, given[part], read_name, faults)}
    with faults.at("die"):
        Die(**parts["die"])
    if faults:
        raise RulesError(faults)
    return parts


def _check_size(part: str, entries: int) -> None:
    if entries > _MAX_ENTRIES[part]:
        raise RulesError([f"{part}: There may be up to {_MAX_ENTRIES[part]} entries, and no more."])


def _sides(earlier: Mapping[str, str], given: object, faults: Faults) -> dict[str, str]:
    names = {side: earlier.get(side, side.title()) for side in SIDES}
    for side, name in faults.known_entries(given, SIDES, "side", "sides").items():
        with faults.at(f"sides, {side}"):
            names[side] = read_side_name(name)
    one, other = names.values()
    if find_name(one, [other]):
        faults.append(f"sides: Both are called {one!r}. Give each a name of its own.")
    return names


def _units(
    earlier: Mapping[str, Any], given: object, faults: Faults
) -> tuple[dict[str, dict[str, Any]], list[str]]:
    """The stats of each kind, and the names of any new kinds that could not be read."""
    units = {name: dict(stats) for name, stats in earlier.items()}
    seen: list[str] = []
    for spelling, changes in faults.entries(given, "units"):
        with faults.at(place := f"units, {spelling!s:.60}"):
            name = find_name(checks.text(spelling, "a kind of unit"), units) or _new_name(spelling)
            if name in seen:
                raise ValueError("It is given twice.")
            seen.append(name)
            checks.mapping(changes, "its stats")
            named = faults.known_entries(changes, [*_REQUIRED, *DEFAULT_STATS], "stat", place)
            stats = {**DEFAULT_STATS, **units.get(name, {})}
            for key, value in named.items():
                with faults.at(place):
                    stats[key] = _read_stat(key, value, name)
            if missing := [key for key in _REQUIRED if key not in stats and key not in named]:
                raise ValueError(_missing_stats_message(name, missing, earlier))
            if all(key in stats for key in _REQUIRED):
                units[name] = {key: stats[key] for key in (*_REQUIRED, *DEFAULT_STATS)}
                if stats["rerolls"]:
                    what = f"the combat of {name}, with rerolls"
                    checks.whole_number(stats["combat"], what, 1, _MAX_COMBAT_WITH_REROLLS)
    faulty_kinds = [name for name in seen if name not in units]
    for name, stats in units.items():
        if stats["acts_with"] and not find_name(stats["acts_with"], faulty_kinds):
            with faults.at(f"units, {name}"):
                leader = checks.one_of(stats["acts_with"], units, "kind of unit")
                if units[leader]["side"] != stats["side"]:
                    raise ValueError(f"The {name} cannot act with a kind of the other side.")
                stats["acts_with"] = leader
    return units, faulty_kinds


def _read_stat(key: str, value: object, kind: str) -> object:
    if key == "side":
        return checks.one_of(value, SIDES, "side")
    if key == "class":
        return checks.one_of(value, CLASSES, "class of unit")
    if key in ("singular", "flying"):
        return checks.flag(value, f"whether {kind} is {key}")
    if key == "defence" and value is None:
        return None
    if key in _MINIMUMS:
        return checks.whole_number(value, f"the {key} of {kind}", _MINIMUMS[key], MAX_STAT)
    return checks.text(value, f"the {key} of {kind}")


def _missing_stats_message(name: str, missing: list[str], known: Collection[str]) -> str:
    if known and "side" in missing:  # More likely a misspelling than a new kind.
        return (
            f"There is no kind of unit {name!r:.60}. {suggest(name, known)} "
            "A new kind needs its 'side' and 'combat'."
        )
    return f"The new kind {name!r} needs its {listing(map(repr, missing))}."


def _new_name(spelling: str) -> str:
    name = " ".join(spelling.lower().replace("_", " ").split())
    if (
        not fold(name)
        or "+" in name
        or ":" in name
        or fold(name) in ("imperial army", "chaos army")
    ):
        raise ValueError(f"{spelling!r} cannot name a kind, since a card could not show it.")
    return name


def _deck(
    earlier: Mapping[str, int],
    given: object,
    kinds: Mapping[str, UnitKind],
    faulty_kinds: list[str],
    faults: Faults,
) -> dict[str, int]:
    """A card that names one of the `faulty_kinds` is skipped, since that fault is already noted."""
    changes = {
        text: copies
        for text, copies in faults.entries(given, "deck")
        if not any(find_name(name, faulty_kinds) for name in str(text).partition(":")[0].split("+"))
    }
    # A card that is taken out is not read, since its kinds may have changed sides.
    taken_out = [text for text in earlier if type(changes.get(text)) is int and not changes[text]]
    kept = {text: copies for text, copies in earlier.items() if text not in taken_out}
    spellings: dict[object, str] = {}  # "orcs + goblins" is the deck's "goblins + orcs".

    def card_text(text: object) -> str:
        card = read_card(text, kinds)
        if card.text in taken_out:
            raise ValueError("It is given twice.")
        return spellings.setdefault(card.identity, card.text)

    for text in kept:
        with faults.at("deck"):
            card_text(text)
    others = {text: copies for text, copies in changes.items() if text not in taken_out}
    deck = kept | _counts("deck", others, card_text, faults)
    return {text: copies for text, copies in deck.items() if copies}


def _counts(
    part: str, given: object, read_name: Callable[[Any], str], faults: Faults
) -> dict[str, int]:
    counts: dict[str, int] = {}
    for spelling, number in faults.entries(given, part):
        with faults.at(f"{part}, {spelling!s:.60}"):
            if (name := read_name(spelling)) in counts:
                raise ValueError("It is given twice.")
            counts[name] = checks.whole_number(number, "", 0, MAX_STAT)
    return counts
