import pytest

import bm_widget as bm

from helpers import dice, kinds, position, reach, refusal


def battery(units, cards=1, **options):
    return position({"c7": "cannon"} | units, *["cannon"] * cards, **options)


def test_the_cannon_moves_one_hex_or_fires():
    game = battery({"f7": "orcs"}, cards=2)
    game.fire("c7", "f7", tiles=["flying", "explosion"])
    assert refusal(game, "move c7 d7").rule == "move_or_attack"
    game.end_turn()
    assert len(reach(game, "move", "c7")) == 6
    game.move("c7", "d7")
    assert refusal(game, "fire d7 f7").rule == "move_or_attack"


def test_the_cannon_never_attacks_with_dice_and_defends_with_two():
    game = battery({"d7": "orcs"})
    assert refusal(game, "attack c7 d7").rule == "cannon_fires"
    assert dice(game, "d7", "c7") == (3, 2)


def test_only_a_cannon_fires():
    assert (
        refusal(position({"c7": "archers", "d7": "orcs"}, "archers"), "fire c7 d7").rule
        == "not_a_cannon"
    )


def test_an_adjacent_target_is_destroyed_with_no_tile_drawn():
    game = battery({"d7": "orcs"})
    assert kinds(game.act("fire c7 d7")) == ["fire", "hit", "destroyed"]
    assert game.unit_at("d7") is None


def test_the_target_is_any_enemy_at_any_distance():
    game = battery({"d7": "orcs", "b7": "archers"})
    assert reach(game, "fire", "c7") == {"d7", "l12"}
    assert refusal(game, "fire c7 b7").rule == "friendly_target"
    assert refusal(game, "fire c7 e7").rule == "no_target"


def test_the_player_sees_each_tile_and_then_lays_it_one_step_nearer():
    game = battery({"c11": "orcs"}, force={"tiles": ["bouncing", "flying", "flying"]})
    assert game.act("fire c7 c11")[-1].tile == "bouncing"
    assert set(game.actions) == {"place c8", "place d8"}
    assert refusal(game, "place d7").rule == "tile_path"
    assert refusal(game, "end turn").rule == "shot_in_progress"
    assert game.act("place d8")[-1].tile == "flying"
    assert set(game.actions) == {"place c9", "place d9"}
    game.act("place d9")
    assert game.actions == ["place d10"]
    assert kinds(game.act("place d10")) == ["place", "hit", "destroyed"]


def test_tiles_are_not_put_back_during_a_shot_but_are_for_the_next():
    game = battery({"k7": "orcs"}, cards=2)
    with pytest.raises(bm.IllegalActionError, match="cannot be 'flying'"):
        game.fire("c7", "k7", tiles=["flying"] * 5)
    for _ in range(2):
        assert kinds(game.fire("c7", "k7", tiles=["flying"] * 4 + ["explosion"])).count("tile") == 5
        game.end_turn()


def test_terrain_does_not_stop_the_ball():
    terrain = {"c7": "ditch e", "d7": "marsh", "e7": "tower"}
    game = battery({"f7": "orcs"}, terrain=terrain, hedges=[("e7", "f7")])
    game.fire("c7", "f7", tiles=["flying", "bouncing"])
    assert game.unit_at("f7") is None


@pytest.mark.parametrize("kind", ["orcs", "archers"])
@pytest.mark.parametrize(
    ("tile", "lives", "target_hit"),
    [("flying", 3, True), ("bouncing", 2, True), ("explosion", None, False)],
)
def test_a_tile_treats_friend_and_foe_alike(kind, tile, lives, target_hit):
    game = battery({"e7": kind, "f7": "goblins"})
    events = game.fire("c7", "f7", tiles=["flying", tile])
    assert getattr(game.unit_at("e7"), "lives", None) == lives
    assert (game.unit_at("f7") is None) == target_hit
    assert "attack" not in kinds(events)


def test_a_bounce_takes_a_last_life():
    game = battery({"d7": bm.Unit("orcs", wounds=2), "f7": "goblins"})
    game.fire("c7", "f7", tiles=["bouncing", "explosion"])
    assert game.unit_at("d7") is None


