"""Random battles to train on, so that every built-in battle is new to the expert."""

from random import Random

import bm_widget as bm
from bm_widget.core.hexes import coordinates
from bm_widget.core.ruleset import standard_ruleset
from bm_widget.core.units import SIDES, enemy_of

MAT = bm.Scenario().map
KINDS = standard_ruleset().kinds
# The share of the battles that has each of these.
FULL_ARMIES, ON_THE_MAT, TOWER, NEW_UNITS, WOODS = 0.5, 0.75, 0.7, 0.12, 0.1
HANDS, CONTROL_POINTS = 0.06, 0.1
TOWER_IS_OBJECTIVE, DUG_IN = 0.6, 0.2  # Shares of the towers, and of the units that shoot.
RANKS = 4  # The rows that an army stands in.


def random_battle(random: Random) -> bm.Scenario:
    map = MAT if random.random() < ON_THE_MAT else bm.Map.open(random.randint(8, 12), 12)
    free = [hex for hex in map if map[hex] in ("open", "road")]
    random.shuffle(free)
    north = random.choice(SIDES)
    front = random.randint(4, 6)
    gap = min(random.randint(2, 5), 10 - front)
    fronts = {north: front, enemy_of(north): front + gap}

    def take(side: str, ranks: range, ground: tuple[str, ...] = ("open", "road")) -> str:
        """A free hex in one of those ranks, counted back from the side's front, or else near it."""
        back = -1 if side == north else 1
        rows = [fronts[side] + back * rank for rank in ranks]
        suitable = (each for each in free if map[each] in ground)
        hex = min(suitable, key=lambda each: min(abs(coordinates(each)[1] - row) for row in rows))
        free.remove(hex)
        return hex

    terrain, objectives = {}, {}
    if random.random() < TOWER:
        defender = random.choice(("imperial", *SIDES))
        terrain[tower := take(defender, range(1, RANKS), ("open",))] = "tower"
        if random.random() < TOWER_IS_OBJECTIVE:
            objectives[enemy_of(defender)] = tower
    tiles = ["marsh"] * random.randint(0, 3)
    if random.random() < WOODS:
        tiles += random.choices(("forest", "hill"), k=10)
    terrain |= {take(north, range(-12, 12), ("open",)): tile for tile in tiles}

    rules, armies = _random_armies(random)
    units = {}
    for side, army in armies.items():
        for kind in army:
            shoots = kind in KINDS and KINDS[kind].moves_or_attacks
            units[hex := take(side, range(shoots, RANKS))] = kind
            if shoots and map[hex] == "open" and random.random() < DUG_IN:
                terrain[hex] = "ditch se sw" if side == north else "ditch ne nw"

    modules = ["hands"] if random.random() < HANDS else []
    opening = {}
    if random.random() < CONTROL_POINTS:
        modules.append("control_points")
        opening["control_points"] = {"points": [take(s, range(-gap, 0)) for s in (*SIDES, north)]}
    empty = [hex for hex in free if map[hex] == "open"]
    hedges = [(a, b) for a in empty for b in map.neighbours(a) if a < b and b in empty]
    return bm.Scenario(
        units,
        map=map,
        terrain=terrain,
        hedges=random.sample(hedges, min(len(hedges), random.randint(0, 4))),
        objectives=objectives,
        modules=modules,
        opening=opening,
        rules=rules,
    )


def _random_armies(random: Random) -> tuple[bm.Rules, dict[str, list[str]]]:
    """Each side has about the same share of its units in the box, and perhaps a new kind."""
    share = 1.0 if random.random() < FULL_ARMIES else random.uniform(0.3, 0.9)
    armies = {}
    for side in SIDES:
        box = [
            kind.name for kind in KINDS.values() if kind.side == side for _ in range(kind.in_box)
        ]
        armies[side] = random.sample(box, round(share * len(box)))
    if random.random() >= NEW_UNITS:
        return bm.Rules(), armies
    kinds = {f"{side} guests": _random_kind(random, side) for side in SIDES}
    for side in SIDES:
        armies[side][:2] = [f"{side} guests"] * 2
    return bm.Rules().replace(units=kinds, deck=dict.fromkeys(kinds, 5)), armies


def _random_kind(random: Random, side: str) -> dict[str, object]:
    return {
        "side": side,
        "combat": random.randint(2, 5),
        "defence": random.randint(2, 5),
        "lives": random.randint(2, 4),
        "move": random.randint(1, 3),
        "flying": random.random() < 0.3,
        "rerolls": random.choice((0, 0, 1)),
        "points": 6,
    }
