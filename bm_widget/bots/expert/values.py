"""What harm is worth to the expert. A unit is priced by what it can still do."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from bm_widget.bots.expert.weights import KILL, WOUND
from bm_widget.bots.greedy.policy import OptionEvaluator
from bm_widget.core.chance import Die, Faces, Pile
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, is_fixture
from bm_widget.probability.attack import hit_distribution
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import dice_of

# A usual unit, which keeps the signs on one scale: its dice, and its share of the cards.
USUAL_DICE, USUAL_PACE = 3, 1 / 6
# A played card comes round again, so it counts for this much of one that is still to come.
PLAYED_CARD = 0.15
TERRAIN_DICE = ("tower", "ditch")


class ExpertEvaluator(OptionEvaluator):
    def __init__(self, context: RuleContext, side: str) -> None:
        super().__init__(context, side)
        state = context.state
        piles = ((), ()) if context.hooks.take_turn else (state.deck, state.played)
        self.paces = _paces(context.ruleset, *piles)
        self.later = RuleContext(context.config, state.alias())
        """The table for blows to come, which the card in play does nothing for."""
        self.later.state.card = None
        self.powers = {id: self._power(unit) for id, unit in state.units.items()}
        self._prices: dict[int, float] = {}

    def harm(self, unit: Piece | None, wounds: int) -> float:
        if unit is None or is_fixture(unit):
            return super().harm(unit, wounds)
        return self.expected(unit, min(wounds, unit.lives), wounds >= unit.lives)

    def under_fire(self, unit: Piece) -> tuple[float, float]:
        return self.harm(unit, unit.lives), self.harm(unit, 1)

    def attack(self, attacker: Piece, defender: Piece) -> float:
        if is_fixture(defender):
            return super().attack(attacker, defender)
        return self.expected(defender, *outlook(self.context, attacker, defender))

    def expected(self, unit: Piece, wounds: float, kill: float) -> float:
        """The gain of so many wounds on average, with that chance of destroying the unit."""
        if unit.id not in self._prices:
            price = sum(WOUND[name] * amount for name, amount in self._traits(unit).items())
            self._prices[unit.id] = -price if unit.side == self.side else price
        return self._prices[unit.id] * (wounds + KILL * kill)

    def _traits(self, unit: Piece) -> Mapping[str, float]:
        ruleset, friend = unit.figures, unit.side == self.side
        prizes, posts = self.stakes.prizes, self.stakes.posts
        wants, holds = (prizes, posts) if friend else (posts, prizes)
        free = [hex for hex in wants if hex not in self.state.occupants] if unit.hex else []
        return {
            "dice": self._dice(unit),
            "power": self._power(unit),
            "range": ruleset.range - 1,
            "cannon": ruleset.unit_class == "cannon",
            "ogre": ruleset.unit_class == "ogre",
            "wounded": unit.wounds / ruleset.lives,
            "holds a post": unit.hex in holds,
            "about to win": any(self.steps_to(unit, hex) == 1 for hex in free),
        }

    def _power(self, unit: Piece) -> float:
        return self._dice(unit) * self.paces[unit.kind] / USUAL_PACE

    def _dice(self, unit: Piece) -> float:
        """With those that a module gives it wherever it stands, as a share of the usual."""
        dice, foes = unit.figures.combat + unit.elite, self.state.foes[unit.side]
        if self.context.hooks.dice and unit.hex and foes:
            modifiers = dice_of(self.later, unit, self.state.occupants[min(foes)])[2]
            gifts = (each.attack for each in modifiers if each.name not in TERRAIN_DICE)
            dice = max(1, unit.figures.combat + sum(gifts))
        return dice / USUAL_DICE


def outlook(context: RuleContext, attacker: Piece, defender: Piece) -> tuple[float, float]:
    """The wounds that an attack does on average, and the chance that it destroys."""
    attack, defence, _, faces = dice_of(context, attacker, defender)
    return outlook_of(context.ruleset.die, attack, defence, defender.lives, faces)


@lru_cache(maxsize=4096)
def outlook_of(
    die: Die, attack: int, defence: int, lives: int, faces: Faces
) -> tuple[float, float]:
    hits = hit_distribution(die, attack, defence, faces)
    return float(hits.map(lambda n: min(n, lives)).mean()), float(hits.at_least(lives))


@lru_cache(maxsize=256)
def _paces(ruleset: Ruleset, deck: Pile, played: Pile) -> Mapping[str, float]:
    """By kind: the chance that the next card commands it, from the cards seen so far."""
    counts = dict.fromkeys(ruleset.kinds, 0.05)
    for pile, weight in ((deck, 1.0), (played, PLAYED_CARD)):
        for text, copies in Counter(pile).items():
            for kind in ruleset.card(text).commands:
                counts[kind] += weight * copies
    cards = len(deck) + PLAYED_CARD * len(played)
    return {kind: count / cards if cards else USUAL_PACE for kind, count in counts.items()}
