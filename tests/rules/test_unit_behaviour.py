"""The package asks a unit's class or a hex's terrain what it does, and never compares names."""

import ast
from pathlib import Path
from typing import ClassVar

import pytest

import bm_widget as bm
from bm_widget import kit

PACKAGE = Path(bm.__file__).parent
CLASS_NAMES = {"infantry", "cavalry", "cannon", "ogre"}
TERRAIN_NAMES = {"road", "river", "ford", "marsh", "ditch", "tower"}
DRAWS_EACH_TERRAIN = {"ui/scene/map_art.py"}


def names_compared(source):
    """The line and the name, for each class or terrain in a comparison or a `case`."""
    return [
        (part.lineno, part.value)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Compare | ast.MatchValue)
        for part in ast.walk(node)
        if isinstance(part, ast.Constant) and part.value in CLASS_NAMES | TERRAIN_NAMES
    ]


@pytest.mark.parametrize(
    "source",
    ["x == 'ogre'", "x not in (*walls, 'tower')", "match x:\n    case 'cannon': pass"],
)
def test_the_search_finds_a_comparison(source):
    assert len(names_compared(source)) == 1


def test_no_file_compares_with_the_name_of_a_class_or_a_terrain():
    sources = {
        path.relative_to(PACKAGE).as_posix(): path.read_text(encoding="utf-8")
        for path in PACKAGE.rglob("*.py")
    }
    assert {name for name in sources if names_compared(sources[name])} == DRAWS_EACH_TERRAIN


class Hills(kit.Module):
    terrain_kinds: ClassVar = {"hill": kit.TerrainKind(attack=2, defence=3, enemy_attack=-1)}


@pytest.mark.parametrize(
    ("terrain", "attack", "defence"),
    [
        ({"c7": "hill"}, 3 + 2, 3),
        ({"d7": "hill"}, 3 - 1, 3 + 3),
        ({"c7": "hill", "d7": "hill"}, 3 + 2 - 1, 3 + 3),
        ({"c7": "hill", "d7": "tower"}, 3 + 2 - 1, 3 + 1),
    ],
)
def test_a_terrains_dice_come_from_its_fields(terrain, attack, defence):
    units = {"c7": "men-at-arms", "d7": "orcs"}  # Three dice each.
    scenario = bm.Scenario(units, map=bm.Map.open(9, 9), terrain=terrain, modules=[Hills()])
    odds = bm.Game(scenario, seed=0).odds("c7", "d7")
    assert (odds.attack_dice, odds.defence_dice) == (attack, defence)


@pytest.mark.parametrize(
    ("unit_class", "offered"),
    [("infantry", "attack c7 d7"), ("cannon", "fire c7 d7"), ("ogre", "activate c7")],
)
def test_a_new_kind_acts_as_its_class_does(unit_class, offered):
    kinds = {"golem": {"side": "imperial", "combat": 3, "class": unit_class}}
    rules = bm.Rules().replace(units=kinds, deck={"golem + archers": 1})
    units = {"c7": "golem", "a1": "archers", "d7": "orcs"}
    game = bm.Game(bm.Scenario(units, rules=rules), cards=["golem + archers"], seed=0)
    assert [action for action in game.actions if action.verb not in ("move", "end turn")] == [
        offered
    ]
