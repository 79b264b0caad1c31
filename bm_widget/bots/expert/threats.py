"""The blows that each unit's next card could bring, and where it would strike them from."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bm_widget.bots.expert.values import ExpertEvaluator, outlook
from bm_widget.core.memo import Memo
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, UnitKind
from bm_widget.rules.movement import routes
from bm_widget.rules.position import attack_veto

# With all his cards, the blows that an Ogre lands from a hex that is so many steps off.
OGRE_BLOWS = (2.2, 1.5, 0.8, 0.25)


class Opening(NamedTuple):
    gain: float
    stand: str
    target: str


class Threats:
    """Units of both sides are named by their hexes, and every gain is to the unit's own side."""

    def __init__(self, evaluator: ExpertEvaluator) -> None:
        self._evaluator, self._context, self._state = evaluator, evaluator.later, evaluator.state
        self.stands = Memo(self._stands)
        """The hexes that it could attack from, were they free, and the blows struck from each."""
        self._openings = Memo(self._find_openings)

    def toll(self, attacker: Piece, defender: Piece) -> float:
        """The gain of one attack with dice, as they stand, if it is allowed at all."""
        if attacker.figures.unit_class == "cannon" or (
            self._context.hooks.attack_refusal and attack_veto(self._context, attacker, defender)
        ):
            return 0.0
        return abs(self._evaluator.expected(defender, *outlook(self._context, attacker, defender)))

    def best(self, hex: str, vacated: str = "", blocked: str = "") -> float:
        """The unit's best gain, were another unit gone from one hex and the other one shut."""
        for gain, stand, target in self._openings[hex]:
            if target != vacated and stand != blocked and self.is_free(stand, hex, vacated):
                return gain
        return 0.0

    def is_free(self, hex: str, *vacated: str) -> bool:
        return hex in vacated or hex not in self._state.occupants

    def long_stride(self, kind: UnitKind) -> float:
        """The chance that its card lets it move two hexes."""
        if self._context.hooks.take_turn:
            return float(kind.unit_class == "cavalry")
        return _double_moves(self._context.ruleset, kind.name)

    def _stands(self, hex: str) -> Mapping[str, float]:
        unit = self._state.occupants[hex]
        ruleset = unit.figures
        if ruleset.moves_or_attacks:
            return {hex: 1.0} if ruleset.missile else {}
        if ruleset.unit_class == "ogre":
            blows = [each * unit.lives / ruleset.lives for each in OGRE_BLOWS]
        else:
            blows = [1.0, 1.0, *filter(None, [self.long_stride(ruleset)])]
        steps = dict.fromkeys(self._state.grid.exits[ruleset.unit_class][hex], blows[1])
        far = routes(self._context, unit, len(blows) - 1) if len(blows) > 2 else {}
        return {hex: blows[0]} | steps | {stand: blows[len(way)] for stand, way in far.items()}

    def _find_openings(self, hex: str) -> list[Opening]:
        """The best first."""
        occupants, unit = self._state.occupants, self._state.occupants[hex]
        foes, around = self._state.foes[unit.side], self._state.grid.discs[unit.figures.range]
        openings = [
            Opening(blows * self.toll(unit.moved_to(stand), occupants[target]), stand, target)
            for stand, blows in self.stands[hex].items()
            for target in foes & around[stand]
            if target != stand
        ]
        return sorted(openings, reverse=True)


@lru_cache(maxsize=256)
def _double_moves(ruleset: Ruleset, kind: str) -> float:
    cards = [card for card in map(ruleset.card, ruleset.deck) if kind in card.commands]
    return sum(card.move_distance > 1 for card in cards) / max(1, len(cards))
