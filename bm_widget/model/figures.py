"""`Rules`: the figures of the game as replaceable data."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from types import MappingProxyType
from typing import Any

from bm_widget.model import checks
from bm_widget.model.cards import Card, read_card
from bm_widget.model.chance import FACES, OGRE_CARDS, TILES, Die, Pile
from bm_widget.model.packaged import read_packaged
from bm_widget.model.units import DEFAULT_FIGURES, MAX_FIGURE, UnitKind, make_kind, read_figures
from bm_widget.model.words import find_name, fold

PARTS = ("units", "deck", "cannon_tiles", "ogre_cards", "die")
MAX_KINDS, MAX_CARDS = 200, 500
Parts = Mapping[str, Mapping[str, Any]]


class Figures:
    """A checked set of figures, in the shapes that the engine reads."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.kinds = {name: make_kind(name, figures) for name, figures in parts["units"].items()}
        self.deck = _pile(parts["deck"])
        self.tiles = _pile(parts["cannon_tiles"])
        self.ogre_cards = _pile(parts["ogre_cards"])
        self.die = Die(**parts["die"])
        self._cards: dict[str, Card] = {}

    def card(self, text: str) -> Card:
        if text not in self._cards:
            self._cards[text] = read_card(text, self.kinds)
        return self._cards[text]

    def kind(self, name: object) -> UnitKind:
        if isinstance(name, str) and name in self.kinds:
            return self.kinds[name]
        return self.kinds[checks.one_of(name, self.kinds, "kind of unit")]


