"""How the greedy bot sets up. It varies with the seed, so that its battles are not all alike."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from bm_widget.bots.evaluation.values import Evaluator, strength, suits
from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.core.hexes import coordinates, distance
from bm_widget.core.terrain import TERRAIN, TerrainKind, split_sides
from bm_widget.core.units import Piece, UnitKind, enemy_of
from bm_widget.core.zones import EDGES, Zone, edge_zone
from bm_widget.engine.view import View
from bm_widget.probability.deck import cards_for
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import context_of
from bm_widget.rules.setup.buying import END_BUYING, Purchase
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.deployment import Deployment
from bm_widget.rules.setup.space import for_sale, zones_from
from bm_widget.rules.setup.terrain import END_TERRAIN, TerrainChoice

# The pieces that it lays, in this order.
TERRAIN_TO_LAY = ("tower", "ford", "marsh", "ditch", "ditch", "hedge", "hedge", "hedge")
# Pieces this far apart can never join into a wall, or close a ford.
SPACING = 2
FAR = 1000  # More hexes than any map spans.


def choose_setup(view: View, decision: SetupDecision) -> Hint:
    if isinstance(decision, Purchase):
        return _buy(view, decision)
    if isinstance(decision, TerrainChoice):
        return _lay(view, decision)
    if isinstance(decision, Deployment):
        return _deploy(view, decision)
    return _pick_edge(view, decision)


def _one_of_the_best(
    view: View, actions: Sequence[Action], cost: Callable[[Action], float], slack: float
) -> Action:
    """A random one of the actions whose cost is within `slack` of the lowest."""
    costs = [cost(action) for action in actions]
    limit = min(costs) + slack
    return view.choice(
        [action for action, cost in zip(actions, costs, strict=True) if cost <= limit]
    )


def _buy(view: View, decision: Purchase) -> Hint:
    purchases = [action for action in decision.actions if action != END_BUYING]
    if not purchases:
        return hint_of(END_BUYING, "Nothing more can be bought.")
    context = context_of(view)
    left, owned = (
        decision.maximum - decision.spent,
        Counter(action.piece for action in decision.taken()),
    )
    prices = {kind.points for kind in for_sale(context, decision.side)}
    wasted = [0]  # For each number of points, the fewest of them that must go unspent.
    for points in range(1, left + 1):
        wasted.append(min((wasted[points - p] for p in prices if p <= points), default=points))

    def cost(action: Action) -> float:
        kind = context.ruleset.kind(action.piece)
        # Each one bought is worth less than the last, which keeps the army mixed.
        return wasted[left - kind.points] + (1 + owned[kind.name]) / (1 + _value(context, kind))

    best = _one_of_the_best(view, purchases, cost, slack=0.03)
    return hint_of(best, "It is good value, and leaves no more points unspent than need be.")


def _value(context: RuleContext, kind: UnitKind) -> float:
    """The kind's strength in one pass through the deck, for each point of its cost."""
    return cards_for([kind], context.ruleset.deck, context.ruleset) * strength(kind) / kind.points


def _lay(view: View, decision: TerrainChoice) -> Hint:
    grid = context_of(view).state.grid
    edges = {hex for edge in EDGES for hex in edge_zone(grid.map, edge)}
    taken = [*grid.tiles, *(hex for hedge in grid.hedges for hex in hedge)]
    taken += [hex for hex in grid.map if grid.terrain_kind(hex).crossing]
    clear = {
        hex
        for hex in grid.map
        if hex not in edges and all(distance(hex, other) >= SPACING for other in taken)
    }
    spots: dict[str, list[Action]] = {}
    for action in decision.actions:
        if action.target in clear and (action.origin or action.target) in clear:
            spots.setdefault(_kind_laid(action.piece), []).append(action)
    centre = _middle(tuple(grid.map))
    laid = Counter(_kind_laid(action.piece) for action in decision.laid)
    # Terrain that the battle adds to the box comes next after the tower, each kind in turn.
    added = sorted((kind for kind in decision.box.added if kind in spots), key=laid.__getitem__)
    usual = [*Counter(TERRAIN_TO_LAY) - laid]
    for kind in sorted([*added, *usual], key=lambda kind: kind != TERRAIN_TO_LAY[0]):
        if kind in spots:
            slack = 1 if kind in TERRAIN and TERRAIN[kind].high_ground else FAR
            best = _one_of_the_best(view, spots[kind], lambda a: distance(a.target, centre), slack)
            return hint_of(best, "It lies between the armies, whichever edge is picked.")
    return hint_of(END_TERRAIN, "That is enough terrain to leave the field open.")


