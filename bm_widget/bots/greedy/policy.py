"""The greedy bot: it makes the best attack that it can now, or else moves towards one.

Other bots and balance studies are measured against it, so a change to its play moves their results.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter

from bm_widget.bots.evaluation.attacks import (
    OptionEvaluator,
    advance_gain,
    attack_gain,
    best_attack_gain,
    best_melee_hex,
)
from bm_widget.bots.evaluation.cannon import best_placement, why_placed
from bm_widget.bots.evaluation.movement import assignment, blocks_a_friend, nearest_target, sensible
from bm_widget.bots.evaluation.paths import next_hex, path_to
from bm_widget.bots.evaluation.values import DUTIES, Destination, Evaluator
from bm_widget.bots.greedy.setup import choose_setup
from bm_widget.core.actions import PASS, Action, Hint, hint_of
from bm_widget.core.units import Piece
from bm_widget.engine.view import View, decision_of
from bm_widget.rules.combat import aimed_at
from bm_widget.rules.decisions import Choice, Decision
from bm_widget.rules.hook_types import Option, Promise
from bm_widget.rules.position import context_of
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.unit_decision import ATTACKS_COME_LATER, ByTarget, UnitActions, UnitDecision
from bm_widget.rules.units.cannon import Placement

# Within this many steps of an objective, a unit heads for it rather than stop to fight.
RUSH_DISTANCE = 2
# A proposal's priority, which counts before its gain.
LAST, USUAL, FIRST = range(3)

_REASONS = {
    "option": "It is the best on offer.",
    "visit": "This heads for {}.",
    "attack from": "This heads for {}, to attack from there.",
    "attack": "This attack has the best expected gain.",
    "win": "Taking {} wins the battle.",
    "take": "This heads for {}, which wins the battle.",
    "hold": "This keeps the enemy out of {}.",
    "occupy": "This heads for {}, where the unit will count when the turns run out.",
    "make room": "This leaves room for the units that are still outside.",
    "fight": "This heads for the enemy on {}.",
    "give way": "This lets the unit on {} through.",
    "engage": "The best attack is from there.",
    "activate": "The Ogre's cards are still to be turned.",
    "rest": "Nothing on offer is better than staying put.",
    "done": "There is nothing else to do.",
}


@dataclass(slots=True)
class Proposal:
    """An action that greedy might take, and why."""

    action: Action
    purpose: str  # A key of `_REASONS`, unless it has a `reason` of its own.
    hex: str = ""  # The hex that its reason names.
    reason: str = ""
    gain: float = 0.0
    priority: int = USUAL

    def hint(self) -> Hint:
        return hint_of(self.action, self.reason or _REASONS[self.purpose].format(self.hex))


_ONLY_ADVANCE = Proposal(PASS, "rest")  # Marks a unit that has nothing better to do than advance.


def greedy(view: View, actions: list[Action]) -> Action:
    if len(actions) == 1:
        return actions[0]
    decision = decision_of(view)
    if isinstance(decision, UnitDecision):
        if not (decision.by_unit() or decision.options()):
            return decision.endings[0]
    elif isinstance(decision, SetupDecision):
        return choose_setup(view, decision)
    elif isinstance(decision, Choice) and not any(callable(o.gain) for o in decision.choices):
        return max(decision.choices, key=attrgetter("gain")).action  # The position does not matter.
    return best_proposal(GreedyEvaluator(context_of(view), decision.side), decision).action


def advise(view: View) -> Hint:
    """Greedy's action, with its reason."""
    decision = decision_of(view)
    if isinstance(decision, SetupDecision):
        return choose_setup(view, decision)
    return best_proposal(GreedyEvaluator(context_of(view), decision.side), decision).hint()


class GreedyEvaluator(OptionEvaluator):
    """Picks the same option as its base class, but looks for no advance that could not be best."""

    def best_option(self, options: Sequence[Option]) -> Option:
        gains = [
            option.gain.remembered(self.gain_by_attacking)
            if type(option.gain) is Promise
            else self.gain_of(option)
            for option in options
        ]
        to_beat = max(gains)
        for index, option in enumerate(options):
            if type(option.gain) is Promise:
                unit = option.gain.unit
                if advance_gain(unit, 1, urgent=True) >= to_beat:
                    gains[index] = max(gains[index], self.gain_by_advancing(unit))
        return options[gains.index(max(gains))]


def best_proposal(evaluator: OptionEvaluator, decision: Decision) -> Proposal:
    """For any decision other than setting up."""
    if isinstance(decision, UnitDecision):
        return _best_order(evaluator, decision)
    if isinstance(decision, Placement):
        choice = best_placement(evaluator, decision)
        return Proposal(choice, "place", reason=why_placed(evaluator, decision, choice))
    assert isinstance(decision, Choice), "Setting up is for `choose_setup`."
    best = evaluator.best_option(decision.choices)
    return Proposal(best.action, "option", reason=best.reason)


def _best_order(evaluator: OptionEvaluator, decision: UnitDecision) -> Proposal:
    """The first that is possible of: start the Ogre, win, finish a unit, attack, and advance."""
    by_unit = decision.by_unit()
    if obvious := start_or_win(evaluator, by_unit):
        return obvious
    may_move = any(map(itemgetter(1), by_unit))
    if may_move and evaluator.context.hooks.modules:
        by_unit = sensible(evaluator, by_unit)
    return (
        _follow_up(evaluator, decision, by_unit)
        or (may_move and _attack_or_advance(evaluator, by_unit))
        or Proposal(decision.endings[0], "rest" if by_unit or decision.options() else "done")
    )


