"""The best attack that a unit could make, and what a module's options are worth."""

from collections.abc import Iterable, Sequence

from bm_widget.bots.evaluation.cannon import shot_gain
from bm_widget.bots.evaluation.movement import assignment, destination
from bm_widget.bots.evaluation.values import DUTIES, Evaluator
from bm_widget.core.units import Piece
from bm_widget.rules.combat import targets
from bm_widget.rules.hook_types import Option
from bm_widget.rules.movement import routes
from bm_widget.rules.units.behaviours import behaviour_of

# What a step towards the enemy is worth, in the same points as an attack's gain.
ADVANCE_GAIN = 0.2
URGENT_FACTOR = 3
# What it is worth to win at once, and to reach a hex that must be held or occupied.
WIN_GAIN, DUTY_GAIN = 1000.0, 10.0
# Each die of cover makes a hex to attack from this much better, which is little more than a tie.
COVER_WORTH = 0.02


def attack_gain(evaluator: Evaluator, unit: Piece, target: Piece) -> float:
    """The expected gain of an attack with dice, or of a cannon's shot."""
    if unit.figures.traits.artillery:
        return shot_gain(evaluator, unit, target)
    return evaluator.attack(unit, target)


def best_attack_gain(evaluator: Evaluator, unit: Piece) -> float:
    """The gain of the unit's best attack from where it stands, or 0 if it has no good one."""
    kind = unit.figures
    if not (kind.traits.artillery or evaluator.has_target_within(kind.range, unit.hex)):
        return 0.0
    in_range = behaviour_of(kind).targets(evaluator.context, unit)
    return max([0.0, *(attack_gain(evaluator, unit, target) for target in in_range)])


def best_melee_hex(evaluator: Evaluator, unit: Piece, hexes: Iterable[str]) -> tuple[float, str]:
    """The gain of the best melee attack from any of the hexes, and that hex."""
    state, target_hexes = evaluator.state, evaluator.target_hexes
    neighbours, most, best = state.grid.around[1], 0.0, ""
    for hex in hexes:
        if target_hexes.isdisjoint(neighbours[hex]):
            continue
        there = unit.moved_to(hex)
        if evaluator.context.hooks.changes_targets:
            in_reach = targets(evaluator.context, there)
        else:
            in_reach = [state.occupants[h] for h in target_hexes.intersection(neighbours[hex])]
        for target in in_reach:
            gain = evaluator.attack(there, target)
            if hex in state.grid.added_cover:
                gain *= 1 + COVER_WORTH * state.grid.added_cover[hex]
            if gain > most or (gain == most and hex > best):
                most, best = gain, hex
    return most, best


def advance_gain(unit: Piece, steps: int, urgent: bool) -> float:
    """Among units that can only move, the strong ones with few `steps` to go come first."""
    return ADVANCE_GAIN * (URGENT_FACTOR if urgent else 1) * (1 + unit.figures.combat / (2 + steps))


class OptionEvaluator(Evaluator):
    """Values the options that a module offers. It is the `Advisor` that their `gain` is given."""

    def gain_of(self, option: Option) -> float:
        return option.gain(self) if callable(option.gain) else option.gain

    def best_option(self, options: Sequence[Option]) -> Option:
        return max(options, key=self.gain_of)

    def promise(self, unit: Piece, steps: int) -> float:
        """The gain of letting a unit act: the better of attacking and advancing."""
        return max(self.gain_by_attacking(unit, steps), self.gain_by_advancing(unit))

    def gain_by_attacking(self, unit: Piece, steps: int) -> float:
        """After a move of up to `steps`. A unit off the board gains a little just by entering."""
        if not unit.hex:
            return ADVANCE_GAIN
        gain, kind = 0.0, unit.figures
        reach = steps + 2 if self.state.grid.has_bridges else steps + 1
        if kind.moves_or_attacks:
            gain = best_attack_gain(self, unit)
        elif self.context.hooks.destinations or self.has_target_within(reach, unit.hex):
            gain, _ = best_melee_hex(self, unit, [unit.hex, *routes(self.context, unit, steps)])
        if kind.traits.own_cards:
            gain *= self.context.ruleset.ogre_cards.count("attack") * unit.lives / kind.lives
        return max(gain, self.gain_by_arriving(unit, steps))

    def gain_by_arriving(self, unit: Piece, steps: int) -> float:
        """On a hex that decides the battle, with a move of up to `steps`."""
        if not (self.key_hexes.all or (self.has_area and self.time_is_short(1))):
            return 0.0
        hexes = routes(self.context, unit, steps).keys()
        if not hexes.isdisjoint(self.key_hexes.to_take):
            return WIN_GAIN
        to = assignment(self, unit)
        return DUTY_GAIN if to and to.purpose in DUTIES and to.hex in hexes else 0.0

    def gain_by_advancing(self, unit: Piece) -> float:
        to = destination(self, unit) if unit.hex else None
        if to is None or not to.steps:
            return 0.0
        urgent = to.goal.urgent if to.goal else to.purpose in ("take", *DUTIES)
        return advance_gain(unit, to.steps, urgent)
