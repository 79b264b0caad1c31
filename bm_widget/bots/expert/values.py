"""What damage is worth to the expert, which values a unit by what it can still do."""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from itertools import repeat

from bm_widget.bots.evaluation.attacks import OptionEvaluator
from bm_widget.bots.evaluation.values import FASTEST_USEFUL_MOVE, attack_dice
from bm_widget.bots.expert.features import Features
from bm_widget.bots.expert.weights import Weights
from bm_widget.core.chance import DiceRules, Die, Pile
from bm_widget.core.hexes import distance
from bm_widget.core.memo import Memo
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
# In points. Whatever was learned, it is never good to be wounded, even for a very odd kind of unit.
LEAST_WORTH = 0.1
FAR = 8  # The distance to an enemy that has no unit on the board.

Damage = tuple[float, float]  # The wounds that an attack does on average, and its chance of a kill.


class ExpertEvaluator(OptionEvaluator):
    def __init__(self, context: RuleContext, side: str, weights: Weights) -> None:
        super().__init__(context, side)
        self.weights, state, ruleset = weights, context.state, context.ruleset
        has_deck = not context.hooks.take_turn
        self.card_shares = _card_shares(ruleset, *(state.deck, state.played) if has_deck else ())
        self.overall_shares = _card_shares(ruleset, ruleset.deck if has_deck else ())
        self.powers = Memo[int, float](lambda id: self._power(state.units[id], self.card_shares))
        """By unit id: its dice, times its share of the cards to come."""
        self.worths = Memo[int, tuple[float, float]](lambda id: self._worth(state.units[id]))
        """By unit id: what one of its lives is worth, and how much more it is to destroy it."""

    @cached_property
    def later(self) -> RuleContext:
        """The same position without the current card, for attacks on later turns."""
        later = RuleContext(self.context.config, self.state.shallow_copy())
        later.state.card = None
        return later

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
        life, rest = self.worths[unit.id] if unit.id in self.state.units else self._worth(unit)
        loss = life * wounds + rest * kill
        return -loss if unit.side == self.side else loss

    def _worth(self, unit: Piece) -> tuple[float, float]:
        life = rest = 0.0
        for name, amount in self.unit_features(unit).items():
            for_life, for_kill = self.weights.worth[name]
            life, rest = life + for_life * amount, rest + for_kill * amount
        return max(LEAST_WORTH, life), max(0.0, rest)

    def unit_features(self, unit: Piece) -> Features:
        kind, dice = unit.figures, self.dice(unit)
        features = {
            "unit": 1.0,
            "attack dice": dice - 1,
            "defence dice": (kind.defence + unit.elite) / USUAL_DICE - 1,
            "overall power": dice * self.overall_shares[kind.label] / USUAL_CARD_SHARE - 1,
            "power": dice * self.card_shares[kind.label] / USUAL_CARD_SHARE - 1,
            "range": kind.range - 1,
            "speed": min(kind.move, FASTEST_USEFUL_MOVE) - 1 + kind.flying,
            "artillery": kind.traits.artillery,
            "own cards": kind.traits.own_cards,
        }
        if self.key_hexes.all and unit.hex:
            to_take, to_hold = self.key_hexes.for_owner(unit.side == self.side)
            features["holds an objective"] = unit.hex in to_hold
            for hex in to_take:
                if steps := self.steps_to(unit, hex):
                    features["nears an objective"] = 1 / steps
                    if steps == 1 and hex not in self.state.occupants:
                        features["about to win"] = 1
        if self.has_area and self.counts_at_limit(unit):
            features["holds an objective"] = 1
        return features

    def overall_power(self, unit: Piece) -> float:
        return self._power(unit, self.overall_shares)

    def _power(self, unit: Piece, shares: Mapping[str, float]) -> float:
        return self.dice(unit) * shares[unit.figures.label] / USUAL_CARD_SHARE

    def dice(self, unit: Piece) -> float:
        """Its attack dice, with any from modules but none from terrain, as a share of the usual."""
        dice, enemy_hexes = attack_dice(unit.figures) + unit.elite, self.state.foes[unit.side]
        if self.context.hooks.dice and unit.hex and enemy_hexes:
            modifiers = dice_of(self.later, unit, self.state.occupants[min(enemy_hexes)])[2]
            terrain = TERRAIN | self.context.ruleset.terrain
            bonus = sum(each.attack for each in modifiers if each.name not in terrain)
            dice = max(1, attack_dice(unit.figures) + bonus)
        return dice / USUAL_DICE


def to_nearest(hex: str, others: Collection[str]) -> int:
    return min(map(distance, repeat(hex), others), default=FAR)


def attack_damage(context: RuleContext, attacker: Piece, defender: Piece) -> Damage:
    attack, defence, _, rules = dice_of(context, attacker, defender)
    return roll_damage(context.ruleset.die, attack, defence, defender.lives, rules)


@lru_cache(maxsize=4096)
def roll_damage(die: Die, attack: int, defence: int, lives: int, rules: DiceRules) -> Damage:
    hits = hit_distribution(die, attack, defence, rules)
    return float(hits.map(lambda n: min(n, lives)).mean()), float(hits.at_least(lives))


@lru_cache(maxsize=256)
def _card_shares(ruleset: Ruleset, deck: Pile = (), played: Pile = ()) -> Mapping[str, float]:
    """By label: roughly the chance that a coming card commands it, from the cards seen so far."""
    cards = len(deck) + PLAYED_CARD * len(played)

    def share(label: str) -> float:
        own = _cards_commanding(ruleset)[label].__contains__
        count = 0.05 + sum(map(own, deck)) + PLAYED_CARD * sum(map(own, played))
        return count / cards if cards else USUAL_CARD_SHARE

    return Memo(share)


@lru_cache(maxsize=64)
def _cards_commanding(ruleset: Ruleset) -> Mapping[str, set[str]]:
    return {
        kind.label: {text for text in ruleset.deck if ruleset.card(text).applies_to(kind)}
        for kind in ruleset.fielded
    }
