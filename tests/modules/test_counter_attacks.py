from fractions import Fraction
from itertools import product

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, kinds, refusal, snapshot

MELEE = {"c7": "men-at-arms", "d7": "orcs"}


def poised(units, hand=("d7",), side="imperial", terrain=None, bystanders=True, **options):
    """The unit on c7 is about to attack, and its enemy holds `hand`."""
    other = "chaos" if side == "imperial" else "imperial"
    scenario = bm.Scenario(
        (BYSTANDERS if bystanders else {}) | units,
        map=FIELD,
        terrain=terrain or {},
        modules=["hands"],
        opening={"hands": {"first": side, side: ["c7"], other: hand}},
    )
    game = bm.Game(scenario, **{"seed": 0} | options)
    game.act("play c7")
    game.act("end moves")
    return game


def counter(game, **rolls):
    game.force(**rolls)
    return game.act("counter")


def test_a_unit_that_is_attacked_may_discard_its_card_to_attack_back():
    game = poised(MELEE, ["d7", "l12"])
    assert kinds(game.attack("c7", "d7", skulls=1, shields=0)) == ["attack", "wound"]
    assert (game.turn, game.to_act, game.actions) == (1, "chaos", ["counter", "pass"])
    assert game.hand == ["d7", "l12"]
    assert refusal(game, "end turn").rule == "counter"
    played, blow, _ = counter(game, skulls=3, shields=1)
    assert (played.kind, played.side, played.hex) == ("counter", "chaos", "d7")
    assert (blow.attacker.hex, blow.defender.hex) == ("d7", "c7")
    assert game.unit_at("c7").wounds == 2
    game.end_turn()
    assert game.hand == ["l12"]


def test_passing_keeps_the_card():
    game = poised(MELEE)
    game.attack("c7", "d7", skulls=0)
    assert game.act("pass") == []
    game.end_turn()
    assert game.hand == ["d7"]


def test_the_defender_is_asked_even_without_the_card_and_anothers_will_not_do():
    game = poised(MELEE | {"d8": "orcs"}, ["d8"])
    game.attack("c7", "d7", skulls=0)
    assert (game.to_act, game.actions) == ("chaos", ["pass"])
    assert refusal(game, "counter").rule == "counter"


def test_a_counter_cannot_be_countered():
    scenario = bm.Scenario(MELEE, opening={"hands": {"first": "imperial", "imperial": ["c7"] * 2}})
    game = bm.Game(scenario, modules=["hands"], seed=0)
    for action in ("play c7", "end moves"):
        game.act(action)
    game.attack("c7", "d7", skulls=0)
    counter(game, skulls=0)
    assert (game.hand, game.actions) == (["c7"], ["end turn"])


def test_a_unit_that_was_just_killed_still_counters_and_both_can_die():
    game = poised(MELEE)
    game.attack("c7", "d7", skulls=3, shields=0)
    assert kinds(counter(game, skulls=3, shields=0)) == ["counter", "attack", *["destroyed"] * 2]
    assert {unit.hex for unit in game.units} == set(BYSTANDERS)


@pytest.mark.parametrize(("skulls", "winner"), [(2, "imperial"), (3, None)])
def test_the_last_unit_counters_before_the_battle_ends_and_may_draw_it(skulls, winner):
    game = poised(MELEE, bystanders=False)
    game.attack("c7", "d7", skulls=3, shields=0)
    assert game.outcome is None
    counter(game, skulls=skulls, shields=0)
    assert game.outcome.winner == winner


@pytest.mark.parametrize(
    ("attacker", "hex", "defender", "asked"),
    [
        ("archers", "d7", "orcs", True),
        ("archers", "e7", "orcs", False),
        ("archers", "e7", "chaos bowmen", True),
        ("crossbowmen", "f7", "chaos bowmen", False),
    ],
)
def test_a_counter_needs_the_range(attacker, hex, defender, asked):
    game = poised({"c7": attacker, hex: defender}, [hex])
    assert (game.odds("c7", hex).counter_hit > 0) == asked
    game.attack("c7", hex, skulls=0)
    assert game.to_act == ("chaos" if asked else "imperial")


