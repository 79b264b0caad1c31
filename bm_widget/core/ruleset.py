"""The game's numbers as plain data: units, cards, tiles and the die."""

import warnings
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, Self

from bm_widget.core import checks
from bm_widget.core.cards import Card, read_card
from bm_widget.core.chance import Die, Pile
from bm_widget.core.package_data import read_packaged
from bm_widget.core.rule_changes import PARTS, Parts, changed_parts
from bm_widget.core.side_names import SideNames
from bm_widget.core.terrain_rules import DEFAULT_TERRAIN, make_terrain, shown_entry
from bm_widget.core.units import DEFAULT_STATS, SIDES, UnitKind, make_kind
from bm_widget.core.words import find_name, fold


class Ruleset:
    """The checked units, cards, tiles and die, in the form that the engine reads.

    A battle in which a side fields the other's kinds has its own, which knows its `troops`.
    """

    def __init__(self, parts: Parts, troops: frozenset[UnitKind] = frozenset()) -> None:
        self.parts, self.troops = parts, troops
        self.base: Ruleset = Ruleset(parts) if troops else self
        self.sides = SideNames(parts["sides"])
        self.kinds = {name: make_kind(name, stats) for name, stats in parts["units"].items()}
        self.terrain = {name: make_terrain(entry) for name, entry in parts["terrain"].items()}
        self.borrowed = sorted((kind for kind in troops if kind.borrowed), key=lambda k: k.name)
        self.fielded = [*self.kinds.values(), *self.borrowed]
        self._cards: dict[str, Card] = {}
        self.deck = _pile(self._cards_for_troops() if troops else parts["deck"])
        self.tiles = _pile(parts["cannon_tiles"])
        self.ogre_cards = _pile(parts["ogre_cards"])
        self.die = Die(**parts["die"])

    def _cards_for_troops(self) -> dict[str, int]:
        """A side gets its own copy of each card that commands a kind that it has borrowed.

        Cards that command none of the troops stay out, so that a mirror match has a mirrored deck.
        """
        listed = {self.card(text): copies for text, copies in self.parts["deck"].items()}
        cards = {card.identity: (card, copies) for card, copies in listed.items()}
        for card, copies in listed.items():
            for kind in self.borrowed:
                if card.pictured and kind.name in card.commands:
                    copy = self.card(card.text_for(kind.side))
                    cards.setdefault(copy.identity, (copy, copies))
        return {
            card.text: n for card, n in cards.values() if any(map(card.applies_to, self.troops))
        }

    def fielding(self, troops: Iterable[UnitKind]) -> "Ruleset":
        """The ruleset of a battle between these kinds, each as its side fields it."""
        return _with_troops(self.base, frozenset(troops))

    def fielding_all(self) -> "Ruleset":
        """That of a battle in which both sides field every kind."""
        return self.fielding(kind.for_side(side) for kind in self.kinds.values() for side in SIDES)

    def card(self, text: str) -> Card:
        if text not in self._cards:
            self._cards[text] = read_card(text, self.kinds, self.borrowed)
        return self._cards[text]

    def kind(self, name: object, side: str | None = None) -> UnitKind:
        """The kind as `side` fields it, or else as its own side does."""
        if not (isinstance(name, str) and name in self.kinds):
            name = checks.one_of(name, self.kinds, "kind of unit")
        return self.kinds[name].for_side(side)


@lru_cache(maxsize=32)
def _with_troops(base: Ruleset, troops: frozenset[UnitKind]) -> Ruleset:
    return Ruleset(base.parts, troops)


