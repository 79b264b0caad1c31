"""What damage is worth to the expert, which values a unit by what it can still do."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from bm_widget.bots.evaluation.attacks import OptionEvaluator
from bm_widget.bots.evaluation.values import attack_dice
from bm_widget.bots.expert.weights import KILL, WOUND, Features
from bm_widget.core.chance import DiceRules, Die, Pile
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.terrain import TERRAIN
from bm_widget.core.units import Piece, is_fixture
from bm_widget.probability.attack import hit_distribution
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import dice_of

# A typical unit's dice and share of the cards. Dividing by these keeps the features on one scale.
USUAL_DICE, USUAL_CARD_SHARE = 3, 1 / 6
# A played card comes round again, so it counts for this much of one that is still in the deck.
PLAYED_CARD = 0.15


class ExpertEvaluator(OptionEvaluator):
    def __init__(self, context: RuleContext, side: str) -> None:
        super().__init__(context, side)
        state = context.state
        piles = ((), ()) if context.hooks.take_turn else (state.deck, state.played)
        self.card_shares = _card_shares(context.ruleset, *piles)
        self.later = RuleContext(context.config, state.shallow_copy())
        """The same position without the current card, for attacks on later turns."""
        self.later.state.card = None
        self.powers = {id: self._power(unit) for id, unit in state.units.items()}
        self._wound_values: dict[int, float] = {}

    def harm(self, unit: Piece | None, wounds: int) -> float:
        if unit is None or is_fixture(unit):
            return super().harm(unit, wounds)
        return self.expected(unit, min(wounds, unit.lives), wounds >= unit.lives)

    def attack(self, attacker: Piece, defender: Piece) -> float:
        if is_fixture(defender):
            return super().attack(attacker, defender)
        return self.expected(defender, *attack_damage(self.context, attacker, defender))

    def expected(self, unit: Piece, wounds: float, kill: float) -> float:
        """The gain if the unit takes `wounds` on average, and is destroyed with chance `kill`."""
        if unit.id not in self._wound_values:
            value = sum(WOUND[name] * amount for name, amount in self._features(unit).items())
            self._wound_values[unit.id] = -value if unit.side == self.side else value
        return self._wound_values[unit.id] * (wounds + KILL * kill)

    def _features(self, unit: Piece) -> Features:
        kind = unit.figures
        to_take, to_hold = self.key_hexes.for_owner(unit.side == self.side)
        free = [hex for hex in to_take if hex not in self.state.occupants] if unit.hex else []
        return {
            "dice": self._dice(unit),
            "power": self._power(unit),
            "range": kind.range - 1,
            "artillery": kind.traits.artillery,
            "own cards": kind.traits.own_cards,
            "wounded": unit.wounds / kind.lives,
            "holds a key hex": unit.hex in to_hold,
            "about to win": any(self.steps_to(unit, hex) == 1 for hex in free),
        }

    def _power(self, unit: Piece) -> float:
        return self._dice(unit) * self.card_shares[unit.figures.label] / USUAL_CARD_SHARE

    def _dice(self, unit: Piece) -> float:
        """Its attack dice, with any from modules but none from terrain, as a share of the usual."""
        dice, enemy_hexes = attack_dice(unit.figures) + unit.elite, self.state.foes[unit.side]
        if self.context.hooks.dice and unit.hex and enemy_hexes:
            modifiers = dice_of(self.later, unit, self.state.occupants[min(enemy_hexes)])[2]
            terrain = TERRAIN | self.context.ruleset.terrain
            bonus = sum(each.attack for each in modifiers if each.name not in terrain)
            dice = max(1, attack_dice(unit.figures) + bonus)
        return dice / USUAL_DICE


def attack_damage(context: RuleContext, attacker: Piece, defender: Piece) -> tuple[float, float]:
    """The wounds that an attack does on average, and the chance that it destroys the defender."""
    attack, defence, _, rules = dice_of(context, attacker, defender)
    return roll_damage(context.ruleset.die, attack, defence, defender.lives, rules)


@lru_cache(maxsize=4096)
def roll_damage(
    die: Die, attack: int, defence: int, lives: int, rules: DiceRules
) -> tuple[float, float]:
    """The same, from the numbers of dice."""
    hits = hit_distribution(die, attack, defence, rules)
    return float(hits.map(lambda n: min(n, lives)).mean()), float(hits.at_least(lives))


@lru_cache(maxsize=256)
def _card_shares(ruleset: Ruleset, deck: Pile, played: Pile) -> Mapping[str, float]:
    """By label: roughly the chance that a coming card commands it, from the cards seen so far."""
    counts = {kind.label: 0.05 for kind in ruleset.fielded}
    for pile, weight in ((deck, 1.0), (played, PLAYED_CARD)):
        for text, copies in Counter(pile).items():
            for kind in filter(ruleset.card(text).applies_to, ruleset.fielded):
                counts[kind.label] += weight * copies
    cards = len(deck) + PLAYED_CARD * len(played)
    return {kind: count / cards if cards else USUAL_CARD_SHARE for kind, count in counts.items()}