def start_or_win(evaluator: Evaluator, by_unit: list[UnitActions]) -> Proposal | None:
    """Start turning the Ogre's cards, or else step onto a hex that wins the battle."""
    for unit, _, attacks in by_unit:
        if unit.hex in attacks:
            return Proposal(attacks[unit.hex], "activate")
    if to_take := evaluator.key_hexes.to_take:
        for _, moves, _ in by_unit:
            for hex in to_take:
                if hex in moves:
                    return Proposal(moves[hex], "win", hex)
    return None


def _follow_up(
    evaluator: OptionEvaluator, decision: UnitDecision, by_unit: list[UnitActions]
) -> Proposal | None:
    """The best attack by a unit with no move left, or a module's action in place of an attack.

    These come first, since a unit that has moved loses its attack once another unit acts.
    """
    most, best = 0.0, None
    for unit, moves, attacks in by_unit:
        if not moves and (attack := _best_attack(evaluator, unit, attacks)) and attack.gain > most:
            most, best = attack.gain, attack
    if evaluator.context.hooks.extra_actions:
        for action, option in decision.options().items():
            if (gain := evaluator.gain_of(option)) > most:
                most, best = gain, Proposal(action, "option", reason=option.reason)
    return best


def _attack_or_advance(evaluator: Evaluator, by_unit: list[UnitActions]) -> Proposal | None:
    nearest_to_take = evaluator.key_hexes.nearest_to_take
    best, advancing = None, []
    for unit, moves, attacks in by_unit:
        if not moves:
            continue
        assigned = assignment(evaluator, unit, moves)
        objective = assigned or nearest_to_take[unit.figures.mobility][unit.hex]
        each = _best_for_unit(evaluator, unit, moves, attacks, objective)
        if each is _ONLY_ADVANCE:
            advancing.append((unit, moves, assigned))
        elif each and (best is None or (each.priority, each.gain) > (best.priority, best.gain)):
            best = each
    return best or _advance(evaluator, advancing)


def _advance(
    evaluator: Evaluator, units: list[tuple[Piece, ByTarget, Destination | None]]
) -> Proposal | None:
    """The unit nearest to its destination goes first, and so makes room for those behind it."""
    journeys = [
        (to.steps, unit, moves, to)
        for unit, moves, assigned in units
        if (to := assigned or nearest_target(evaluator, unit))
    ]
    blocked = []
    for steps, unit, moves, to in sorted(journeys, key=itemgetter(0)):
        path = path_to(evaluator, unit, to)
        if hex := next_hex(evaluator, unit, to, path, moves):
            return heading_for(to, moves[hex])
        blocked.append((-steps, unit, moves, to, path))
    for _, unit, moves, to, path in sorted(blocked, key=itemgetter(0)):
        if move := _give_way(evaluator, unit, to, path, moves):
            return move
    return None


def _best_for_unit(
    evaluator: Evaluator, unit: Piece, moves: ByTarget, attacks: ByTarget, to: Destination | None
) -> Proposal | None:
    """For a unit that may still move. `to` is its assignment, or else the nearest hex to take."""
    attack = _best_attack(evaluator, unit, attacks) if attacks else None
    if attack and _could_step_in(evaluator, unit, attack.action.target):
        attack.priority = LAST  # If the others clear the objective first, this unit can take it.
        return attack
    if to and to.steps == 0 and to.purpose != "take":
        return attack
    if to and (to.steps <= RUSH_DISTANCE or to.purpose in DUTIES) and _is_urgent(evaluator, to):
        path = path_to(evaluator, unit, to)
        hex = next_hex(evaluator, unit, to, path, moves)
        rush = heading_for(to, moves[hex]) if hex else _give_way(evaluator, unit, to, path, moves)
        if rush:
            rush.priority = FIRST
            return rush

    if attacks is ATTACKS_COME_LATER:  # The best attack may be from where it stands.
        gain_here = best_attack_gain(evaluator, unit)
    else:
        gain_here = attack.gain if attack else 0.0
    if not unit.figures.moves_or_attacks:
        gain, hex = best_melee_hex(evaluator, unit, moves)
        if gain > gain_here:
            return Proposal(moves[hex], "engage", gain=gain)
    return attack if gain_here > 0 else _ONLY_ADVANCE


def _could_step_in(evaluator: Evaluator, unit: Piece, hex: str) -> bool:
    return hex in evaluator.key_hexes.to_take and evaluator.steps_to(unit, hex) == 1


def _is_urgent(evaluator: Evaluator, to: Destination) -> bool:
    return to.hex not in evaluator.state.occupants and (to.goal is None or to.goal.urgent)


def _best_attack(evaluator: Evaluator, unit: Piece, attacks: ByTarget) -> Proposal | None:
    most, best = 0.0, None
    for hex, action in attacks.items():
        target = evaluator.state.occupants.get(hex) or aimed_at(evaluator.context, unit, action)
        if (gain := attack_gain(evaluator, unit, target)) > most:
            most, best = gain, action
    return Proposal(best, "attack", gain=most) if best else None


def heading_for(to: Destination, move: Action) -> Proposal:
    return Proposal(move, to.purpose, to.hex, to.goal.reason if to.goal else "", -to.steps)


def _give_way(
    evaluator: Evaluator, unit: Piece, to: Destination, path: list[str], moves: ByTarget
) -> Proposal | None:
    """Step aside, where two friends each wait for the other's hex."""
    if to.purpose not in ("take", "hold") and blocks_a_friend(evaluator, unit, path):
        return Proposal(next(iter(moves.values())), "give way", path[0], gain=to.steps)
    return None
