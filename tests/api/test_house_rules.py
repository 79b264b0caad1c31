"""`Rules` and `Module`."""

import pickle

import pytest

import bm_widget as bm

from helpers import commanded, dice, position, snapshot

DUEL = {"c7": "orcs", "d7": "archers"}


class LastStand(bm.Module):
    def defence_bonus(self, fight):
        return 1 if fight.defender.lives == 1 else 0


class HighGround(bm.Module):
    def attack_bonus(self, fight):
        return 2 if fight.view.terrain_at(fight.attacker.hex) == "open" else 0


def test_replacing_a_figure_leaves_the_rest_and_the_original():
    house = bm.Rules().replace(units={"Orcs": {"combat": 4}})
    assert dice(position(DUEL, "orcs", rules=house), "c7", "d7") == (4, 3)
    assert (house.units["orcs"]["points"], bm.Rules().units["orcs"]["combat"]) == (5, 3)
    assert house != bm.Rules() == house.replace(units={"orcs": {"combat": 3}})
    assert pickle.loads(pickle.dumps(house)) == house


def test_a_new_kind_plays_with_its_cards_and_is_drawn_with_letters():
    house = bm.Rules().replace(
        units={"trolls": {"side": "chaos", "combat": 5, "lives": 4}}, deck={"trolls": 3}
    )
    game = position({"c7": "Trolls", "d7": "archers"}, "chaos army", rules=house)
    assert (game.unit_at("c7").lives, dice(game, "c7", "d7")) == (4, (5, 3))
    assert "c7" in commanded(game)
    assert sum(house.deck.values()) == 62
    assert ">Tr</text>" in game.to_svg()


def test_a_card_is_the_same_card_in_any_order():
    assert "goblins + orcs" not in bm.Rules().replace(deck={"orcs + goblins": 0}).deck


def test_the_die_can_be_replaced():
    game = position(DUEL, "orcs", rules=bm.Rules().replace(die=bm.Die(skull=6, shield=0, blank=0)))
    assert game.odds("c7", "d7").kill == 1
    assert game.attack("c7", "d7")[0].defence_faces == ("skull",) * 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"unit": {}}, "Did you mean 'units'"),
        ({"units": {"orks": {"combat": 4}}}, "Did you mean 'orcs'"),
        ({"units": {"orcs": {"combot": 4}}}, "Did you mean 'combat'"),
        ({"units": {"orcs": {"combat": 0}}}, "from 1 to 100"),
        ({"units": {"trolls": {"side": "chaos"}}}, "needs its 'combat'"),
        ({"units": {"a + b": {"side": "chaos", "combat": 1}}}, "cannot name a kind"),
        ({"units": {"orcs": {"side": "imperial"}}}, "both sides"),
        ({"deck": {"trolls": 3}}, "no kind of unit 'trolls'"),
        ({"cannon_tiles": {"flying": -1}}, "from 0 to 100"),
        ({"die": {"skull": 0, "shield": 0, "blank": 0}}, "at least one face"),
    ],
)
def test_a_bad_figure_is_named(changes, message):
    with pytest.raises(ValueError, match=message):
        bm.Rules().replace(**changes)


def test_a_modules_dice_are_named_in_the_odds_and_rolled():
    game = position(DUEL | {"d7": bm.Unit("archers", wounds=2)}, "orcs", modules=[LastStand()])
    assert [tuple(modifier) for modifier in game.odds("c7", "d7").modifiers] == [
        ("last stand", 0, 1)
    ]
    assert len(game.attack("c7", "d7")[0].defence_faces) == 4


def test_the_order_of_modules_makes_no_difference():
    units = DUEL | {"d7": bm.Unit("archers", wounds=2)}
    orders = [[LastStand(), HighGround()], [HighGround(), LastStand(), HighGround()]]
    one, other = (position(units, "orcs", modules=modules).odds("c7", "d7") for modules in orders)
    assert one == other
    assert (one.attack_dice, one.defence_dice) == (5, 4)


def test_a_module_can_end_the_battle():
    class Nightfall(bm.Module):
        def victory(self, view):
            return bm.Outcome("imperial", "night fell") if view.turn > 3 else None

    game = bm.Game(modules=[Nightfall()], seed=0)
    game.play()
    assert (game.turn, str(game.outcome)) == (4, "Imperial wins: night fell.")


def test_defense_passes_for_defence():
    class Stubborn(bm.Module):
        def defense_bonus(self, fight):
            return 1

    odds = position(DUEL, "orcs", modules=[Stubborn()]).odds("c7", "d7")
    assert (odds.defense_dice, odds.modifiers[0].defense) == (4, 1)


def test_a_misspelt_hook_is_an_error():
    with pytest.raises(TypeError, match="Did you mean 'attack_bonus'"):

        class Typo(bm.Module):
            def atack_bonus(self, fight):
                return 1


def test_a_class_in_place_of_a_module_is_an_error():
    with pytest.raises(TypeError, match=r"LastStand\(\)"):
        bm.Game(modules=[LastStand])


def test_a_module_that_gives_a_bad_answer_is_named_and_the_call_is_undone():
    class Halves(bm.Module):
        def attack_bonus(self, fight):
            return 0.5

    game = position(DUEL, "orcs", modules=[Halves()])
    before = snapshot(game)
    with pytest.raises(ValueError, match="'halves'"):
        game.attack("c7", "d7")
    assert snapshot(game) == before
