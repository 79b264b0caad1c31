"""The greedy bot: the best blow it can strike now, or else a step towards one.

It is the yardstick for other bots and for balance studies, so a change to its play moves them all.
"""

from typing import NamedTuple

from bm_widget.battle.view import View, decision_of
from bm_widget.bots.gunnery import best_placement, shot_gain
from bm_widget.bots.marching import Destination, destination, is_in_the_way, way_to
from bm_widget.bots.mustering import muster
from bm_widget.bots.worth import Appraiser
from bm_widget.model.actions import END_TURN, PASS, Action, Hint, hint_of
from bm_widget.model.units import Piece
from bm_widget.rules.cannon import Placement
from bm_widget.rules.combat import targets
from bm_widget.rules.flow import Decision
from bm_widget.rules.hooks import Goal
from bm_widget.rules.muster.step import Step
from bm_widget.rules.reader import table_of

# This near to an objective, a unit makes for it rather than stop to fight.
DASH = 2

# What is done first. A unit that has moved must strike at once, or lose its attack.
WIN, FOLLOW_UP, OBJECTIVE, BLOW, LAST_BLOW, MARCH, GIVE_WAY = range(7, 0, -1)


class Plan(NamedTuple):
    urgency: int
    gain: float
    action: Action
    purpose: str
    hex: str = ""


def greedy(view: View, actions: list[Action]) -> Action:
    decision = decision_of(view)
    return (
        muster(view, decision) if isinstance(decision, Step) else _best_plan(view, decision).action
    )


def advise(view: View) -> Hint:
    """Greedy's action, with its reason."""
    decision = decision_of(view)
    if isinstance(decision, Step):
        return muster(view, decision)
    plan = _best_plan(view, decision)
    return hint_of(plan.action, _reason(plan))


def _best_plan(view: View, decision: Decision) -> Plan:
    appraiser = Appraiser(table_of(view), decision.side)
    if isinstance(decision, Placement):
        return Plan(BLOW, 0, best_placement(appraiser, decision), "place")

    orders: dict[str, list[Action]] = {}
    for action in decision.actions:
        if action.verb == "activate":
            return Plan(BLOW, 0, action, "activate")
        if action.origin:
            orders.setdefault(action.origin, []).append(action)
    occupants = appraiser.table.state.occupants
    plans = [plan for hex in orders if (plan := _plan_for(appraiser, occupants[hex], orders[hex]))]
    rest = Plan(0, 0, PASS if PASS in decision.actions else END_TURN, "rest")
    return max(plans, key=lambda plan: plan[:2], default=rest)


def _plan_for(appraiser: Appraiser, unit: Piece, orders: list[Action]) -> Plan | None:
    moves = {order.target: order for order in orders if order.verb == "move"}
    for goal in appraiser.goals:
        if goal.take and goal.hex in moves:
            return Plan(WIN, 0, moves[goal.hex], "win", goal.hex)

    blow = _best_blow(appraiser, unit, orders)
    if not moves:
        return blow and blow._replace(urgency=FOLLOW_UP)
    if blow and _could_walk_in(appraiser, unit, blow.action.target):
        return blow._replace(urgency=LAST_BLOW)
    place = destination(appraiser, unit)
    if place and place.purpose == "hold" and place.steps == 0:
        return blow
    if place and _is_pressing(appraiser, place) and (dash := _march(appraiser, unit, place, moves)):
        return dash._replace(urgency=OBJECTIVE)

    # An Ogre on a Move card has no blow on offer, yet where he stands may still be the best place.
    standing = blow.gain if blow else _best_gain(appraiser, unit)
    if not unit.figures.moves_or_attacks:
        gain, hex = max((_best_gain(appraiser, unit.moved_to(hex)), hex) for hex in moves)
        if gain > standing:
            return Plan(BLOW, gain, moves[hex], "engage")
    if standing > 0 or place is None:
        return blow
    return _march(appraiser, unit, place, moves)


def _could_walk_in(appraiser: Appraiser, unit: Piece, hex: str) -> bool:
    """If so, the others strike first: should they clear the objective, this unit takes it."""
    return Goal(hex, take=True) in appraiser.goals and appraiser.steps_to(unit, hex) == 1


def _is_pressing(appraiser: Appraiser, place: Destination) -> bool:
    free = place.hex not in appraiser.table.state.occupants
    return free and (place.purpose == "hold" or (place.purpose == "take" and place.steps <= DASH))


def _best_blow(appraiser: Appraiser, unit: Piece, orders: list[Action]) -> Plan | None:
    occupants = appraiser.table.state.occupants
    best = None
    for order in orders:
        if order.verb != "move":
            target = occupants[order.target]
            gain = (
                shot_gain(appraiser, unit, target)
                if order.verb == "fire"
                else appraiser.attack(unit, target)
            )
            if gain > (best.gain if best else 0):
                best = Plan(BLOW, gain, order, "blow")
    return best


def _best_gain(appraiser: Appraiser, unit: Piece) -> float:
    return max(
        (appraiser.attack(unit, enemy) for enemy in targets(appraiser.table.state, unit)),
        default=0.0,
    )


def _march(
    appraiser: Appraiser, unit: Piece, place: Destination, moves: dict[str, Action]
) -> Plan | None:
    way = way_to(appraiser.table.state, unit, place)
    if reachable := [hex for hex in way if hex in moves]:
        # The unit nearest its destination goes first, and so makes room for those behind it.
        return Plan(MARCH, -place.steps, moves[reachable[-1]], place.purpose, place.hex)
    if place.purpose == "fight" and is_in_the_way(appraiser, unit, way):
        return Plan(GIVE_WAY, place.steps, next(iter(moves.values())), "give way", way[0])
    return None


def _reason(plan: Plan) -> str:
    return {
        "blow": "This attack has the best expected gain.",
        "win": f"Taking {plan.hex} wins the battle.",
        "take": f"This heads for {plan.hex}, which wins the battle.",
        "hold": f"This keeps the enemy out of {plan.hex}.",
        "fight": f"This closes on the enemy on {plan.hex}.",
        "give way": f"This lets the unit on {plan.hex} through.",
        "engage": "The best attack is from there.",
        "place": "The tile does the most good there.",
        "activate": "The Ogre's cards are still to be turned.",
        "rest": "Nothing on offer is better than staying put.",
    }[plan.purpose]
