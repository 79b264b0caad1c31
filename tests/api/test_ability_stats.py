"""The stats `move`, `defence`, `flying` and `rerolls`, as house rules and in their file."""

import pytest

import bm_widget as bm
from bm_widget.core.errors import RulesError


def orcs(rules):
    return bm.Game(bm.Scenario({"c7": "archers", "d7": "orcs"}, rules=rules)).unit_at("d7").figures


def test_a_boxed_unit_has_no_abilities():
    kind = orcs(bm.Rules())
    assert (kind.move, kind.defence, kind.flying, kind.rerolls) == (1, 3, False, 0)


def test_defence_follows_combat_until_it_is_set():
    stronger = bm.Rules().replace(units={"orcs": {"combat": 5}})
    armoured = stronger.replace(units={"orcs": {"defence": 5}})
    weakened = armoured.replace(units={"orcs": {"combat": 2}})
    unset = weakened.replace(units={"orcs": {"defence": None}})
    reloaded = bm.Rules.loads(stronger.dumps()).replace(units={"orcs": {"combat": 4}})
    assert [orcs(r).defence for r in (stronger, weakened, unset, reloaded)] == [5, 5, 2, 4]


def test_abilities_survive_the_rules_file():
    stats = {"move": 3, "defence": 0, "flying": True, "rerolls": 2}
    house = bm.Rules().replace(units={"orcs": stats})
    assert bm.Rules.loads(house.dumps()) == house
    assert bm.Rules.loads("[units.Orcs]\nMove=3\nDEFENCE=0\nflying=True\nrerolls=2") == house


def test_every_impossible_ability_is_refused_with_its_place():
    with pytest.raises(RulesError) as refusal:
        bm.Rules().replace(
            units={"orcs": {"move": 0, "flying": "yes"}, "ogre": {"defence": -1, "rerolls": 101}}
        )
    assert [str(fault) for fault in refusal.value.faults] == [
        "units, orcs: Expected a whole number from 1 to 100 for the move of orcs, but got 0.",
        "units, orcs: Expected True or False for whether orcs is flying, but got 'yes'.",
        "units, ogre: Expected a whole number from 0 to 100 for the defence of ogre, but got -1.",
        "units, ogre: Expected a whole number from 0 to 100 for the rerolls of ogre, but got 101.",
    ]


def test_rerolls_limit_the_dice_whichever_is_set_first():
    hero = bm.Rules().replace(units={"orcs": {"rerolls": 100, "combat": 20}})
    giant = bm.Rules().replace(units={"orcs": {"combat": 21}})
    for rules, change in [(hero, {"combat": 21}), (giant, {"rerolls": 1})]:
        with pytest.raises(RulesError, match="1 to 20 for the combat of orcs, with rerolls"):
            rules.replace(units={"orcs": change})