class Rules:
    """The game's figures. `Rules()` is the boxed game, and `replace` makes house rules."""

    def __init__(self) -> None:
        self._figures = standard_figures()

    @property
    def units(self) -> Mapping[str, Mapping[str, Any]]:
        """The figures of each kind: side, combat, class, range, lives, points and more."""
        units = self._figures.parts["units"]
        return MappingProxyType({name: MappingProxyType(units[name]) for name in units})

    @property
    def deck(self) -> Mapping[str, int]:
        """The copies of each Battle card."""
        return MappingProxyType(self._figures.parts["deck"])

    @property
    def cannon_tiles(self) -> Mapping[str, int]:
        return MappingProxyType(self._figures.parts["cannon_tiles"])

    @property
    def ogre_cards(self) -> Mapping[str, int]:
        return MappingProxyType(self._figures.parts["ogre_cards"])

    @property
    def die(self) -> Die:
        return self._figures.die

    def replace(self, **changes: Mapping[str, Any] | Die) -> "Rules":
        """New rules with changes to `units`, `deck`, `cannon_tiles`, `ogre_cards` or `die`.

        What a change does not mention stays as it is. A count of 0 takes a card or tile out.
        """
        figures = merge_figures(self._figures.parts, changes)
        warn_of_idle([name for name in figures.kinds if name not in self._figures.kinds], figures)
        return rules_of(figures)

    # These reach up to the floor of files, and so import on use.

    @staticmethod
    def loads(text: str | bytes) -> "Rules":
        """From TOML that holds the changes to the boxed game."""
        from bm_widget.files.designs import read_rules_text

        return read_rules_text(text, "The text")

    def dumps(self) -> str:
        from bm_widget.files.designs import rules_text

        return rules_text(self)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Rules":
        from bm_widget.files.designs import read_bytes, read_rules_text

        return read_rules_text(read_bytes(path), os.fspath(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        from bm_widget.files.atomic import write_atomically

        write_atomically(path, self.dumps())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._figures.parts == other._figures.parts

    def __hash__(self) -> int:
        return hash(self._figures.deck)

    def __repr__(self) -> str:
        changes = ", ".join(f"{part}={value}" for part, value in changes_of(self).items())
        return f"Rules().replace({changes})" if changes else "Rules()"


def changes_of(rules: Rules) -> dict[str, Any]:
    """What `replace` would need to make these rules from the boxed game."""
    parts, standard = rules._figures.parts, standard_figures().parts
    changes = {
        part: _differing({**dict.fromkeys(standard[part], 0), **parts[part]}, standard[part])
        for part in PARTS
    }
    changes["units"] = {
        name: _differing(figures, standard["units"].get(name, DEFAULT_FIGURES))
        for name, figures in changes["units"].items()
    }
    return {part: change for part, change in changes.items() if change}


def _differing(new: Mapping[str, Any], old: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old.get(key)}


def warn_of_idle(kinds: Iterable[str], figures: Figures, script: Iterable[str] = ()) -> None:
    """Warn of kinds that no card shows, since that is nearly always an oversight."""
    for kind in kinds:
        cards = [
            card for card in map(figures.card, {*figures.deck, *script}) if kind in card.commands
        ]
        if not any(card.pictured for card in cards):
            acts = "act only on a whole-army card" if cards else "never act"
            warnings.warn(
                f"No card of their own commands the {kind}, so they will {acts}. "
                f"Add some, as in deck={{{kind!r}: 3}}.",
                stacklevel=3,
            )


def read_rules(rules: Rules | None) -> Figures:
    if not isinstance(rules, Rules | None):
        raise TypeError(
            f"rules= takes a bm.Rules, from bm.Rules().replace or bm.Rules.load, not {rules!r}."
        )
    return (rules or Rules())._figures


def rules_of(figures: Figures) -> Rules:
    rules = Rules()
    rules._figures = figures
    return rules


@cache
def standard_figures() -> Figures:
    return read_all_figures(read_packaged("rules"))


def kind_name(spelling: object) -> str:
    """The printed form of a kind's name, before it is known which rules will judge it."""
    text = checks.text(spelling, "the kind of unit")
    return find_name(text, standard_figures().kinds) or fold(text)


def read_all_figures(data: object) -> Figures:
    """Figures from `data` alone, with nothing taken from the boxed game."""
    return merge_figures({part: {} for part in PARTS}, data)


def merge_figures(earlier: Parts, changes: object) -> Figures:
    given: dict[str, Any] = {part: {} for part in PARTS}
    given |= checks.named(changes, PARTS, "part of the rules")
    if isinstance(given["die"], Die):
        given["die"] = asdict(given["die"])
    for part, most in {"units": MAX_KINDS, "deck": MAX_CARDS}.items():
        entries = len({*earlier[part], *checks.mapping(given[part], part)})
        checks.whole_number(entries, f"the number of entries in {part}", 0, most)
    units = _merge_units(earlier["units"], given["units"])
    kinds = {name: make_kind(name, figures) for name, figures in units.items()}

    def counts(part: str, read_name: Callable[[Any], str]) -> dict[str, int]:
        new: dict[str, int] = {}
        for spelling, number in checks.mapping(given[part], part).items():
            with _within(f"{part}, {spelling}"):
                if (name := read_name(spelling)) in new:
                    raise ValueError("It is given twice.")
                new[name] = checks.whole_number(number, "", 0, MAX_FIGURE)
        return {**earlier[part], **new}

    # "orcs + goblins" is the deck's "goblins + orcs", not a new card.
    spellings: dict[object, str] = {}

    def card_text(text: object) -> str:
        card = read_card(text, kinds)
        return spellings.setdefault(card.identity, card.text)

    for text in earlier["deck"]:
        card_text(text)
    return Figures(
        {
            "units": units,
            "deck": {text: copies for text, copies in counts("deck", card_text).items() if copies},
            "cannon_tiles": counts("cannon_tiles", lambda name: checks.one_of(name, TILES, "tile")),
            "ogre_cards": counts(
                "ogre_cards", lambda name: checks.one_of(name, OGRE_CARDS, "Ogre card")
            ),
            "die": counts("die", lambda name: checks.one_of(name, FACES, "face")),
        }
    )


def _merge_units(earlier: Mapping[str, Any], given: object) -> dict[str, dict[str, Any]]:
    units = {name: dict(figures) for name, figures in earlier.items()}
    seen: set[str] = set()
    for spelling, figures in checks.mapping(given, "units").items():
        name = find_name(checks.text(spelling, "a kind of unit"), units) or _new_name(spelling)
        if name not in units and earlier and "side" not in map(fold, checks.mapping(figures, name)):
            try:
                checks.one_of(spelling, earlier, "kind of unit")
            except ValueError as error:
                raise ValueError(f"{error} A new kind needs its 'side' and 'combat'.") from None
        with _within(f"units, {spelling}"):
            if name in seen:
                raise ValueError("It is given twice.")
            units[name] = read_figures(name, figures, units.get(name, {}))
        seen.add(name)
    for name, figures in units.items():
        if figures["acts_with"]:
            figures["acts_with"] = checks.one_of(figures["acts_with"], units, "kind of unit")
            if units[figures["acts_with"]]["side"] != figures["side"]:
                raise ValueError(f"The {name} cannot act with a kind of the other side.")
    return units


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place:.80}: {error}") from None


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


def _pile(counts: Mapping[str, int]) -> Pile:
    # Sorted, so that the order of a dict or a file cannot change what a seed draws.
    return tuple(name for name in sorted(counts) for _ in range(counts[name]))
