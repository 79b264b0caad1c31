"""The five battles, and units that enter as their cards turn up."""

from collections import Counter

import pytest

import bm_widget as bm

from helpers import commanded, kinds, refusal

BATTLES = ["borderlands", "tengin", "grunburg", "plains", "altdorf"]
MAT = bm.Scenario().map
BOX = Counter({**bm.Army("imperial").units, **bm.Army("chaos").units})


def where(test):
    return {hex for hex in MAT if test(hex[0], int(hex[1:]))}


@pytest.mark.parametrize("key", [*BATTLES, "pitched"])
def test_each_battle_has_a_briefing_and_the_box_armies(key):
    game = bm.Game(key, seed=0)
    assert Counter(unit.kind for unit in game.units + game.off_board) == BOX
    assert len(game.scenario.briefing) > 80


def test_the_quick_battle_is_small_short_and_even():
    game = bm.Game("quick", seed=0)
    assert Counter(unit.side for unit in game.units) == {"imperial": 6, "chaos": 6}
    for card in game.rules.deck:
        assert bm.Game("quick", cards=[card], seed=0).card == card  # A dead card would be skipped.
    study = bm.simulate("quick", 200, seed=5000, n_jobs=1, progress=False)
    assert 80 <= study.wins["imperial"] <= 120
    assert study.to_pandas().turns.median() < 25


@pytest.mark.parametrize(
    ("key", "terrain", "hedges"),
    [
        ("tengin", {"d7": "tower"}, "f9/g8 f8/g8 f8/f7 e7/f7"),
        ("grunburg", dict.fromkeys(["g6", "g10", "h12"], "marsh"), ""),
        (
            "plains",
            {
                "g2": "tower",
                "g3": "ford",
                "j8": "ditch se sw w nw",
                "f10": "ditch e ne",
                "e7": "ditch e se sw",
            },
            "",
        ),
        (
            "altdorf",
            {"d9": "tower", "d11": "marsh", "e11": "marsh", "d3": "ford", "g4": "ford"},
            "g10/h10 g11/h11 g12/h12",
        ),
    ],
)
def test_the_terrain_of_each_battle(key, terrain, hedges):
    battle = bm.scenario(key)
    assert battle.terrain == terrain
    assert {*map(frozenset, battle.hedges)} == {frozenset(h.split("/")) for h in hedges.split()}


@pytest.mark.parametrize(
    ("key", "imperial", "chaos"),
    [
        ("tengin", set(), where(lambda c, r: r <= 2)),
        ("grunburg", where(lambda c, r: c == "ml"[r % 2]), where(lambda c, r: c == "a")),
        (
            "plains",
            where(lambda c, r: c <= "e") | {"f2", "f6", "f8", "f10", "f12"},
            where(lambda c, r: c >= "h"),
        ),
        ("altdorf", where(lambda c, r: r >= 11), where(lambda c, r: r <= 4)),
    ],
)
def test_the_zones_of_each_battle(key, imperial, chaos):
    zones = bm.Game(key).zones
    assert (set(zones.get("imperial", ())), set(zones["chaos"])) == (imperial, chaos)


def test_at_the_tengin_imperial_stands_and_chaos_deploys_in_a_run():
    game = bm.Game("tengin", seed=0)
    places = {}
    for unit in game.units:
        places.setdefault(unit.kind, set()).add(unit.hex)
    assert places == {
        "men-at-arms": {"a3", "e4", "i4"},
        "archers": {"e5", "h5"},
        "crossbowmen": {"e6"},
        "imperial knights": {"l10", "k11", "k12"},
        "lord knights": {"k9"},
        "cannon": {"h8"},
    }
    assert [event.unit.side for event in game.step() if event.kind == "deploy"] == ["chaos"] * 14


def test_a_card_brings_on_its_units_and_they_do_nothing_more():
    game = bm.Game("grunburg", cards=["goblins + orcs", "archers"])
    assert (game.turn, game.units) == (1, [])
    assert {action.piece for action in game.actions} == {"goblins", "orcs"}
    for kind, hex in [("orcs", "a1"), ("goblins", "a5"), ("orcs", "a7"), ("goblins", "a9")]:
        assert refusal(game, "end turn").rule == "must_enter"
        game.deploy(kind, hex)
    assert game.actions == ["end turn"]
    assert refusal(game, "move a7 b7").rule == "just_entered"


def gate(cards, **options):
    """Chaos has one hex to enter by."""
    armies = [bm.Army("chaos", {"orcs": 2, "goblins": 1})]
    battle = bm.Scenario(
        {"l12": "archers"}, armies=armies, zones={"chaos": "a7"}, deployment="entering"
    )
    return bm.Game(battle, cards=cards, **{"seed": 0} | options)


def test_units_enter_as_far_as_there_is_room_and_those_on_the_mat_act_as_usual():
    game = gate(["orcs"] * 3)
    game.deploy("orcs", "a7")
    game.end_turn()
    game.move("a7", "b7")
    game.end_turn()
    assert game.actions == ["deploy orcs a7"]
    game.deploy("orcs", "a7")
    assert commanded(game) == {"b7"}


def with_deck(deck):
    return bm.Rules().replace(deck=dict.fromkeys(bm.Rules().deck, 0) | deck)


def test_a_card_whose_units_cannot_enter_is_no_turn_but_stays_in_the_game():
    game = gate(["orcs"], rules=with_deck({"goblins": 1, "archers": 1}))
    game.deploy("orcs", "a7")
    for _ in range(6):
        game.end_turn()
        assert game.card == "archers"
    assert game.turn == 7
    assert kinds(game.log).count("card passed") >= 5
    assert "card removed" not in kinds(game.log)


def test_a_whole_pass_of_the_deck_with_no_turn_is_a_draw():
    game = gate(["orcs"], rules=with_deck({"goblins": 3}))
    game.deploy("orcs", "a7")
    assert kinds(game.end_turn()) == ["card passed"] * 3 + ["outcome"]
    assert game.outcome.winner is None


def test_a_side_whose_units_are_all_off_the_mat_has_not_lost():
    game = bm.Game(
        gate([]).scenario.replace(units={"b7": "men-at-arms"}), cards=["goblins", "men-at-arms"]
    )
    game.deploy("goblins", "a7")
    game.end_turn()
    game.attack("b7", "a7", skulls=3, shields=0)
    assert (game.outcome, len(game.units), len(game.off_board)) == (None, 1, 2)


@pytest.mark.parametrize("key", [*BATTLES[1:], "pitched"])
def test_bots_play_each_battle_to_its_end_and_greedy_beats_random(key):
    for seed in range(4):
        for imperial, chaos in [("greedy", "greedy"), ("greedy", "random"), ("random", "greedy")]:
            game = bm.Game(key, imperial=imperial, chaos=chaos, seed=seed)
            game.play()
            assert game.seats[game.outcome.winner] == "greedy"


@pytest.mark.parametrize("seed", range(6))
def test_the_computer_lays_terrain_between_the_armies_and_keeps_its_cannon_back(seed):
    game = bm.Game("pitched", imperial="greedy", chaos="greedy", seed=seed)
    laid = {event.hex: event.terrain for event in game.step() if event.kind == "terrain"}
    assert {"tower", "ford", "marsh"} < set(laid.values())
    assert not set(laid) & {hex for zone in game.zones.values() for hex in zone}

    def gap(kind):
        own = [unit.hex for unit in game.units if unit.kind == kind]
        return min(game.distance(hex, other) for hex in own for other in game.zones["chaos"])

    assert gap("lord knights") < gap("cannon")
