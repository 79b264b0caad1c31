"""Battle cards and their text: "goblins + orcs", "lord knights: charge", "chaos army".

A card that shows kinds of the other side says whose it is: "goblins + orcs for imperial".
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.units import SIDES, Piece, UnitKind
from bm_widget.core.words import find_name

EFFECTS = ("charge", "double move")
_ARMIES = {f"{side} army": side for side in SIDES}
_FOR_SIDE = r"(?i)[\s_-]for[\s_-]+(imperial|chaos)\s*$"


class Card(NamedTuple):
    text: str
    side: str
    pictured: tuple[str, ...]  # Empty on a whole-army card.
    commands: frozenset[str]
    effects: tuple[str, ...]  # In the order of `EFFECTS`.
    moves: int  # How many times its own `move` each unit may go: 2 on a double move.

    @property
    def identity(self) -> tuple[str, frozenset[str], tuple[str, ...]]:
        """Equal for "orcs + goblins" and "goblins + orcs"."""
        return self.side, frozenset(self.pictured), self.effects

    def applies_to(self, unit: Piece | UnitKind) -> bool:
        """Whether it commands that unit or kind. A card commands only its own side's."""
        name = unit.name if isinstance(unit, UnitKind) else unit.kind
        return unit.side == self.side and name in self.commands

    def text_for(self, side: str) -> str:
        """The text of that side's copy of this card."""
        _, colon, effects = self.text.partition(":")
        return f"{' + '.join(self.pictured)} for {side}{colon}{effects}"


def read_card(
    value: object, kinds: Mapping[str, UnitKind], borrowed: Iterable[UnitKind] = ()
) -> Card:
    """A whole-army card also commands the `borrowed` kinds that its side fields."""
    names, colon, rest = checks.text(value, "a card").partition(":")
    effects = _read_effects(rest) if colon else ()
    suffix = f": {' + '.join(effects)}" if effects else ""
    moves = 2 if "double move" in effects else 1

    if army := find_name(names, _ARMIES):
        side = _ARMIES[army]
        troops = (kind for kind in (*kinds.values(), *borrowed) if kind.traits.obeys_army_card)
        commands = frozenset(kind.name for kind in troops if kind.side == side)
        return Card(army + suffix, side, (), commands, effects, moves)

    named = None if find_name(names.rpartition("+")[2], kinds) else re.search(_FOR_SIDE, names)
    names = names[: named.start()] if named else names
    choices = [*kinds] if "+" in names or named else [*kinds, *_ARMIES]
    spelt = (checks.one_of(name.strip(), choices, "kind of unit") for name in names.split("+"))
    pictured = tuple(dict.fromkeys(spelt))
    side = named[1].lower() if named else kinds[pictured[0]].side
    if any(kinds[name].side != side for name in pictured):
        if not named:
            raise ValueError(
                f"The card {value!r} shows units of both sides. A card belongs to one: "
                f"write 'for {side}' after its kinds."
            )
        suffix = f" for {side}{suffix}"
    followers = (kind for kind in kinds.values() if kind.acts_with in pictured)
    commands = frozenset((*pictured, *(kind.name for kind in followers)))
    return Card(" + ".join(pictured) + suffix, side, pictured, commands, effects, moves)


def _read_effects(text: str) -> tuple[str, ...]:
    spellings = re.split(r"[+,:&]|\band\b", text.lower())
    given = [checks.one_of(spelling.strip(), EFFECTS, "card effect") for spelling in spellings]
    for effect in EFFECTS:
        if given.count(effect) > 1:
            raise ValueError(f"The card effect {effect!r} is given twice.")
    return tuple(effect for effect in EFFECTS if effect in given)