@lru_cache(maxsize=256)
def _kind_laid(piece: str) -> str:
    return split_sides(piece)[0]


def _pick_edge(view: View, decision: SetupDecision) -> Hint:
    context = context_of(view)
    grid = context.state.grid
    cover = {hex: kind.cover for hex in grid.tiles if (kind := grid.terrain_kind(hex)).cover > 0}
    goal_hex = max(cover, key=cover.__getitem__) if cover else _middle(tuple(grid.map))
    distances = grid.distances_to("infantry", goal_hex, 1)

    def cost(action: Action) -> float:
        zones = zones_from(context, action.piece)
        own, other = (
            _mean([distances[hex] for hex in zones[side] if distances[hex] is not None] or [FAR])
            for side in (decision.side, enemy_of(decision.side))
        )
        return own - other

    goal = f"the {grid.terrain(goal_hex)}" if cover else "the middle"
    best = _one_of_the_best(view, decision.actions, cost, slack=0.25)
    return hint_of(best, f"From there the army can best reach {goal} before the enemy.")


def _deploy(view: View, decision: Deployment) -> Hint:
    context = context_of(view)
    grid, units = context.state.grid, decision.by_name()
    enemies = tuple(unit.hex for unit in context.state.units.values() if unit.side != decision.side)
    facing = enemies if context.state.turn else context.state.zones.get(enemy_of(decision.side))
    facing = facing or enemies or (_middle(tuple(grid.map)),)
    centre = _middle(facing)
    distances = grid.distances_to("cavalry", centre, 1)
    to_enemy = {hex: min(distance(hex, other) for other in facing) for hex in decision.zone}
    front = min(to_enemy.values())

    # With face-down units the order is random, since a fixed one would tell the enemy their kinds.
    names = [*dict.fromkeys(action.piece for action in decision.actions if action.piece)]
    if context.scenario.deployment == "hidden":
        name = view.choice(names)
    else:
        name = min(names, key=lambda name: (_depth(units[name]), -units[name].figures.combat))
    unit = units[name]

    visits = Evaluator(context, decision.side).goals("visit")
    goal_hexes = {goal.hex for goal in visits if suits(goal, unit)}

    def cost(action: Action) -> float:
        hex = action.target
        return (
            1.5 * abs(to_enemy[hex] - front - _depth(unit))
            + (distance(hex, centre) + 2 if distances[hex] is None else distances[hex]) / 2
            - _cover(grid.terrain_kind(hex), unit)
            - (3 if hex in goal_hexes else 0)
        )

    best = _one_of_the_best(view, [a for a in decision.actions if a.piece == name], cost, slack=0.5)
    place = "behind the front line" if _depth(unit) else "as far forward as there is room"
    return hint_of(best, f"The {unit.kind} {unit.figures.agree('belong', 'belongs')} {place}.")


def _cover(terrain: TerrainKind, unit: Piece) -> int:
    """A die is good for any unit, and a ditch for one that shoots from behind the front."""
    if dice := terrain.cover + terrain.attack:
        return max(-3, min(3, 2 * dice))
    return 1 if terrain.has_sides and _depth(unit) else 0


def _depth(unit: Piece) -> int:
    """How many hexes behind the front the unit should stand."""
    if unit.figures.traits.artillery:
        return 2
    return 1 if unit.figures.missile else 0


def _middle(hexes: Zone) -> str:
    places = [coordinates(hex) for hex in hexes]
    across, down = _mean([x for x, _ in places]), _mean([row for _, row in places])
    # A step of x is half a hex's width, and a row is √3 times that.
    squares = [(x - across) ** 2 + 3 * (row - down) ** 2 for x, row in places]
    return hexes[squares.index(min(squares))]


def _mean(values: Sequence[int]) -> float:
    return sum(values) / len(values)
