"""The greedy bot: the best blow it can strike now, or else a step towards one.

It is the yardstick for other bots and for balance studies, so a change to its play moves them all.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter

from bm_widget.bots.evaluation.cannon import best_placement, shot_gain, why_placed
from bm_widget.bots.evaluation.movement import (
    destination,
    duties,
    is_in_the_way,
    target_for,
    way_to,
)
from bm_widget.bots.evaluation.values import Destination, Evaluator, suits
from bm_widget.bots.greedy.setup import choose_setup
from bm_widget.core.actions import PASS, Action, Hint, hint_of
from bm_widget.core.units import Piece
from bm_widget.engine.view import View, decision_of
from bm_widget.rules.combat import aimed_at, targets
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Choice, Decision
from bm_widget.rules.hook_types import Goal, Option, Promise
from bm_widget.rules.movement import routes
from bm_widget.rules.position import context_of
from bm_widget.rules.secrets import seen_by
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.unit_decision import NOT_YET, ByTarget, Scope, UnitDecision
from bm_widget.rules.units.cannon import Placement, marks

# This near to an objective, a unit makes for it rather than stop to fight.
DASH = 2
# What a step towards the enemy is worth, against the points that a blow may take.
MARCHING = 0.2

# What is done first. A unit that has moved must strike at once, or lose its attack.
WIN, FOLLOW_UP, OBJECTIVE, BLOW, LAST_BLOW, MARCH, GIVE_WAY = range(7, 0, -1)


@dataclass(slots=True)
class Plan:
    urgency: int
    gain: float
    action: Action
    purpose: str
    hex: str = ""
    reason: str = ""


_MARCH = Plan(MARCH, 0, PASS, "")
_STEPS, _GAIN = itemgetter(0), attrgetter("gain")


def greedy(view: View, actions: list[Action]) -> Action:
    if len(actions) == 1:
        return actions[0]
    decision = decision_of(view)
    if isinstance(decision, SetupDecision):
        return choose_setup(view, decision)
    return best_plan(_Greed(context_of(view), decision.side), decision).action


def greedy_in(context: RuleContext, decision: Decision) -> Action:
    """The same once the armies are set up, for a caller with no view and no list of actions."""
    if isinstance(decision, UnitDecision):
        if not (decision.scopes() or decision.options()):
            return decision.endings[0]
    elif isinstance(decision, Choice):
        options = decision.choices
        if len(options) == 1 or not any(map(callable, map(_GAIN, options))):
            return max(options, key=_GAIN).action
    elif len(offered := decision.offered()) == 1:
        return offered[0]
    return best_plan(_Greed(seen_by(context, decision.side), decision.side), decision).action


def advise(view: View) -> Hint:
    """Greedy's action, with its reason."""
    decision = decision_of(view)
    if isinstance(decision, SetupDecision):
        return choose_setup(view, decision)
    return hint_for(best_plan(_Greed(context_of(view), decision.side), decision))


class OptionEvaluator(Evaluator):
    """What a module's options are priced with."""

    def promise(self, unit: Piece, steps: int) -> float:
        return self._or_march(unit, self._without_march(unit, steps))

    def price(self, option: Option) -> float:
        return option.gain(self) if callable(option.gain) else option.gain

    def favourite(self, options: Sequence[Option]) -> Option:
        return max(options, key=self.price)

    def _without_march(self, unit: Piece, steps: int) -> float:
        if not unit.hex:
            return MARCHING
        gain, ruleset = 0.0, unit.figures
        if ruleset.moves_or_attacks:
            gain = _best_gain(self, unit)
        elif self.has_foe_within(steps + 1 + self.state.grid.has_bridges, unit.hex):
            hexes = routes(self.context, unit, steps)
            gain, _ = _best_stand(self, unit, [unit.hex, *hexes])
        if ruleset.unit_class == "ogre":
            gain *= self.context.ruleset.ogre_cards.count("attack") * unit.lives / ruleset.lives
        return gain

    def _or_march(self, unit: Piece, gain: float, rival: float = 0.0) -> float:
        """The gain, or a march's if that is more. One sure to fall short of `rival` is ignored."""
        most = _march_gain(unit, 1, pressing=True)
        if gain >= most or rival > most or not unit.hex:
            return gain
        place = destination(self, unit)
        if place is None or not place.steps:
            return gain
        urgent = place.errand is not None and place.errand.urgent
        return max(
            gain, _march_gain(unit, place.steps, urgent or place.purpose in ("take", "hold"))
        )


