"""The greedy bot: the best blow it can strike now, or else a step towards one.

It is the yardstick for other bots and for balance studies, so a change to its play moves them all.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter, itemgetter

from bm_widget.battle.view import View, decision_of
from bm_widget.bots.gunnery import best_placement, shot_gain
from bm_widget.bots.marching import destination, duties, is_in_the_way, quarry, way_to
from bm_widget.bots.mustering import muster
from bm_widget.bots.worth import Appraiser, Destination, suits
from bm_widget.model.actions import END_MOVES, PASS, Action, Hint, hint_of
from bm_widget.model.units import Piece
from bm_widget.rules.cannon import Placement, marks
from bm_widget.rules.combat import aimed_at, targets
from bm_widget.rules.flow import Choice, Decision
from bm_widget.rules.movement import routes
from bm_widget.rules.muster.step import Step
from bm_widget.rules.reader import table_of
from bm_widget.rules.terms import Option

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


Moves = dict[str, Action]  # By the hex moved to.
_MARCH = Plan(MARCH, 0, PASS, "")
_GAIN, _STEPS = attrgetter("gain"), itemgetter(0)


def greedy(view: View, actions: list[Action]) -> Action:
    if len(actions) == 1:
        return actions[0]
    decision = decision_of(view)
    if isinstance(decision, Step):
        return muster(view, decision)
    return best_plan(Counsel(table_of(view), decision.side), decision).action


def advise(view: View) -> Hint:
    """Greedy's action, with its reason."""
    decision = decision_of(view)
    if isinstance(decision, Step):
        return muster(view, decision)
    return hint_for(best_plan(Counsel(table_of(view), decision.side), decision))


class Counsel(Appraiser):
    """What a module's options are priced with."""

    def promise(self, unit: Piece, steps: int) -> float:
        if not unit.hex:
            return MARCHING
        gain = 0.0
        if unit.figures.moves_or_attacks:
            gain = _best_gain(self, unit)
        elif self.has_foe_within(steps + 2, unit.hex):  # One more, for a step over a gate.
            gain, _ = _best_stand(self, unit, [unit.hex, *routes(self.table, unit, steps)])
        if unit.figures.unit_class == "ogre":
            gain *= self.table.figures.ogre_cards.count("attack") * unit.lives / unit.figures.lives
        if gain >= MARCHING * 3 * (1 + unit.figures.combat / 3):  # No march could beat it.
            return gain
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


def best_plan(appraiser: Counsel, decision: Decision) -> Plan:
    if isinstance(decision, Placement):
        return Plan(BLOW, 0, best_placement(appraiser, decision), "place")
    if isinstance(decision, Choice):
        best = max(decision.choices, key=appraiser.price)
        return Plan(BLOW, 0, best.action, "advised", reason=best.reason)

    moves: dict[str, Moves] = {}
    blows: dict[str, list[Action]] = {}
    open_to: Moves = {}
    origin, actions = "", decision.offered()
    for action in actions:
        if action.verb == "move":
            if action.origin != origin:
                open_to = moves[origin := action.origin] = {}
            open_to[action.target] = action
        elif action.verb in ("attack", "fire"):
            blows.setdefault(action.origin, []).append(action)
        elif action.verb == "activate":
            return Plan(BLOW, 0, action, "activate")
    # Each kind of plan is looked for only if there is none of a more urgent kind.
    plan = (
        (_win(appraiser, moves) if appraiser.stakes.prizes else None)
        or _follow_up(appraiser, decision, moves, blows)
        or _fight_or_march(appraiser, moves, blows)
    )
    return plan or resting(actions)


def resting(actions: list[Action]) -> Plan:
    return Plan(0, 0, actions[-1 - (actions[-2:-1] in ([PASS], [END_MOVES]))], "rest")


def _win(appraiser: Appraiser, moves: dict[str, Moves]) -> Plan | None:
    for open_to in moves.values():
        for hex in appraiser.stakes.prizes:
            if hex in open_to:
                return Plan(WIN, 0, open_to[hex], "win", hex)
    return None


def _follow_up(
    appraiser: Counsel, decision: Decision, moves: dict[str, Moves], blows: dict[str, list[Action]]
) -> Plan | None:
    """A unit that cannot move, or may not, has only its blow. It takes out the moves to shun."""
    occupants, plans = appraiser.state.occupants, []
    for goal in appraiser.shunned:
        for origin, open_to in moves.items():
            if goal.hex in open_to and suits(goal, occupants[origin]):
                del open_to[goal.hex]
    for origin, orders in blows.items():
        if not moves.get(origin) and (blow := _best_blow(appraiser, occupants[origin], orders)):
            blow.urgency = FOLLOW_UP
            plans.append(blow)
    for action, option in (
        decision.options().items() if appraiser.table.hooks["extra_actions"] else ()
    ):
        if (gain := appraiser.price(option)) > 0:
            plans.append(Plan(FOLLOW_UP, gain, action, "advised", reason=option.reason))
    return max(plans, key=_GAIN) if plans else None


