"""Rerolls, a defence of its own, and modules that change the defender's die or a roll's hits."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import ClassVar

import pytest

import bm_widget as bm
from bm_widget import kit

from helpers import Browser, dice, pmf, position, rolls_of, snapshot

HOUSE = bm.Rules().replace(
    units={
        "hero": {"side": "imperial", "combat": 3, "rerolls": 1},
        "chariot": {"side": "chaos", "class": "cavalry", "combat": 5, "defence": 3},
        "baggage": {"side": "chaos", "combat": 1, "defence": 0},
    },
    deck={"hero": 3, "chariot": 3, "baggage": 1},
)
SIDES = ["skull"] * 3 + ["shield"] + ["blank"] * 2


def fight(defender="orcs", rules=HOUSE, **options):
    return position({"c7": "hero", "d7": defender}, "hero", rules=rules, **options)


def test_a_hero_with_a_reroll_kills_orcs_more_often():
    # Three skulls at once or after one miss, 1/8 + 3/8 × 1/2, and then no shield in three dice.
    kill = Fraction(5, 16) * Fraction(5, 6) ** 3
    assert fight().odds("c7", "d7").kill == bm.odds(3, 3, rerolls=1).kill == kill
    assert str(kill) == "625/3456"


@pytest.mark.parametrize("rerolls", [1, 2, 5])
def test_the_dice_shown_are_those_of_rolling_by_hand(rerolls):
    by_hand = Counter()
    for first in product(SIDES, repeat=3):
        misses = sorted(face for face in first if face != "skull")  # Blanks before shields.
        picked = misses[:rerolls]
        kept = [*(Counter(first) - Counter(picked)).elements()]
        for second in product(SIDES, repeat=len(picked)):
            seen = (*sorted(kept), "|", *picked, "|", *sorted(second))
            by_hand[seen] += Fraction(1, 6 ** (3 + len(picked)))

    played = Counter()
    game = fight("baggage", HOUSE.replace(units={"hero": {"rerolls": rerolls}}))
    for share, attack, _ in rolls_of(game, "attack c7 d7"):
        faces, kept = attack.attack_faces, 3 - len(attack.rerolled)
        seen = (*sorted(faces[:kept]), "|", *sorted(attack.rerolled), "|", *sorted(faces[kept:]))
        played[seen] += share
    assert played == by_hand


def test_a_reroll_for_every_die_is_a_better_die():
    better = bm.Die(skull=27, shield=6, blank=3)  # It misses only 1/2 × 1/2 of the time.
    assert pmf(bm.odds(40, 9, rerolls=100).hits) == pmf(bm.odds(40, 9, die=better).hits)


@pytest.mark.parametrize("rerolls", [-1, 1.5, 101, "one"])
def test_impossible_rerolls_are_refused(rerolls):
    with pytest.raises(ValueError, match="rerolls"):
        bm.odds(3, 3, rerolls=rerolls)


@pytest.mark.parametrize("modules", [[], ["siege"]])
def test_forced_skulls_are_the_count_after_rerolling_and_the_log_shows_the_reroll(modules):
    game = fight(modules=modules)
    browser = Browser(game)
    assert browser.scene["odds"][0]["modifiers"] == ["Rerolls up to 1 miss"]
    attack = game.attack("c7", "d7", skulls=2, shields=1)[0]
    assert str(attack) == "Hero on c7 attack orcs on d7: 2 skulls after 1 reroll, 1 shield, 1 hit."
    [entry] = [entry for entry in browser.scene["log"] if "dice" in entry]
    assert entry["dice"][0].count("skull") == 2
    assert len(entry["rerolled"]) == 1
    assert entry["rerolled"] != ["skull"]


def test_the_working_shows_the_skulls_before_and_after_rerolling():
    before, after = str(bm.odds(3, 3, rerolls=1).skulls.explain()).split("after rerolling")
    assert "1/8 3/8 3/8 1/8" in " ".join(before.split())
    assert "1/16 1/4 3/8 5/16" in " ".join(after.split())


def test_defence_has_its_own_dice_which_terrain_and_rank_add_to():
    units = {"c7": "hero", "d7": "chariot", "b7": "baggage", "c6": bm.Unit("baggage", elite=True)}
    game = position(units, "hero", rules=HOUSE, terrain={"c7": "tower"})
    assert dice(game, "d7", "c7") == (5 - 1, 3 + 1)
    assert [dice(game, "c7", hex)[1] for hex in ("d7", "b7", "c6")] == [3, 0, 1]


class Armour(bm.Module):
    def change_hits(self, fight, roll):
        return min(roll.hits, 1)


class Saves(bm.Module):
    """Each hit is saved one time in three."""

    chance_sources: ClassVar = {"hits": int}

    def change_hits(self, fight, roll):
        return sum([bm.Distribution({0: 1, 1: 2})] * roll.hits)


class Parry(bm.Module):
    def defence_faces(self, fight):
        return kit.Face("parry", 1, "shields", hits=True), kit.Face("blank", 1)


def test_a_module_gives_the_defender_another_die():
    game = fight(modules=[Parry()])
    assert game.odds("c7", "d7").kill == Fraction(5, 16) / 2**3
    assert "blocks on 1 of its 2 faces (parry)" in str(game.odds("c7", "d7").explain())
    assert ", 1 parry, 2 hits." in str(game.attack("c7", "d7", skulls=3, shields=1)[0])


def test_a_module_changes_the_hits_and_the_log_says_so():
    game = fight(modules=[Armour()])
    odds = game.odds("c7", "d7")
    assert (odds.kill, odds.hits.pmf(1)) == (0, bm.odds(3, 3, rerolls=1).hits.at_least(1))
    attack, wound = game.attack("c7", "d7", skulls=3, shields=0)
    assert str(attack).endswith("0 shields, 1 hit (3 before armour).")
    assert (wound.wounds, wound.by.kind) == (1, "hero")


def test_hits_that_a_module_draws_are_in_the_odds_and_can_be_forced():
    game = fight(modules=[Saves()])
    assert game.odds("c7", "d7").kill == Fraction(625, 3456) * Fraction(2, 3) ** 3
    assert "8/27 of (3, 0)" in str(game.odds("c7", "d7").explain())
    assert game.attack("c7", "d7", skulls=3, shields=0, hits=2)[0].hits == 2


def test_each_module_is_given_the_hits_that_the_last_one_left():
    odds = fight(modules=[Saves(), Armour()]).odds("c7", "d7")  # They are called by name.
    assert odds.hits.mean() == bm.odds(3, 3, rerolls=1).hits.at_least(1) * Fraction(2, 3)


@pytest.mark.parametrize("hits", [-1, 0.5, "2", True, 1001, bm.Distribution([-1, 0])])
def test_hits_that_cannot_be_dealt_are_refused(hits):
    game = fight(modules=[type("Odd", (bm.Module,), {"change_hits": lambda *_: hits})()])
    for ask in (game.odds, game.attack):
        with pytest.raises(ValueError, match="'odd' gives in change_hits, but got"):
            ask("c7", "d7")


def test_such_attacks_survive_a_save_and_a_script(tmp_path):
    modules = [Saves(), Parry()]
    game = fight(modules=modules)
    before = pmf(game.odds("c7", "d7").hits)
    game.attack("c7", "d7", skulls=2, shields=0, hits=1)
    game.end_turn()
    game.save(tmp_path / "game.json")
    loaded = bm.load(tmp_path / "game.json", modules=modules)
    assert snapshot(loaded) == snapshot(game)
    assert pmf(loaded.luck().imperial.distribution) == before

    names = {"Saves": Saves, "Parry": Parry}
    exec(game.to_python(), names)
    assert names["game"].log == game.log


def test_the_board_and_the_shop_tell_of_a_kinds_abilities():
    stats = {"move": 2, "flying": True, "rerolls": 2, "points": 9, "in_box": 1}
    house = HOUSE.replace(units={"chariot": stats})
    sheet = Browser(fight("chariot", house)).state["_sheet"]
    assert sheet["notes"]["unit chariot"]["text"] == (
        "Chaos cavalry, with 5 dice in attack and 3 in defence, and 2 rerolls of attack dice that "
        "miss. Moves up to 2 hexes (flying over units and terrain), then attacks a neighbour."
    )
    assert "5/3" in str(sheet["sprites"]["token chariot"])

    game = bm.Game(bm.scenario("pitched").replace(max_points=20), rules=house, imperial="greedy")
    while "buy chariot" not in game.actions:
        game.step()
    about = "Cavalry, 5 dice, 3 lives, defence 3, move 2, flying, 2 rerolls"
    assert about in str(Browser(game).scene["shop"])


class ThreeFaces(bm.Module):
    def defence_faces(self, fight):
        return kit.Face("shield", 1, "shields", True), kit.Face("skull", 2), kit.Face("blank", 2)


@pytest.mark.parametrize("modules", [[], ["siege"], [ThreeFaces()]])
def test_a_script_repeats_every_face_that_was_rolled(modules):
    game = fight(rules=HOUSE.replace(units={"orcs": {"lives": 50}}), modules=modules)
    game = bm.Game(game.scenario, rules=game.rules, modules=modules, cards=["hero"] * 12, seed=1)
    for _ in range(12):
        game.attack("c7", "d7")
        game.end_turn()
    names = {"ThreeFaces": ThreeFaces}
    exec(game.to_python(), names)
    assert names["game"].log == game.log