class _Greed(OptionEvaluator):
    """Chooses as `OptionEvaluator` does, but plans no move that cannot be the best."""

    def favourite(self, options: Sequence[Option]) -> Option:
        prices, marchers = [], []
        for index, option in enumerate(options):
            if type(gain := option.gain) is Promise:
                if gain._blow is None:
                    gain._blow = self._without_march(gain.unit, gain.steps)
                prices.append(gain._blow)
                marchers.append((index, gain.unit))
            else:
                prices.append(self.price(option))
        rival = max(prices)
        for index, unit in marchers:
            prices[index] = self._or_march(unit, prices[index], rival)
        return options[prices.index(max(prices))]


def _march_gain(unit: Piece, steps: int, pressing: bool) -> float:
    """Among units with only marching to do, the strong and the near come first."""
    return MARCHING * (3 if pressing else 1) * (1 + unit.figures.combat / (2 + steps))


def best_plan(evaluator: OptionEvaluator, decision: Decision) -> Plan:
    if isinstance(decision, UnitDecision):
        return _best_order(evaluator, decision)
    if isinstance(decision, Placement):
        choice = best_placement(evaluator, decision)
        return Plan(BLOW, 0, choice, "place", reason=why_placed(evaluator, decision, choice))
    assert isinstance(decision, Choice), "Setting up is for `choose_setup`."
    best = evaluator.favourite(decision.choices)
    return Plan(BLOW, 0, best.action, "advised", reason=best.reason)


def _best_order(evaluator: OptionEvaluator, decision: UnitDecision) -> Plan:
    """Each kind of plan is looked for only if there is none of a more urgent kind."""
    scopes = decision.scopes()
    for unit, _, blows in scopes:
        if unit.hex in blows:
            return Plan(BLOW, 0, blows[unit.hex], "activate")
    prizes, may_move = evaluator.stakes.prizes, False
    for _, moves, _ in scopes:
        if moves:
            may_move = True
            for hex in prizes:
                if hex in moves:
                    return Plan(WIN, 0, moves[hex], "win", hex)
    if may_move and evaluator.context.hooks.goals:
        for goal in evaluator.shunned:
            scopes = [_avoiding(goal, scope) for scope in scopes]
    return (
        _follow_up(evaluator, decision, scopes)
        or _fight_or_march(evaluator, scopes)
        or Plan(0, 0, decision.endings[0], "rest" if scopes or decision.options() else "done")
    )


def _avoiding(goal: Goal, scope: Scope) -> Scope:
    unit, moves, blows = scope
    if goal.hex in moves and suits(goal, unit):
        return unit, {hex: move for hex, move in moves.items() if hex != goal.hex}, blows
    return scope


def _follow_up(
    evaluator: OptionEvaluator, decision: UnitDecision, scopes: list[Scope]
) -> Plan | None:
    """A unit that cannot move, or may not, has only its blow."""
    most, best = 0.0, None
    for unit, moves, blows in scopes:
        if not moves and (blow := _best_blow(evaluator, unit, blows)) and blow.gain > most:
            most, best, blow.urgency = blow.gain, blow, FOLLOW_UP
    if evaluator.context.hooks.extra_actions:
        for action, option in decision.options().items():
            if (gain := evaluator.price(option)) > most:
                most, best = gain, Plan(FOLLOW_UP, gain, action, "advised", reason=option.reason)
    return best


def _fight_or_march(evaluator: Evaluator, scopes: list[Scope]) -> Plan | None:
    best, marchers, prizes, posts = None, [], evaluator.stakes.prize, None
    for unit, moves, blows in scopes:
        if not moves:
            continue
        posts = duties(evaluator) if posts is None else posts
        duty = posts.get(unit.id)
        goal = duty or prizes[unit.figures.unit_class][unit.hex]
        plan = _plan_for(evaluator, unit, moves, blows, goal)
        if plan is _MARCH:
            marchers.append((unit, moves, duty))
        elif plan and (best is None or (plan.urgency, plan.gain) > (best.urgency, best.gain)):
            best = plan
    if best:
        return best

    # The unit nearest its destination goes first, and so makes room for those behind it.
    journeys = []
    for unit, moves, duty in marchers:
        if place := duty or target_for(evaluator, unit):
            journeys.append((place.steps, unit, moves, place))
    journeys.sort(key=_STEPS)
    blocked = []
    for steps, unit, moves, place in journeys:
        way = way_to(evaluator.state, unit, place)
        if plan := _march(place, way, moves):
            return plan
        blocked.append((-steps, unit, moves, place, way))
    blocked.sort(key=_STEPS)
    for _, unit, moves, place, way in blocked:
        if plan := _give_way(evaluator, unit, place, way, moves):
            return plan
    return None


