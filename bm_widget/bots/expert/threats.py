"""The attacks that each unit could make on its next card, and the hexes it would attack from."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bm_widget.bots.evaluation.paths import moves_specially
from bm_widget.bots.expert.values import ExpertEvaluator, attack_damage
from bm_widget.core.memo import Memo
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, UnitKind
from bm_widget.rules.movement import routes
from bm_widget.rules.position import attack_veto

# The attacks that an unwounded Ogre makes on average from a hex that is 0, 1, 2 or 3 moves away.
OGRE_ATTACKS = (2.2, 1.5, 0.8, 0.25)


class Threat(NamedTuple):
    gain: float
    origin: str
    target: str


class Threats:
    """Units of both sides are named by their hexes, and every gain is to the unit's own side."""

    def __init__(self, evaluator: ExpertEvaluator) -> None:
        self._evaluator, self._context, self._state = evaluator, evaluator.later, evaluator.state
        self.attack_hexes = Memo[str, Mapping[str, float]](
            lambda hex: self.attack_hexes_of(self._state.occupants[hex])
        )
        """By unit: each hex that it could attack from if free, with the attacks expected there."""
        units = self._state.units.values()
        self.special = {unit.hex for unit in units if moves_specially(self._context, unit)}
        """The units that may reach further than the usual hex or two."""
        self._threats = Memo(self._threats_of)

    def gain(self, attacker: Piece, defender: Piece) -> float:
        """The gain of one attack with dice from where they stand, or 0 if it is not allowed."""
        may_be_vetoed = self._context.hooks.attack_refusal or self._state.grid.opaque
        if attacker.figures.traits.artillery or (
            may_be_vetoed and attack_veto(self._context, attacker, defender)
        ):
            return 0.0
        damage = attack_damage(self._context, attacker, defender)
        return abs(self._evaluator.expected(defender, *damage))

    def best(self, hex: str, vacated: str = "", blocked: str = "") -> float:
        """The gain of the unit's best attack, if `vacated` were empty and `blocked` taken."""
        for gain, origin, target in self._threats[hex]:
            if target != vacated and origin != blocked and self.is_free(origin, hex, vacated):
                return gain
        return 0.0

    def is_free(self, hex: str, *vacated: str) -> bool:
        return hex in vacated or hex not in self._state.occupants

    def double_move_chance(self, kind: UnitKind) -> float:
        """The chance that the kind's card is a double move."""
        if self._context.hooks.take_turn:
            return 1.0 if kind.traits.mounted else 0.0
        return _double_move_share(self._context.ruleset, kind)

    def attack_hexes_of(self, unit: Piece) -> Mapping[str, float]:
        """As `attack_hexes`, for a unit that may be imagined on another hex."""
        hex, kind = unit.hex, unit.figures
        if kind.moves_or_attacks:
            return {hex: 1.0} if kind.missile else {}
        if kind.traits.own_cards:
            by_steps = [each * unit.lives / kind.lives for each in OGRE_ATTACKS]
        elif chance := self.double_move_chance(kind):
            by_steps = [1.0, 1.0, chance]
        else:
            by_steps = [1.0, 1.0]
        near = self._state.grid.exits[kind.mobility][hex]
        if moves_specially(self._context, unit):
            found: dict[str, float] = {}
            for moves in range(len(by_steps) - 1, 0, -1):
                ends = routes(self._context, unit, moves * kind.move)
                found |= dict.fromkeys(ends, by_steps[moves])
            taken = (end for end in near if end in self._state.occupants)
            return found | dict.fromkeys(taken, by_steps[1]) | {hex: by_steps[0]}
        far = routes(self._context, unit, len(by_steps) - 1) if len(by_steps) > 2 else {}
        found = {hex: by_steps[0]} | dict.fromkeys(near, by_steps[1])
        return found | {end: by_steps[len(path)] for end, path in far.items()}

    def _threats_of(self, hex: str) -> list[Threat]:
        """The best first."""
        occupants, unit = self._state.occupants, self._state.occupants[hex]
        enemy_hexes, discs = self._state.foes[unit.side], self._state.grid.discs[unit.figures.range]
        threats = [
            Threat(attacks * self.gain(unit.moved_to(origin), occupants[target]), origin, target)
            for origin, attacks in self.attack_hexes[hex].items()
            for target in enemy_hexes & discs[origin]
            if target != origin
        ]
        return sorted(threats, reverse=True)


@lru_cache(maxsize=256)
def _double_move_share(ruleset: Ruleset, kind: UnitKind) -> float:
    cards = [card for card in map(ruleset.card, ruleset.deck) if card.applies_to(kind)]
    return sum(card.moves > 1 for card in cards) / max(1, len(cards))
