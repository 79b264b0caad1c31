"""What a scenario or rules file may leave unsaid, and how its faults are told."""

import pickle
from typing import ClassVar

import pytest

import bm_widget as bm
from bm_widget import kit


class Woods(bm.Module):
    terrain_kinds: ClassVar = {"deep forest": kit.TerrainKind(("infantry",), "Trees.", ("open",))}


@pytest.mark.parametrize(
    "head", ["", "modules = ['woods']", "modules = 'siege'", "[modules.siege]\ngate_hp = 2"]
)
def test_a_modules_terrain_in_a_file_switches_on_the_module_that_is_passed(tmp_path, head):
    path, woods = tmp_path / "f.toml", Woods()
    path.write_text(f"{head}\n[units]\nc7 = 'archers'\nk7 = 'orcs'\n[terrain]\nd7 = 'Deep_Forest'")
    game = bm.Game(path, modules=[woods])
    assert (game.terrain_at("d7"), woods in game.scenario.modules) == ("deep forest", True)
    assert ("siege" in head) == (len(game.modules) == 2)
    with pytest.raises(bm.FileFormatError, match="terrain, d7"):
        bm.Game(path)


FAULTY = """
colour = "red"
[units]
orcs = { combat = 0, lives = "three", speed = 2 }
trolls = { side = "chaos", combat = -1 }
orks = { combat = 4 }
imps = { side = "chaos", combat = 1, acts_with = "trolls" }
[deck]
trolls = 3
elves = 1
ogre = -1
[cannon_tiles]
fizzle = 1
[die]
skull = 2.5
"""
PLACES = [
    "colour",
    *["units, orcs"] * 3,
    "units, trolls",
    "units, orks",
    "deck, elves",
    "deck, ogre",
    "cannon_tiles, fizzle",
    "die, skull",
]


def test_a_rules_file_lists_every_fault_and_none_that_only_follows_from_another():
    with pytest.raises(bm.FileFormatError, match="The text has 10 faults") as caught:
        bm.Rules.loads(FAULTY)
    assert [fault.partition(":")[0] for fault in caught.value.faults] == PLACES
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_scenario_lists_its_rules_faults_with_its_own():
    text = "turn_limit = 0\n[rules]" + FAULTY.replace("\n[", "\n[rules.")
    with pytest.raises(bm.ScenarioError) as caught:
        bm.Scenario.loads(text)
    places = [fault.partition(":")[0] for fault in caught.value.faults]
    assert places == [*(f"rules, {place}" for place in PLACES), "turn_limit"]
