"""Units that move further or fly, and cards that combine effects."""

import pytest

import bm_widget as bm

from helpers import FIELD, Browser, dice, kinds, position, reach, refusal

HOUSE = bm.Rules().replace(
    units={
        "eagles": {"side": "imperial", "combat": 3, "move": 3, "flying": True},
        "pegasus": {"side": "imperial", "class": "cavalry", "combat": 3, "flying": True},
        "chariot": {"side": "chaos", "class": "cavalry", "combat": 5, "move": 2},
    },
    deck={"eagles": 3, "pegasus": 1, "chariot": 3},
)
RIVER = bm.Map("\n".join(["............", *["...~~......."] * 10, "............"]))


def battle(units, *cards, rules=HOUSE, **options):
    return position(units, *cards, rules=rules, **options)


def within(game, origin, steps):
    return {hex for hex in FIELD if 0 < game.distance(origin, hex) <= steps}


@pytest.mark.parametrize(
    ("card", "steps", "attack_dice"),
    [
        ("chariot", 2, 5),
        ("chaos army", 2, 5),
        ("chariot: double move", 4, 5),
        ("chariot: charge", 2, 6),
        ("chariot: charge + double move", 4, 6),
    ],
)
def test_a_card_multiplies_a_units_own_move(card, steps, attack_dice):
    game = battle({"f6": "chariot", "a12": "archers"}, card)
    assert reach(game, "move", "f6") == within(game, "f6", steps)
    assert dice(game, "f6", "a12")[0] == attack_dice
    assert f"a move of 2, so this move is {steps} hexes" in str(refusal(game, "move f6 a6"))


def test_each_unit_on_a_card_has_its_own_move():
    game = battle({"c3": "chariot", "h8": "orcs"}, "chariot + orcs")
    assert (len(reach(game, "move", "c3")), len(reach(game, "move", "h8"))) == (18, 6)


def test_a_long_move_goes_round_what_is_in_the_way_and_may_end_in_an_attack():
    game = battle({"c7": "chariot", "d7": "orcs", "f8": "archers"}, "chariot")
    assert refusal(game, "move c7 e7").rule == "no_route"
    [moved] = game.move("c7", "e8")
    assert moved.path == ("d8", "e8")
    assert game.actions == ["attack e8 f8", "end turn"]


@pytest.mark.parametrize(
    "effects", ["charge + double move", "Double_Move, CHARGE", "double move and charge"]
)
def test_combined_effects_are_one_card_however_they_are_written(effects):
    house = HOUSE.replace(deck={f"chariot:{effects}": 2})
    assert house == HOUSE.replace(deck={"chariot: charge + double move": 2})
    assert bm.Rules.loads(house.dumps()).deck["chariot: charge + double move"] == 2


@pytest.mark.parametrize(
    ("effects", "cause"),
    [("charge + charge", "'charge' is given twice"), ("charge + dubble move", "'double move'")],
)
def test_a_faulty_effect_is_refused(effects, cause):
    with pytest.raises(ValueError, match=cause):
        HOUSE.replace(deck={f"chariot: {effects}": 1})


def test_a_flier_passes_over_everything_and_ends_where_it_may_stand():
    ring = dict.fromkeys(["b7", "c6", "c8"], "orcs")
    game = battle(
        {"c7": "eagles", **ring},
        "eagles",
        map=RIVER,
        terrain={"c7": "ditch e w", "b6": "marsh", "f7": "tower"},
        hedges=[("a7", "b7")],
    )
    dry = {hex for hex in within(game, "c7", 3) if RIVER[hex] != "river"}
    assert reach(game, "move", "c7") == dry - {*ring, "b6"}
    for hex, rule in {"d7": "river", "b7": "occupied", "b6": "marsh"}.items():
        error = refusal(game, f"move c7 {hex}")
        assert error.rule == rule
        assert "A flying unit may pass over it, but cannot land there." in str(error)
    assert game.move("c7", "f7")[0].path == ("d7", "e7", "f7")


def test_a_flier_with_a_move_of_one_crosses_a_hedge_but_keeps_its_class():
    game = battle({"c7": "pegasus"}, "pegasus", hedges=[("c7", "d7")], terrain={"b7": "tower"})
    assert reach(game, "move", "c7") == within(game, "c7", 1) - {"b7"}


def test_a_missile_unit_or_a_cannon_that_moves_far_still_cannot_also_attack():
    house = HOUSE.replace(units={"archers": {"move": 2}, "cannon": {"move": 2}})
    for kind in ("archers", "cannon"):
        game = battle({"c7": kind, "f7": "orcs"}, kind, rules=house)
        game.move("c7", "e7")
        assert game.actions == ["end turn"]


def test_each_move_card_gives_the_ogre_his_own_move():
    house = HOUSE.replace(units={"ogre": {"move": 2}})
    game = battle({"f6": "ogre"}, "ogre", rules=house, force={"ogre": ["move", "move"]})
    assert reach(game, "move", "f6") == within(game, "f6", 2)
    game.move("f6", "h6")
    assert reach(game, "move", "h6") == within(game, "h6", 2)