def _fight_or_march(
    appraiser: Appraiser, moves: dict[str, Moves], blows: dict[str, list[Action]]
) -> Plan | None:
    occupants, best = appraiser.state.occupants, None
    posts, prizes, marchers = duties(appraiser) if moves else {}, appraiser.stakes.prize, []
    for origin, open_to in moves.items():
        if not open_to:
            continue
        unit = occupants[origin]
        goal = posts.get(unit.id) or prizes[unit.figures.unit_class][origin]
        plan = _plan_for(appraiser, unit, open_to, blows.get(origin), goal)
        if plan is _MARCH:
            marchers.append(unit)
        elif plan and (best is None or (plan.urgency, plan.gain) > (best.urgency, best.gain)):
            best = plan
    if best:
        return best

    # The unit nearest its destination goes first, and so makes room for those behind it.
    journeys = []
    for unit in marchers:
        if place := posts.get(unit.id) or quarry(appraiser, unit):
            journeys.append((place.steps, unit, place))
    journeys.sort(key=_STEPS)
    blocked = []
    for _, unit, place in journeys:
        way = way_to(appraiser.state, unit, place)
        if plan := _march(place, way, moves[unit.hex]):
            return plan
        blocked.append((unit, place, way))
    blocked.sort(key=lambda journey: -journey[1].steps)
    for unit, place, way in blocked:
        if plan := _give_way(appraiser, unit, place, way, moves[unit.hex]):
            return plan
    return None


def _plan_for(
    appraiser: Appraiser,
    unit: Piece,
    moves: Moves,
    orders: list[Action] | None,
    place: Destination | None,
) -> Plan | None:
    """Gives `_MARCH` for a unit that has nothing better to do."""
    blow = _best_blow(appraiser, unit, orders) if orders else None
    if blow and _could_walk_in(appraiser, unit, blow.action.target):
        return Plan(LAST_BLOW, blow.gain, blow.action, "blow")
    if place and place.steps == 0 and place.purpose != "take":
        return blow
    if (
        place
        and (place.steps <= DASH or place.purpose == "hold")
        and _is_pressing(appraiser, place)
    ):
        way = way_to(appraiser.state, unit, place)
        if dash := _march(place, way, moves) or _give_way(appraiser, unit, place, way, moves):
            dash.urgency = OBJECTIVE
            return dash

    # While units are only moving no blow is on offer, yet where one stands may be the best place.
    figures, standing = unit.figures, blow.gain if blow else 0.0
    if figures.moves_or_attacks:
        if not orders and (
            figures.unit_class == "cannon" or appraiser.has_foe_within(figures.range, unit.hex)
        ):
            standing = _best_gain(appraiser, unit)
    else:
        if not orders and appraiser.has_foe_within(1, unit.hex):
            standing, _ = _best_stand(appraiser, unit, (unit.hex,))
        gain, hex = _best_stand(appraiser, unit, moves)
        if gain > standing:
            return Plan(BLOW, gain, moves[hex], "engage")
    return blow if standing > 0 else _MARCH


def _best_stand(appraiser: Appraiser, unit: Piece, hexes: Iterable[str]) -> tuple[float, str]:
    """The best gain in melee from any of the hexes, and that hex."""
    foes, around = appraiser.foes, appraiser.state.ground.discs[1]
    occupant = appraiser.state.occupants.__getitem__
    best, restricted = (0.0, ""), appraiser.table.hooks.changes_targets
    for hex in hexes:
        if not foes.isdisjoint(around[hex]):
            there = unit.moved_to(hex)
            near = foes & around[hex]
            for enemy in targets(appraiser.table, there) if restricted else map(occupant, near):
                if (found := (appraiser.attack(there, enemy), hex)) > best:
                    best = found
    return best


def _could_walk_in(appraiser: Appraiser, unit: Piece, hex: str) -> bool:
    """If so, the others strike first: should they clear the objective, this unit takes it."""
    return hex in appraiser.stakes.prizes and appraiser.steps_to(unit, hex) == 1


def _is_pressing(appraiser: Appraiser, place: Destination) -> bool:
    free = place.hex not in appraiser.state.occupants
    return free and (place.errand is None or place.errand.urgent)


def _best_blow(appraiser: Appraiser, unit: Piece, orders: list[Action]) -> Plan | None:
    most, best = 0.0, None
    for order in orders:
        target = aimed_at(appraiser.table, unit, order)
        fired = order.verb == "fire"
        gain = shot_gain(appraiser, unit, target) if fired else appraiser.attack(unit, target)
        if gain > most:
            most, best = gain, order
    return Plan(BLOW, most, best, "blow") if best else None


def _best_gain(appraiser: Appraiser, unit: Piece) -> float:
    table, most = appraiser.table, 0.0
    if unit.figures.unit_class == "cannon":
        return max([most, *(shot_gain(appraiser, unit, target) for target in marks(table, unit))])
    for enemy in targets(table, unit):
        most = max(most, appraiser.attack(unit, enemy))
    return most


def _march(place: Destination, way: list[str], moves: Moves) -> Plan | None:
    for hex in reversed(way):
        if hex in moves:
            reason = place.errand.reason if place.errand else ""
            return Plan(MARCH, -place.steps, moves[hex], place.purpose, place.hex, reason)
    return None


def _give_way(
    appraiser: Appraiser, unit: Piece, place: Destination, way: list[str], moves: Moves
) -> Plan | None:
    if place.purpose in ("fight", "close", "visit") and is_in_the_way(appraiser, unit, way):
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
            "place": "The tile does the most good there.",
            "activate": "The Ogre's cards are still to be turned.",
            "rest": "Nothing on offer is better than staying put.",
        }[plan.purpose]
    )
    return hint_of(plan.action, reason)