def test_the_cannon_does_not_counter():
    game = poised({"c7": "orcs", "d7": "cannon"}, side="chaos")
    assert game.odds("c7", "d7").counter_hit == 0
    game.attack("c7", "d7", skulls=0)
    assert game.actions == ["end turn"]


def test_a_cannon_shot_is_not_countered():
    game = poised({"c7": "cannon", "d7": "orcs"})
    assert game.odds("c7", "d7").counter_kill == 0
    assert kinds(game.fire("c7", "d7")) == ["fire", "hit", "destroyed"]
    assert game.actions == ["end turn"]


def test_the_ogre_counters_with_one_ordinary_attack():
    game = poised({"c7": "men-at-arms", "d7": "ogre"})
    game.attack("c7", "d7", skulls=0)
    _, blow = counter(game, skulls=0)
    assert len(blow.attack_faces) == 4
    assert (game.to_act, game.actions) == ("imperial", ["end turn"])


@pytest.mark.parametrize(("wounds", "cards"), [(0, 6), (4, 1)])
def test_a_counter_shortens_the_ogres_run_only_by_killing_him(wounds, cards):
    units = {"c7": bm.Unit("ogre", wounds=wounds), "d7": "men-at-arms"}
    game = poised(units, side="chaos", force={"ogre": ["attack"]})
    game.act("activate c7")
    game.attack("c7", "d7", skulls=0)
    counter(game, skulls=2, shields=0)
    while "pass" in game.actions:
        game.act("pass")
    assert kinds(game.log).count("ogre card") == cards


def test_each_copy_of_a_dead_units_card_is_replaced_and_none_comes_back():
    game = poised(MELEE, ["d7", "d7", "d7"])
    game.attack("c7", "d7", skulls=3, shields=0)
    assert game.hand == ["d7"] * 3
    counter(game, skulls=0)
    game.end_turn()
    assert game.hand == ["l12", "l12"]
    piles = game.notes("hands").chaos
    assert len(piles.draw + piles.discards) == 1


def test_with_method_two_a_counter_leaves_the_hand_short_until_the_shuffle():
    army = {f"{x}12": "goblins" for x in "aceg"}  # Six units: a hand of three, two played.
    game = poised(MELEE | army, ["d7", "a12", "c12"], modules=[bm.Hands(method=2)])
    game.attack("c7", "d7", skulls=0)
    counter(game, skulls=0)
    for turn, cards in [(2, 2), (4, 2), (6, 3)]:
        while game.turn < turn:
            game.act(game.actions[-1])
        assert len(game.hand) == cards


@pytest.mark.parametrize(("method", "hand"), [(1, ["l12"]), (2, [])])
def test_a_replacement_draw_shuffles_the_discards_only_with_method_one(method, hand):
    copies = 3 if method == 1 else 1
    opening = {"first": "chaos", "imperial": ["c7"] * copies, "chaos": ["d7", *["l12"] * copies]}
    scenario = bm.Scenario(BYSTANDERS | MELEE, map=FIELD, opening={"hands": opening})
    game = bm.Game(scenario, modules=[bm.Hands(method=method)], seed=0)
    for action in ["play l12", "end turn", "play c7", "end turn"] * (copies - 1):
        game.act(action)
    for action in ("play l12", "end turn", "play c7", "end moves"):
        game.act(action)
    game.attack("c7", "d7", skulls=3, shields=0)
    game.act("pass")
    game.end_turn()
    assert game.hand == hand


def at_least(hits, attack, defence):
    """By counting every roll: three faces in six are skulls, and one is a shield."""
    ways = sum(
        3**attack * 5 ** defend.count(0)
        for strike in product((0, 1), repeat=attack)
        for defend in product((0, 1), repeat=defence)
        if sum(strike) - sum(defend) >= hits
    )
    return Fraction(ways, 6 ** (attack + defence))