class RulesData:
    """A `Ruleset` in the form that users read. `bm.Rules` adds loading and saving."""

    def __init__(self) -> None:
        self._ruleset = standard_ruleset()

    @classmethod
    def _from_ruleset(cls, ruleset: Ruleset) -> Self:
        rules = cls.__new__(cls)
        rules._ruleset = ruleset.base
        return rules

    @property
    def sides(self) -> Mapping[str, str]:
        """The name that people see for "imperial" and for "chaos"."""
        return MappingProxyType(self._ruleset.parts["sides"])

    @property
    def units(self) -> Mapping[str, Mapping[str, Any]]:
        """The stats of each kind of unit: side, combat, class, range, lives, points and more."""
        units = self._ruleset.parts["units"]
        return MappingProxyType({name: MappingProxyType(units[name]) for name in units})

    @property
    def terrain(self) -> Mapping[str, Mapping[str, Any]]:
        """The effects and look of each kind of terrain that is not in the boxed game."""
        entries = self._ruleset.parts["terrain"].items()
        return MappingProxyType({name: MappingProxyType(shown_entry(e)) for name, e in entries})

    @property
    def deck(self) -> Mapping[str, int]:
        """The copies of each Battle card."""
        return MappingProxyType(self._ruleset.parts["deck"])

    @property
    def cannon_tiles(self) -> Mapping[str, int]:
        return MappingProxyType(self._ruleset.parts["cannon_tiles"])

    @property
    def ogre_cards(self) -> Mapping[str, int]:
        return MappingProxyType(self._ruleset.parts["ogre_cards"])

    @property
    def die(self) -> Die:
        return self._ruleset.die

    def replace(self, /, **changes: Mapping[str, Any] | Die) -> Self:
        """New rules with changes to any part, such as `sides`, `units`, `deck` or `die`.

        What a change does not mention stays as it is. A count of 0 takes a card or tile out.
        """
        ruleset = Ruleset(changed_parts(self._ruleset.parts, changes))
        warn_of_kinds_without_cards(
            [name for name in ruleset.kinds if name not in self._ruleset.kinds], ruleset
        )
        return self._from_ruleset(ruleset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RulesData) and self._ruleset.parts == other._ruleset.parts

    def __hash__(self) -> int:
        return hash(self._ruleset.deck)

    def __repr__(self) -> str:
        changes = ", ".join(f"{part}={value}" for part, value in changes_of(self).items())
        return f"Rules().replace({changes})" if changes else "Rules()"


def changes_of(rules: RulesData) -> dict[str, Any]:
    """What `replace` would need to make these rules from the boxed game."""
    parts, standard = rules._ruleset.parts, standard_ruleset().parts
    changes = {
        part: _differing({**dict.fromkeys(standard[part], 0), **parts[part]}, standard[part])
        for part in PARTS
    }
    for part, defaults in (("units", DEFAULT_STATS), ("terrain", DEFAULT_TERRAIN)):
        changes[part] = {
            name: _differing(entry, standard[part].get(name, defaults))
            for name, entry in changes[part].items()
        }
    return {part: change for part, change in changes.items() if change}


def _differing(new: Mapping[str, Any], old: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old.get(key)}


def warn_of_kinds_without_cards(
    kinds: Iterable[str], ruleset: Ruleset, script: Iterable[str] = ()
) -> None:
    """Warn of kinds that no card shows, since that is nearly always an oversight."""
    for kind in kinds:
        cards = [
            card for card in map(ruleset.card, {*ruleset.deck, *script}) if kind in card.commands
        ]
        if not any(card.pictured for card in cards):
            acts = "act only on a whole-army card" if cards else "never act"
            warnings.warn(
                f"No card of their own commands the {kind}, so they will {acts}. "
                f"Add some, as in deck={{{kind!r}: 3}}.",
                stacklevel=3,
            )


def read_rules(rules: RulesData | None) -> Ruleset:
    """The ruleset of a `rules=` argument. None means the boxed game."""
    if not isinstance(rules, RulesData | None):
        raise TypeError(
            f"rules= takes a bm.Rules, from bm.Rules().replace or bm.Rules.load, not {rules!r}."
        )
    return (rules or RulesData())._ruleset


def rules_of(ruleset: Ruleset) -> RulesData:
    return RulesData._from_ruleset(ruleset)


@cache
def standard_ruleset() -> Ruleset:
    return read_whole_ruleset(read_packaged("rules"))


def kind_name(spelling: object) -> str:
    """The printed form of a kind's name, for when the rules are not yet known."""
    text = checks.text(spelling, "the kind of unit")
    return find_name(text, standard_ruleset().kinds) or fold(text)


def read_whole_ruleset(data: object) -> Ruleset:
    """A ruleset from `data` alone, with nothing taken from the boxed game."""
    return Ruleset(changed_parts({part: {} for part in PARTS}, data))


def boxed_rules_with(changes: object) -> RulesData:
    """The boxed game's rules with `changes`, a dict such as `changes_of` gives."""
    return rules_of(Ruleset(changed_parts(standard_ruleset().parts, changes)))


def _pile(counts: Mapping[str, int]) -> Pile:
    # Sorted, so that the order of a dict or a file cannot change what a seed draws.
    return tuple(name for name in sorted(counts) for _ in range(counts[name]))
