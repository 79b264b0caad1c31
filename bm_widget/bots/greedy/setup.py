"""How the greedy bot sets up. It varies with the seed, so that its battles are not all alike."""

from collections import Counter
from collections.abc import Callable, Sequence

from bm_widget.bots.evaluation.values import Evaluator, suits
from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.core.hexes import coordinates, distance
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

FIELD = ("tower", "ford", "marsh", "ditch", "ditch", "hedge", "hedge", "hedge")
# Pieces this far apart can never join into a wall, or close a ford.
SPACING = 2
FAR = 1000


def choose_setup(view: View, step: SetupDecision) -> Hint:
    if isinstance(step, Purchase):
        return _buy(view, step)
    if isinstance(step, TerrainChoice):
        return _lay(view, step)
    if isinstance(step, Deployment):
        return _deploy(view, step)
    return _pick_edge(view, step)


def _one_of_the_best(
    view: View, actions: Sequence[Action], cost: Callable[[Action], float], slack: float
) -> Action:
    costs = [cost(action) for action in actions]
    limit = min(costs) + slack
    return view.choice(
        [action for action, cost in zip(actions, costs, strict=True) if cost <= limit]
    )


def _buy(view: View, step: Purchase) -> Hint:
    purchases = [action for action in step.actions if action != END_BUYING]
    if not purchases:
        return hint_of(END_BUYING, "Nothing more can be bought.")
    context = context_of(view)
    left, owned = step.maximum - step.spent, Counter(action.piece for action in step.taken())
    prices = {kind.points for kind in for_sale(context, step.side)}
    wasted = [0]  # For each sum, the least of it that must go unspent.
    for points in range(1, left + 1):
        wasted.append(min((wasted[points - p] for p in prices if p <= points), default=points))

    def cost(action: Action) -> float:
        kind = context.ruleset.kind(action.piece)
        # Each one bought is worth less than the last, which keeps the army mixed.
        return wasted[left - kind.points] + (1 + owned[kind.name]) / (1 + _value(context, kind))

    best = _one_of_the_best(view, purchases, cost, slack=0.03)
    return hint_of(best, "It is good value, and leaves no more points unspent than need be.")


def _value(context: RuleContext, kind: UnitKind) -> float:
    """The dice that a point buys, over a pass of the deck."""
    return cards_for(kind.name, context.ruleset.deck, context.ruleset) * kind.combat / kind.points


def _lay(view: View, step: TerrainChoice) -> Hint:
    grid = context_of(view).state.grid
    edges = {hex for edge in EDGES for hex in edge_zone(grid.map, edge)}
    taken = [*grid.tiles, *(hex for hedge in grid.hedges for hex in hedge)]
    taken += [hex for hex in grid.map if grid.map[hex] == "ford"]
    clear = {
        hex
        for hex in grid.map
        if hex not in edges and all(distance(hex, other) >= SPACING for other in taken)
    }
    spots: dict[str, list[Action]] = {}
    for action in step.actions:
        if action.target in clear and (action.origin or action.target) in clear:
            spots.setdefault(action.piece.split()[0], []).append(action)
    centre = _middle(tuple(grid.map))
    for kind in Counter(FIELD) - Counter(action.piece.split()[0] for action in step.laid):
        if kind in spots:
            slack = 1 if kind == "tower" else FAR
            best = _one_of_the_best(view, spots[kind], lambda a: distance(a.target, centre), slack)
            return hint_of(best, "It lies between the armies, whichever edge is picked.")
    return hint_of(END_TERRAIN, "That is enough terrain to leave the field open.")


def _pick_edge(view: View, step: SetupDecision) -> Hint:
    context = context_of(view)
    grid = context.state.grid
    towers = [hex for hex in grid.tiles if grid.terrain(hex) == "tower"]
    prize = towers[0] if towers else _middle(tuple(grid.map))
    walks = grid.walks_to("infantry", prize, 1)

    def cost(action: Action) -> float:
        zones = zones_from(context, action.piece)
        own, other = (
            _mean([walks[hex] for hex in zones[side] if walks[hex] is not None] or [FAR])
            for side in (step.side, enemy_of(step.side))
        )
        return own - other

    goal = "the tower" if towers else "the middle"
    best = _one_of_the_best(view, step.actions, cost, slack=0.25)
    return hint_of(best, f"From there the army has the best lead in the race for {goal}.")


def _deploy(view: View, step: Deployment) -> Hint:
    context = context_of(view)
    grid, units = context.state.grid, step.by_name()
    foes = tuple(unit.hex for unit in context.state.units.values() if unit.side != step.side)
    facing = foes if context.state.turn else context.state.zones.get(enemy_of(step.side))
    facing = facing or foes or (_middle(tuple(grid.map)),)
    centre = _middle(facing)
    walks = grid.walks_to("cavalry", centre, 1)
    gaps = {hex: min(distance(hex, other) for other in facing) for hex in step.zone}
    front = min(gaps.values())

    # The order is by chance where it would otherwise give a face-down unit away.
    names = [*dict.fromkeys(action.piece for action in step.actions if action.piece)]
    if context.scenario.deployment == "hidden":
        name = view.choice(names)
    else:
        name = min(names, key=lambda name: (_rank(units[name]), -units[name].figures.combat))
    unit = units[name]

    visits = Evaluator(context, step.side).goals()["visit"]
    posts = {goal.hex for goal in visits if suits(goal, unit)}

    def cost(action: Action) -> float:
        hex = action.target
        cover = {"tower": 3, "ditch": bool(_rank(unit))}.get(grid.terrain(hex), 0)
        return (
            1.5 * abs(gaps[hex] - front - _rank(unit))
            + (distance(hex, centre) + 2 if walks[hex] is None else walks[hex]) / 2
            - cover
            - 3 * (hex in posts)
        )

    best = _one_of_the_best(view, [a for a in step.actions if a.piece == name], cost, slack=0.5)
    place = "behind the front line" if _rank(unit) else "as far forward as there is room"
    return hint_of(best, f"The {unit.kind} {unit.figures.agree('belong', 'belongs')} {place}.")


def _rank(unit: Piece) -> int:
    """How many hexes behind the front the unit should stand."""
    return 2 if unit.figures.unit_class == "cannon" else int(unit.figures.missile)


def _middle(hexes: Zone) -> str:
    places = [coordinates(hex) for hex in hexes]
    across, down = _mean([x for x, _ in places]), _mean([row for _, row in places])
    # A step of x is half a hex's width, and a row is √3 times that.
    gaps = [(x - across) ** 2 + 3 * (row - down) ** 2 for x, row in places]
    return hexes[gaps.index(min(gaps))]


def _mean(values: Sequence[int]) -> float:
    return sum(values) / len(values)