@pytest.mark.parametrize(
    ("attacker", "terrain", "attack", "defence", "lives"),
    [
        ("men-at-arms", {}, 3, 3, 3),
        (bm.Unit("lord knights", wounds=1), {}, 3, 5, 2),
        (bm.Unit("men-at-arms", elite=True), {"d7": "tower"}, 4, 4, 3),
        (bm.Unit("archers", wounds=2), {"c7": "ditch e"}, 2, 4, 1),
    ],
)
def test_the_odds_of_a_counter_are_those_of_the_dice_that_it_rolls(
    attacker, terrain, attack, defence, lives
):
    game = poised({"c7": attacker, "d7": "orcs"}, terrain=terrain)
    odds = game.odds("c7", "d7")
    assert odds.counter_hit == at_least(1, attack, defence)
    assert odds.counter_kill == at_least(lives, attack, defence)
    game.attack("c7", "d7", skulls=0)
    blow = game.act("counter")[1]
    assert (len(blow.attack_faces), len(blow.defence_faces)) == (attack, defence)


def test_the_odds_do_not_tell_whether_the_card_is_held():
    assert poised(MELEE, []).odds("c7", "d7").counter_hit == at_least(1, 3, 3)


def test_a_unit_below_a_wall_cannot_counter_one_on_it():
    game = poised(MELEE, terrain={"c7": "wall"})
    game.attack("c7", "d7", skulls=0, strikes=0, retreats=0)
    assert game.actions == ["end turn"]


@pytest.mark.parametrize(("between", "asked"), [({}, "chaos"), ({"d7": "orcs"}, "imperial")])
def test_a_counter_needs_a_line_of_sight_under_siege(between, asked):
    units = {"c7": "archers", "e7": "chaos bowmen"} | between
    game = poised(units, ["e7"], terrain={"c7": "wall"})
    game.attack("c7", "e7", skulls=0, strikes=0, retreats=0)
    assert game.to_act == asked


def test_a_counter_from_the_stairs_against_a_turret_has_a_die_fewer():
    game = poised(MELEE, terrain={"c7": "turret", "d7": "stairs"})
    assert game.odds("c7", "d7").counter_hit == at_least(1, 2, 3)
    game.attack("c7", "d7", skulls=0)
    assert len(game.act("counter")[1].attack_faces) == 2


def test_a_counter_comes_before_the_retreats_and_can_cause_one():
    game = poised(MELEE, terrain={"c7": "wall", "d7": "wall"})
    assert kinds(game.attack("c7", "d7", skulls=0, retreats=2)) == ["attack"]
    events = counter(game, skulls=0, retreats=2)
    assert [(e.hex, e.path) for e in events if e.kind == "retreat"] == [
        ("d7", ("e7",)),
        ("c7", ("b7",)),
    ]


def test_a_game_saved_or_undone_at_a_counter_goes_on_the_same(tmp_path):
    game = poised(MELEE)
    game.attack("c7", "d7", skulls=3, shields=0)
    game.save(tmp_path / "game.json")
    loaded = bm.load(tmp_path / "game.json")
    game.act("pass")
    game.undo()
    for each in (game, loaded):
        each.act("counter")
        each.play(turns=4)
    assert snapshot(loaded) == snapshot(game)


@pytest.mark.parametrize(
    ("attacker", "defender", "skulls", "choice"),
    [
        (bm.Unit("men-at-arms", wounds=2), "chaos warriors", 0, "counter"),
        (bm.Unit("men-at-arms", elite=True), "goblins", 0, "pass"),
        (bm.Unit("men-at-arms", elite=True), "goblins", 3, "counter"),
    ],
)
def test_greedy_spends_a_card_on_a_good_counter_or_on_a_unit_that_is_lost(
    attacker, defender, skulls, choice
):
    game = poised({"c7": attacker, "d7": defender}, modules=[bm.Hands(method=2)])
    game.attack("c7", "d7", skulls=skulls, shields=0)
    assert game.hint("greedy") == choice