def test_a_finished_path_destroys_the_target_even_an_unhurt_ogre():
    game = battery({"f7": "ogre"})
    game.fire("c7", "f7", tiles=["flying", "bouncing"])
    assert game.unit_at("f7") is None


def test_a_custom_pile_that_runs_out_falls_short():
    rules = bm.Rules().replace(cannon_tiles={"flying": 2, "bouncing": 0, "explosion": 0})
    game = battery({"g7": "orcs", "c4": "orcs"}, cards=2, rules=rules)
    assert (game.odds("c7", "g7").hit, game.odds("c7", "c4").hit) == (0, 1)
    assert game.fire("c7", "g7")[-1].kind == "short"
    game.end_turn()
    assert game.fire("c7", "c4")[-1].kind == "destroyed"


@pytest.mark.parametrize(("tile", "lives"), [("flying", 3), ("bouncing", 2), ("explosion", None)])
def test_an_explosion_on_the_first_tile_has_its_effect_and_then_a_tile_falls_on_the_cannon(
    tile, lives
):
    game = battery({"d7": "goblins", "f7": "orcs"})
    game.fire("c7", "f7", tiles=["explosion", tile])
    assert (game.unit_at("d7"), game.unit_at("f7").wounds) == (None, 0)
    assert getattr(game.unit_at("c7"), "lives", None) == lives
    assert game.actions == ["end turn"]


def test_the_misfire_tile_comes_from_the_other_tiles():
    game = battery({"f7": "orcs"}, rules=bm.Rules().replace(cannon_tiles={"explosion": 1}))
    with pytest.raises(bm.IllegalActionError, match="cannot be 'explosion'"):
        game.fire("c7", "f7", tiles=["explosion", "explosion"])


def test_a_later_explosion_is_no_misfire():
    assert "misfire" not in kinds(
        battery({"f7": "orcs"}).fire("c7", "f7", tiles=["flying", "explosion"])
    )


def test_a_misfire_can_lose_the_battle():
    game = battery({"f7": "orcs"}, bystanders=False)
    game.fire("c7", "f7", tiles=["explosion", "explosion"])
    assert game.outcome.winner == "chaos"


def test_a_bounce_wounds_the_unit_in_the_tower_and_does_not_harm_the_tower():
    game = battery({"e7": "orcs", "g7": "goblins"}, terrain={"e7": "tower"})
    events = game.fire("c7", "g7", tiles=["flying", "bouncing", "explosion"])
    assert game.unit_at("e7").wounds == 1
    assert "rubble" not in kinds(events)


def test_the_third_explosion_on_the_tower_leaves_open_ground():
    units = {"e7": "orcs", "g7": "goblins", "e8": "lord knights"}
    game = position(
        {"c7": "cannon"} | units, *["cannon"] * 3, "lord knights", terrain={"e7": "tower"}
    )
    seen = []
    # First as the target's hex, then twice empty on the way to another target.
    for target, tiles in [("e7", ["flying"]), *[("g7", ["flying", "explosion"])] * 2]:
        events = game.fire("c7", target, tiles=tiles)
        seen += [
            (event.rubble, game.terrain_at("e7")) for event in events if event.kind == "rubble"
        ]
        game.end_turn()
    assert seen == [(1, "tower"), (2, "tower"), (3, "open")]
    assert "move e8 e7" in game.actions


def test_a_hit_on_an_adjacent_tower_adds_rubble_too():
    events = battery({"d7": "orcs"}, terrain={"d7": "tower"}).fire("c7", "d7")
    assert kinds(events) == ["fire", "hit", "destroyed", "rubble"]


@pytest.mark.parametrize(
    "path", [["d8"], ["d8", "d9", "e10"], ["d7", "e7", "f7"], ["d8", "c9", "c10", "c11"]]
)
def test_a_bad_path_is_refused_even_if_the_shot_would_end_before_it_goes_wrong(path):
    game = battery({"c11": "orcs"})
    with pytest.raises(bm.IllegalActionError) as caught:
        game.fire("c7", "c11", path=path, tiles=["explosion"])
    assert caught.value.rule == "tile_path"
    assert kinds(game.log) == ["card"]