def threatened(kind, **stats):
    """The hexes on the Threats overlay, when every card commands a unit west of the river."""
    deck = dict.fromkeys(HOUSE.deck, 0) | {kind: 1}
    house = HOUSE.replace(units={kind: stats}, deck=deck)
    game = battle({"c7": kind, "k7": "archers"}, "archers", rules=house, map=RIVER)
    browser = Browser(game)
    game.widget.overlay = "threats"
    return {hex for hex, *_ in browser.scene["overlay"]["marks"]}


def test_the_threats_overlay_shows_a_fliers_reach():
    assert "f7" not in threatened("orcs", move=3)
    assert {"g7", "h7"} & threatened("orcs", move=3, flying=True) == {"g7"}
    assert "f7" not in threatened("ogre", flying=True)  # Each of his moves must end on land.
    assert "g7" in threatened("ogre", move=3, flying=True)


def test_with_card_hands_cavalry_moves_twice_its_own_move():
    units = {"f6": "chariot", "a12": "eagles"}
    opening = {"hands": {"first": "chaos", "chaos": ["f6"]}}
    game = bm.Game(bm.Scenario(units, map=FIELD, rules=HOUSE, modules=["hands"], opening=opening))
    game.act("play f6")
    assert reach(game, "move", "f6") == within(game, "f6", 4)


def test_a_flier_attacks_a_rampart_and_if_it_is_infantry_lands_on_one():
    units = {"c7": "pegasus", "d8": "men-at-arms", "b7": "eagles", "d7": "orcs"}
    game = battle(units, "imperial army", terrain={"d7": "wall", "d6": "wall"})
    assert {"attack c7 d7", "move b7 d6"} <= set(game.actions)
    assert refusal(game, "attack d8 d7").rule == "rampart"
    assert refusal(game, "move c7 d6").rule == "wall"


def test_the_ruin_guards_catch_a_flier_only_where_it_lands():
    opening = {"ruin_guards": {"ruins": "k11", "guards": "d7"}}
    units = {"c7": "eagles", "l1": "orcs"}
    scenario = bm.Scenario(units, map=FIELD, rules=HOUSE, modules=["ruin_guards"], opening=opening)
    over, onto = (bm.Game(scenario, cards=["eagles"], seed=0) for _ in range(2))
    assert kinds(over.move("c7", "f7")) == ["move"]
    assert kinds(onto.move("c7", "d7")) == ["move", "encounter"]


class Moving(bm.Module):
    def __init__(self, change):
        self.change = change

    def destinations(self, view, unit, hexes, steps):
        return self.change(view, unit, hexes, steps)


def test_a_module_forbids_a_move_and_the_refusal_names_it():
    northwards = Moving(lambda view, unit, hexes, steps: (h for h in hexes if h[1:] == "6"))
    game = battle({"c7": "orcs"}, "orcs", modules=[northwards])
    assert reach(game, "move", "c7") == {"c6", "d6"}
    error = refusal(game, "move c7 d7")
    assert error.rule == "forbidden_move"
    assert str(error).startswith("The module 'moving' does not allow a move to d7.")


def test_a_module_words_its_own_refusal_of_a_move():
    class Rooted(Moving):
        def action_refusal(self, view, action):
            return bm.IllegalActionError("rooted", f"Roots hold {action.origin}.")

    game = battle({"c7": "orcs"}, "orcs", modules=[Rooted(lambda *_: [])])
    error = refusal(game, "move c7 d7")
    assert (error.rule, str(error)) == (
        "rooted",
        "Roots hold c7. The orcs on c7 cannot move at all.",
    )


def test_a_module_lengthens_a_move():
    further = Moving(lambda view, unit, hexes, steps: view.routes(unit, steps + 1))
    game = battle({"f6": "chariot"}, "chariot", modules=[further])
    assert reach(game, "move", "f6") == within(game, "f6", 3)
    assert refusal(game, "move f6 a6").rule == "forbidden_move"


def test_a_module_adds_only_hexes_where_the_unit_may_stand():
    portal = Moving(lambda view, unit, hexes, steps: {"K2", "k3", "l1"})
    game = battle({"c7": "orcs"}, "orcs", modules=[portal], terrain={"k3": "marsh"})
    assert reach(game, "move", "c7") == {"k2"}
    assert game.move("c7", "k2")[0].path == ("k2",)


@pytest.mark.parametrize(("given", "cause"), [(["z99"], "z99"), ("d7", "a list"), (True, "a list")])
def test_destinations_that_are_not_hexes_are_refused(given, cause):
    with pytest.raises(ValueError, match=f"'moving', destinations: .*{cause}"):
        battle({"c7": "orcs"}, "orcs", modules=[Moving(lambda *_: given)]).act("move c7 d7")
