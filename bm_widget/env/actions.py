"""Actions as numbers. An agent picks an action's parts in turn: "attack", then "c7", then "d7".

One number for each whole action would take tens of thousands, and could not cover a new module.
"""

from collections.abc import Iterable, Sequence

from bm_widget.core.actions import Action
from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.zones import EDGES
from bm_widget.rules.context import GameConfig
from bm_widget.rules.setup.terrain import box_of

DONE = "done"  # It ends an action that is also the start of a longer one.
SPARE_WORDS = 64
_WORDS = (
    *(DONE, "end turn", "end moves", "pass", "move", "attack", "fire", "place", "activate"),
    *("buy", "end buying", "lay", "hedge", "end terrain", "edge", "deploy"),
    *("play", "counter", "advance", "wound", "equip", "open", "close", "push"),
    *("fight", "raid", "spend", "return", "seize", "take", "artefact", "heal"),
    *EDGES,
    *DIRECTIONS,
)


class Vocabulary:
    """What each number means in one battle: the hexes, the words, and then the spare numbers."""

    def __init__(self, config: GameConfig) -> None:
        kinds = [rank + kind for rank in ("", "elite ") for kind in config.ruleset.kinds]
        pieces = box_of(config).pieces() if config.scenario.lays_terrain else []
        tiles = [str(tile) for rotations in pieces for tile in rotations]
        known = dict.fromkeys((*config.scenario.map, *_WORDS, *kinds, *tiles))
        self.numbers = {part: number for number, part in enumerate(known)}
        self.names = [*known, *(f"spare {number}" for number in range(SPARE_WORDS))]

    def number(self, parts: Iterable[str]) -> dict[int, str]:
        """Parts by their numbers. Those of a user's module take the spare numbers in order."""
        numbered, spare = {}, iter(range(len(self.numbers), len(self.names)))
        for part in parts:
            number = self.numbers[part] if part in self.numbers else next(spare, None)
            if number is None:
                raise ValueError(
                    f"A module offers {part!r} among more than {SPARE_WORDS} words of its own at "
                    "once, which is all that an environment has numbers for."
                )
            numbered[number] = part
        return numbered


class Selection:
    """One decision, narrowed part by part until a single action is left."""

    def __init__(self, vocabulary: Vocabulary, actions: Sequence[Action]) -> None:
        self._vocabulary = vocabulary
        self._left = {_parts_of(action): action for action in actions}
        self.picked: list[int] = []
        self.offered = self._next_parts()

    def pick(self, number: int) -> Action | None:
        """Take an offered part, and any that must follow it. Gives the action once it is whole."""
        while True:
            depth, part = len(self.picked), self.offered[number]
            self._left = {parts: each for parts, each in self._left.items() if parts[depth] == part}
            self.picked.append(number)
            if len(self._left) == 1:
                return next(iter(self._left.values()))
            self.offered = self._next_parts()
            if len(self.offered) > 1:
                return None
            (number,) = self.offered

    def number_for(self, action: Action) -> int:
        """The next part to pick on the way to that action."""
        if (parts := _parts_of(action)) not in self._left:
            raise ValueError(f"The parts that have been picked do not lead to {str(action)!r}.")
        return next(n for n, part in self.offered.items() if part == parts[len(self.picked)])

    def _next_parts(self) -> dict[int, str]:
        depth = len(self.picked)
        return self._vocabulary.number(dict.fromkeys(parts[depth] for parts in self._left))


def _parts_of(action: Action) -> tuple[str, ...]:
    return *filter(None, (action.verb, action.piece, action.origin, action.target)), DONE
