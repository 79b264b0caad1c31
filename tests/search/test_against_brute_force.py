import random
from dataclasses import dataclass

import pytest

import bm_widget as bm
from bm_widget import kit

from brute_force import by_copies, by_replaying

SMALL = bm.Map("\n".join([" 1   . . . .", " 2  . . . .", " 3   . . . .", " 4  . . . ."]))
LANE = bm.Map("\n".join([" 1   . . . . .", " 2  . . . . ."]))
HEXES = [f"{column}{row}" for column in "abcd" for row in range(1, 5)]
ENEMIES = ["orcs", "goblins", "beastmen", "chaos bowmen"]


def random_position(seed, kinds, card, enemies=2, **more):
    chance = random.Random(seed)
    hexes = chance.sample(HEXES, len(kinds) + enemies + 1)
    units = dict(zip(hexes, kinds, strict=False))
    for hex in hexes[len(kinds) : -1]:
        units[hex] = bm.Unit(chance.choice(ENEMIES), wounds=chance.randrange(3))
    terrain = {hexes[-1]: chance.choice(["tower", "marsh"])}
    return bm.Scenario(units, map=SMALL, terrain=terrain, cards=[card], **more)


@pytest.mark.parametrize("seed", range(12))
def test_random_positions_of_standard_units(seed):
    kinds = random.Random(seed).sample(["men-at-arms", "archers", "crossbowmen", "lord knights"], 2)
    game = bm.Game(random_position(seed, kinds, "imperial army"), seed=0)
    goal = "win" if seed % 3 == 0 else "points"
    assert game.solve(goal).values == by_copies(game, goal)


def test_three_units_against_two():
    kinds = ["men-at-arms", "imperial knights", "archers"]
    game = bm.Game(random_position(5, kinds, "imperial army"), seed=0)
    expected = by_copies(game, "points")
    assert len(set(expected.values())) > 2
    assert game.solve().values == expected


@dataclass(frozen=True)
class Grudge(bm.Module):
    """Remembers a coin in a local variable, where the solver cannot see it, across a decision."""

    def after_attack(self, play, blow):
        if play.unit_at(blow.defender.hex):
            heads = yield kit.Chance("coin", (True, False))
            options = [kit.Option(kit.Action(verb), verb, verb) for verb in ("press", "relent")]
            choice = yield from play.ask(blow.attacker.side, "Press on?", options, "grudge")
            if choice.value == "press":
                play.wound(play.unit_at((blow.defender if heads else blow.attacker).hex), 1)


def hurt(kind, wounds=2):
    return bm.Unit(kind, wounds=wounds)


def lane(units, *cards, **more):
    return bm.Scenario(units, map=LANE, cards=cards, **more)


def wounds_dealt(end):
    return -sum(unit.lives for unit in end.units if unit.side == "chaos")


HERO = bm.Rules().replace(
    units={"hero": {"side": "imperial", "combat": 2, "rerolls": 1, "flying": True, "move": 2}},
    terrain={"thicket": {"defence": 1, "stops": True, "blocks_sight": True}},
    deck={"hero": 3},
)
FEW_CARDS = bm.Rules().replace(
    deck=dict.fromkeys(bm.Rules().deck, 0)
    | {"lord knights": 2, "men-at-arms + archers": 3, "goblins + orcs": 2, "imperial army": 2}
)
CASES = {
    "cannon": {
        "scenario": lane(
            {"a1": "cannon", "c1": hurt("orcs"), "b2": "archers", "d1": "goblins"}, "cannon"
        ),
        "goal": "points",
    },
    "ogre": {
        "scenario": lane({"b1": hurt("ogre", 3), "c1": hurt("archers", 1), "e2": "cannon"}, "ogre"),
        "goal": "points",
    },
    "abilities": {
        "scenario": lane(
            {"a1": "hero", "b1": hurt("orcs", 1), "d2": hurt("goblins")},
            "hero",
            rules=HERO,
            terrain={"b1": "thicket"},
        ),
        "goal": wounds_dealt,
    },
    "the enemy's reply": {
        "scenario": lane(
            {"b1": hurt("archers"), "d1": hurt("orcs", 1)}, "men-at-arms + archers", "orcs"
        ),
        "goal": "points",
        "turns": 2,
    },
    "the next card of the deck": {
        "scenario": lane(
            {"a1": hurt("lord knights"), "c1": hurt("goblins")}, "lord knights", rules=FEW_CARDS
        ),
        "goal": "win",
        "turns": 2,
    },
    "a user's module": {
        "scenario": lane(
            {"b1": hurt("archers"), "c1": hurt("orcs", 1), "d1": "men-at-arms"},
            "men-at-arms + archers",
            modules=[Grudge()],
        ),
        "goal": "points",
    },
    "siege": {
        "scenario": bm.Scenario(
            {"b1": "orcs", "b2": hurt("archers"), "d3": "men-at-arms"},
            map=SMALL,
            terrain={"a2": "wall", "b2": "turret", "c2": "gate", "d2": "turret"},
            cards=["orcs"],
            modules=["siege"],
            opening={
                "siege": {"courtyard": ["a3:d4"], "siege_towers": ["b1"], "damage": {"c2": 4}}
            },
        ),
        "goal": "points",
        "for_show": ["idle skulls"],
    },
    "control points": {
        "scenario": lane(
            {"b1": "lord knights", "c1": hurt("orcs", 1)},
            "lord knights",
            modules=["control_points"],
            opening={"control_points": {"points": ["a1", "c2"], "elapsed": 5, "advanced": True}},
        ),
        "goal": "win",
    },
    "hands": {
        "scenario": lane(
            {"a1": "archers", "c1": hurt("orcs"), "d1": "lord knights"},
            modules=["hands"],
            opening={"hands": {"first": "imperial", "imperial": ["a1", "d1"], "chaos": []}},
        ),
        "goal": "win",
    },
    "ruin guards": {
        "scenario": lane(
            {"b1": "men-at-arms", "c1": hurt("orcs", 1)},
            "men-at-arms + archers",
            modules=["ruin_guards"],
            rules=FEW_CARDS,
            opening={"ruin_guards": {"ruins": "e2", "guards": "c2", "week": 3}},
        ),
        "goal": "win",
    },
}


@pytest.mark.parametrize("name", CASES)
def test_every_kind_of_rule(name):
    case = CASES[name]
    expected = by_replaying(**case)
    assert len(set(expected.values())) > 1
    solution = bm.Game(case["scenario"], seed=1).solve(case["goal"], case.get("turns", 1))
    assert solution.values == expected
    assert solution.outcomes.mean() == max(expected.values())