def _plan_for(
    evaluator: Evaluator, unit: Piece, moves: ByTarget, orders: ByTarget, place: Destination | None
) -> Plan | None:
    """Gives `_MARCH` for a unit that has nothing better to do."""
    blow = _best_blow(evaluator, unit, orders) if orders else None
    if blow and _could_walk_in(evaluator, unit, blow.action.target):
        return Plan(LAST_BLOW, blow.gain, blow.action, "blow")
    if place and place.steps == 0 and place.purpose != "take":
        return blow
    if (
        place
        and (place.steps <= DASH or place.purpose == "hold")
        and _is_pressing(evaluator, place)
    ):
        way = way_to(evaluator.state, unit, place)
        if dash := _march(place, way, moves) or _give_way(evaluator, unit, place, way, moves):
            dash.urgency = OBJECTIVE
            return dash

    # While units are only moving no blow is on offer, yet where one stands may be the best place.
    standing = _best_gain(evaluator, unit) if orders is NOT_YET else blow.gain if blow else 0.0
    if not unit.figures.moves_or_attacks:
        gain, hex = _best_stand(evaluator, unit, moves)
        if gain > standing:
            return Plan(BLOW, gain, moves[hex], "engage")
    return blow if standing > 0 else _MARCH


def _best_stand(evaluator: Evaluator, unit: Piece, hexes: Iterable[str]) -> tuple[float, str]:
    """The best gain in melee from any of the hexes, and that hex."""
    context, foes, around = evaluator.context, evaluator.foes, evaluator.state.grid.around[1]
    most, best = 0.0, ""
    for hex in hexes:
        if foes.isdisjoint(around[hex]):
            continue
        there = unit.moved_to(hex)
        if context.hooks.changes_targets:
            enemies: Iterable[Piece] = targets(context, there)
        else:
            enemies = map(context.state.occupants.__getitem__, foes.intersection(around[hex]))
        for enemy in enemies:
            gain = evaluator.attack(there, enemy)
            if gain > most or (gain == most and hex > best):
                most, best = gain, hex
    return most, best


def _could_walk_in(evaluator: Evaluator, unit: Piece, hex: str) -> bool:
    """If so, the others strike first: should they clear the objective, this unit takes it."""
    return hex in evaluator.stakes.prizes and evaluator.steps_to(unit, hex) == 1


def _is_pressing(evaluator: Evaluator, place: Destination) -> bool:
    free = place.hex not in evaluator.state.occupants
    return free and (place.errand is None or place.errand.urgent)


def _best_blow(evaluator: Evaluator, unit: Piece, orders: ByTarget) -> Plan | None:
    most, best = 0.0, None
    for hex, order in orders.items():
        target = evaluator.state.occupants.get(hex) or aimed_at(evaluator.context, unit, order)
        fired = order.verb == "fire"
        gain = shot_gain(evaluator, unit, target) if fired else evaluator.attack(unit, target)
        if gain > most:
            most, best = gain, order
    return Plan(BLOW, most, best, "blow") if best else None


def _best_gain(evaluator: Evaluator, unit: Piece) -> float:
    context, most = evaluator.context, 0.0
    if unit.figures.unit_class == "cannon":
        return max([most, *(shot_gain(evaluator, unit, target) for target in marks(context, unit))])
    if evaluator.has_foe_within(unit.figures.range, unit.hex):
        for enemy in targets(context, unit):
            most = max(most, evaluator.attack(unit, enemy))
    return most


def _march(place: Destination, way: list[str], moves: ByTarget) -> Plan | None:
    for hex in reversed(way):
        if hex in moves:
            return heading_for(place, moves[hex])
    return None


def heading_for(place: Destination, move: Action) -> Plan:
    reason = place.errand.reason if place.errand else ""
    return Plan(MARCH, -place.steps, move, place.purpose, place.hex, reason)


def _give_way(
    evaluator: Evaluator, unit: Piece, place: Destination, way: list[str], moves: ByTarget
) -> Plan | None:
    if place.purpose in ("fight", "close", "visit") and is_in_the_way(evaluator, unit, way):
        return Plan(GIVE_WAY, place.steps, next(iter(moves.values())), "give way", way[0])
    return None


def hint_for(plan: Plan) -> Hint:
    reason = (
        plan.reason
        or {
            "advised": "It is the best on offer.",
            "visit": f"This heads for {plan.hex}.",
            "close": f"This heads for {plan.hex}, to attack from there.",
            "blow": "This attack has the best expected gain.",
            "win": f"Taking {plan.hex} wins the battle.",
            "take": f"This heads for {plan.hex}, which wins the battle.",
            "hold": f"This keeps the enemy out of {plan.hex}.",
            "fight": f"This closes on the enemy on {plan.hex}.",
            "give way": f"This lets the unit on {plan.hex} through.",
            "engage": "The best attack is from there.",
            "activate": "The Ogre's cards are still to be turned.",
            "rest": "Nothing on offer is better than staying put.",
            "done": "There is nothing else to do.",
        }[plan.purpose]
    )
    return hint_of(plan.action, reason)
