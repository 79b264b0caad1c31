"""The greedy bot: the best blow it can strike now, or else a step towards one.

It is the yardstick for other bots and for balance studies, so a change to its play moves them all.
"""

from typing import NamedTuple

from bm_widget.battle.view import View, decision_of
from bm_widget.bots.gunnery import best_placement, shot_gain
from bm_widget.bots.marching import Destination, destination, is_in_the_way, way_to
from bm_widget.bots.mustering import muster
from bm_widget.bots.worth import Appraiser, suits
from bm_widget.model.actions import END_MOVES, END_TURN, PASS, Action, Hint, hint_of
from bm_widget.model.units import Piece
from bm_widget.rules.cannon import Placement, marks
from bm_widget.rules.combat import aimed_at, targets
from bm_widget.rules.flow import Choice, Decision
from bm_widget.rules.movement import routes
from bm_widget.rules.muster.step import Step
from bm_widget.rules.reader import table_of
from bm_widget.rules.terms import Goal, Option

# This near to an objective, a unit makes for it rather than stop to fight.
DASH = 2
# What a step towards the enemy is worth, against the points that a blow may take.
MARCHING = 0.2

# What is done first. A unit that has moved must strike at once, or lose its attack.
WIN, FOLLOW_UP, OBJECTIVE, BLOW, LAST_BLOW, MARCH, GIVE_WAY = range(7, 0, -1)


class Plan(NamedTuple):
    urgency: int
    gain: float
    action: Action
    purpose: str
    hex: str = ""
    reason: str = ""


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


class Counsel(Appraiser):
    """What a module's options are priced with."""

    def promise(self, unit: Piece, steps: int) -> float:
        if not unit.hex:
            return MARCHING
        hexes = [] if unit.figures.moves_or_attacks else routes(self.table, unit, steps)
        gain = max(_best_gain(self, unit.moved_to(hex)) for hex in [unit.hex, *hexes])
        if unit.figures.unit_class == "ogre":
            gain *= self.table.figures.ogre_cards.count("attack") * unit.lives / unit.figures.lives
        place = destination(self, unit)
        if place is None or not place.steps:
            return gain
        pressing = place.purpose in ("take", "hold") or (place.errand and place.errand.urgent)
        # Among units with only marching to do, the strong and the near come first.
        return max(
            gain, MARCHING * (3 if pressing else 1) * (1 + unit.figures.combat / (2 + place.steps))
        )

    def price(self, option: Option) -> float:
        return option.gain(self) if callable(option.gain) else option.gain


def _best_plan(view: View, decision: Decision) -> Plan:
    appraiser = Counsel(table_of(view), decision.side)
    if isinstance(decision, Placement):
        return Plan(BLOW, 0, best_placement(appraiser, decision), "place")
    if isinstance(decision, Choice):
        best = max(decision.choices, key=appraiser.price)
        return Plan(BLOW, 0, best.action, "advised", reason=best.reason)

    orders: dict[str, list[Action]] = {}
    for action in decision.actions:
        if action.verb == "activate":
            return Plan(BLOW, 0, action, "activate")
        if action.origin and action.verb in ("move", "attack", "fire"):
            orders.setdefault(action.origin, []).append(action)
    occupants = appraiser.table.state.occupants
    plans = [plan for hex in orders if (plan := _plan_for(appraiser, occupants[hex], orders[hex]))]
    for action, option in decision.options().items():
        if (gain := appraiser.price(option)) > 0:
            plans.append(Plan(FOLLOW_UP, gain, action, "advised", reason=option.reason))
    done = next(action for action in (PASS, END_MOVES, END_TURN) if action in decision.actions)
    return max(plans, key=lambda plan: plan[:2], default=Plan(0, 0, done, "rest"))


def _plan_for(appraiser: Appraiser, unit: Piece, orders: list[Action]) -> Plan | None:
    moves = {order.target: order for order in orders if order.verb == "move"}
    for goal in appraiser.goals:
        if goal.purpose == "take" and goal.hex in moves:
            return Plan(WIN, 0, moves[goal.hex], "win", goal.hex)
    for goal in appraiser.shunned:
        if goal.hex in moves and suits(goal, unit):
            del moves[goal.hex]

    blow = _best_blow(appraiser, unit, orders)
    if not moves:
        return blow and blow._replace(urgency=FOLLOW_UP)
    if blow and _could_walk_in(appraiser, unit, blow.action.target):
        return blow._replace(urgency=LAST_BLOW)
    place = destination(appraiser, unit)
    if place and place.purpose in ("hold", "visit") and place.steps == 0:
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
    return Goal(hex, "take") in appraiser.goals and appraiser.steps_to(unit, hex) == 1


def _is_pressing(appraiser: Appraiser, place: Destination) -> bool:
    free = place.hex not in appraiser.table.state.occupants
    urgent = place.purpose == "take" or bool(place.errand and place.errand.urgent)
    return free and (place.purpose == "hold" or (urgent and place.steps <= DASH))


def _best_blow(appraiser: Appraiser, unit: Piece, orders: list[Action]) -> Plan | None:
    best = None
    for order in orders:
        if order.verb != "move":
            target = aimed_at(appraiser.table, unit, order)
            gain = (
                shot_gain(appraiser, unit, target)
                if order.verb == "fire"
                else appraiser.attack(unit, target)
            )
            if gain > (best.gain if best else 0):
                best = Plan(BLOW, gain, order, "blow")
    return best


def _best_gain(appraiser: Appraiser, unit: Piece) -> float:
    table = appraiser.table
    if unit.figures.unit_class == "cannon":
        gains = [shot_gain(appraiser, unit, target) for target in marks(table, unit)]
    else:
        gains = [appraiser.attack(unit, enemy) for enemy in targets(table, unit)]
    return max([0.0, *gains])


def _march(
    appraiser: Appraiser, unit: Piece, place: Destination, moves: dict[str, Action]
) -> Plan | None:
    way = way_to(appraiser.table.state, unit, place)
    if reachable := [hex for hex in way if hex in moves]:
        # The unit nearest its destination goes first, and so makes room for those behind it.
        reason = place.errand.reason if place.errand else ""
        return Plan(MARCH, -place.steps, moves[reachable[-1]], place.purpose, place.hex, reason)
    if place.purpose in ("fight", "close", "visit") and is_in_the_way(appraiser, unit, way):
        return Plan(GIVE_WAY, place.steps, next(iter(moves.values())), "give way", way[0])
    return None


def _reason(plan: Plan) -> str:
    return (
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
            "place": "The tile does the most good there.",
            "activate": "The Ogre's cards are still to be turned.",
            "rest": "Nothing on offer is better than staying put.",
        }[plan.purpose]
    )
