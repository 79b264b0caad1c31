from collections import Counter

import pytest
from traitlets import TraitError

import bm_widget as bm

from helpers import FIELD, commanded, kinds, reach, refusal

# Five units a side make a hand of three, and two cards a turn.
IMPERIAL = ["a1", "c1", "e1", "g1", "i1"]
LINES = dict.fromkeys(IMPERIAL, "men-at-arms") | {f"{x}12": "orcs" for x in "acegi"}


def table(units, imperial=None, chaos=None, first="imperial", seed=0, force=None, **options):
    """A game on open ground with these opening hands."""
    opening = {"hands": {"first": first, "imperial": imperial, "chaos": chaos}}
    scenario = bm.Scenario(units, map=FIELD, modules=[bm.Hands(**options)], opening=opening)
    return bm.Game(scenario, seed=seed, force=force)


def play(game, *cards):
    for card in cards:
        game.act(f"play {card}")


def idle(game, turns=1):
    """Play the first cards on offer and do nothing with them. Gives the cards."""
    played = []
    for _ in range(turns):
        while "end turn" not in game.actions:
            played.append(game.act(game.actions[0])[0].hex)
        game.end_turn()
    return played


def piles(game, side):
    return getattr(game.notes("hands"), side)


def held(game, side):
    return sorted(unit.hex for unit in game.units for id in piles(game, side).hand if id == unit.id)


@pytest.mark.parametrize(("side", "size", "plays"), [("chaos", 7, 4), ("imperial", 6, 3)])
def test_a_box_army_holds_half_its_number_and_plays_half_of_that(side, size, plays):
    game = bm.Game(modules=["hands"], force={"first": [side]}, seed=1)
    assert (game.turn, game.to_act, game.card, len(game.hand)) == (1, side, None, size)
    assert {game.unit_at(card).side for card in game.hand} == {side}
    assert len(idle(game)) == plays


@pytest.mark.parametrize(("module", "copies"), [("hands", 3), (bm.Hands(method=2), 1)])
def test_each_unit_has_three_cards_or_with_method_two_only_one(module, copies):
    game = bm.Game(modules=[module], seed=1)
    for side, units in [("imperial", 11), ("chaos", 14)]:
        cards = Counter(piles(game, side).draw + piles(game, side).hand)
        assert [*cards.values()] == [copies] * units


def test_the_first_player_and_the_deal_are_random_and_then_the_players_alternate():
    games = [table(LINES, first=None, seed=seed) for seed in range(40)]
    assert 10 < sum(game.to_act == "chaos" for game in games) < 30
    assert {card for game in games for card in game.hand} == set(LINES)
    idle(game := table(LINES, first="chaos"), turns=3)
    turns = [(event.turn, event.side) for event in game.log if event.kind == "turn"]
    assert turns == [(1, "chaos"), (2, "imperial"), (3, "chaos"), (4, "imperial")]


def test_the_set_number_of_cards_must_be_played_and_only_from_the_hand():
    game = table(LINES, ["a1", "c1", "e1"])
    assert game.actions == ["play a1", "play c1", "play e1"]
    (event,) = game.act("play c1")
    assert (event.kind, event.side, event.hex) == ("play", "imperial", "c1")
    assert event.unit_kind == "men-at-arms"
    for action in ("play c1", "play g1", "move c1 c2", "end moves", "end turn"):
        assert refusal(game, action).rule == "play_cards"
    play(game, "e1")
    assert game.hand == ["a1"]
    assert "play a1" not in game.actions


@pytest.mark.parametrize(
    ("hand", "plays"), [([], 0), (["a1"], 1), (IMPERIAL[:2], 2), (IMPERIAL, 2)]
)
def test_the_number_played_follows_the_hand_size_and_not_the_cards_held(hand, plays):
    assert len(idle(table(LINES, hand))) == plays


def test_a_card_commands_one_unit_and_not_its_kind():
    game = table(LINES, ["a1", "c1", "e1"])
    play(game, "a1", "e1")
    assert commanded(game) == {"a1", "e1", "moves"}
    assert refusal(game, "move c1 c2").rule == "not_commanded"


def test_all_moves_come_before_any_attack():
    game = table(LINES | {"a3": "goblins", "e2": "goblins"}, ["a1", "e1"], [])
    play(game, "a1", "e1")
    assert refusal(game, "attack e1 e2").rule == "moves_first"
    game.move("a1", "a2")
    game.act("end moves")
    assert refusal(game, "move e1 f1").rule == "moves_over"
    assert game.actions == ["attack a2 a3", "attack e1 e2", "end turn"]
    game.attack("e1", "e2", skulls=2, shields=1)
    game.act("pass")
    assert game.unit_at("e2").wounds == 1
    assert game.actions == ["attack a2 a3", "end turn"]


def test_a_spare_copy_gives_no_second_move_or_attack():
    game = table(LINES | {"a3": "goblins"}, ["a1", "a1"], [])
    play(game, "a1", "a1")
    game.move("a1", "a2")
    assert refusal(game, "move a2 b2").rule == "already_moved"
    game.act("end moves")
    game.attack("a2", "a3", skulls=0)
    game.act("pass")
    assert game.actions == ["end turn"]


@pytest.mark.parametrize(
    ("kind", "hexes"),
    [
        *((kind, 18) for kind in ("imperial knights", "lord knights", "imperial lord")),
        *((kind, 18) for kind in ("champions of chaos", "wolf riders", "chaos lord")),
        *((kind, 6) for kind in ("men-at-arms", "archers", "cannon", "goblins")),
    ],
)
def test_cavalry_moves_two_hexes_and_the_rest_one(kind, hexes):
    side = bm.Game(bm.Scenario(LINES | {"f7": kind}, map=FIELD)).unit_at("f7").side
    game = table(LINES | {"f7": kind}, first=side, **{side: ["f7"]})
    play(game, "f7")
    assert len(reach(game, "move", "f7")) == hexes


@pytest.mark.parametrize(
    ("kind", "verb", "targets"),
    [
        ("archers", "attack", {"e7"}),
        ("crossbowmen", "attack", {"e7", "f7"}),
        ("cannon", "fire", {"e7", "f7", "g7"}),
    ],
)
def test_a_unit_that_shoots_keeps_its_range_and_moves_or_attacks(kind, verb, targets):
    game = table({"c7": kind, "e7": "orcs", "f7": "orcs", "g7": "orcs"})
    play(game, "c7")
    moved = game.copy()
    game.act("end moves")
    assert set(game.actions) == {f"{verb} c7 {hex}" for hex in targets} | {"end turn"}
    moved.move("c7", "d7")
    moved.act("end moves")
    assert refusal(moved, f"{verb} d7 e7").rule == "move_or_attack"


def test_the_ogre_turns_his_own_cards_among_the_attacks():
    game = table({"c7": "ogre", "l1": "archers"}, first="chaos", force={"ogre": ["move"]})
    play(game, "c7")
    assert refusal(game, "move c7 d7").rule == "moves_first"
    game.act("end moves")
    assert game.act("activate c7")[-1].total == 6
    game.move("c7", "d7")
    game.end_turn()
    assert (game.to_act, held(game, "chaos")) == ("imperial", ["d7"])


def test_method_one_refills_the_hand_as_each_turn_ends():
    game = table(LINES, ["a1"], [], force={"hand": ["g1", "g1", "i1"]})
    play(game, "a1")
    assert game.hand == []
    game.end_turn()
    assert held(game, "imperial") == ["g1", "g1", "i1"]


def test_method_one_draws_every_card_before_it_shuffles_the_discards():
    game, seen = table(LINES), []
    for _ in range(6):  # These take the twelve cards that the deal left.
        seen += idle(game)
        idle(game)
    assert Counter(seen + game.hand) == dict.fromkeys(IMPERIAL, 3)
    assert "discards shuffled" not in kinds(game.log)
    idle(game)
    assert [e.side for e in game.log if e.kind == "discards shuffled"] == ["imperial"]
    assert (len(held(game, "imperial")), len(piles(game, "imperial").draw)) == (3, 12)


def test_a_hand_above_its_size_is_kept_and_draws_less():
    game = table({"c7": "archers", "c9": "archers", "l12": "orcs"}, ["c7", "c7", "c9"])
    idle(game)
    assert held(game, "imperial") == ["c7", "c9"]


def test_the_hand_size_falls_as_units_do():
    game = table(LINES | {"a11": "archers"}, ["a11"], ["c12", "e12", "g12"])
    play(game, "a11")
    game.act("end moves")
    game.attack("a11", "a12", skulls=3, shields=0)
    game.act("pass")
    game.end_turn()
    assert len(game.hand) == 3
    assert len(idle(game)) == 1
    assert len(held(game, "chaos")) == 2


@pytest.mark.parametrize("first", ["imperial", "chaos"])
def test_method_two_replaces_what_was_played_and_on_a_sides_even_turns_refills(first):
    game = table(LINES, ["a1"], first=first, method=2, force={"hand": ["c1", "a1", "c1", "e1"]})
    idle(game, turns=2)
    assert held(game, "imperial") == ["c1"]
    assert "discards shuffled" not in kinds(game.log)
    idle(game, turns=2)
    assert held(game, "imperial") == ["a1", "c1", "e1"]
    assert {e.side for e in game.log if e.kind == "discards shuffled"} == {"imperial", "chaos"}


def test_method_two_never_draws_above_the_hand_size():
    idle(game := table(LINES, IMPERIAL[:4], method=2))
    assert held(game, "imperial") == ["e1", "g1", "i1"]
    ten = LINES | {f"{x}2": "archers" for x in "acegi"}
    idle(game := table(ten, [*IMPERIAL, "a2", "c2"], method=2))
    assert len(held(game, "imperial")) == 5


def test_method_two_draws_no_more_than_the_pile_holds():
    idle(game := table({"c7": "archers", "l12": "orcs"}, method=2), turns=2)
    assert game.hand == []
    idle(game, turns=2)
    assert game.hand == ["c7"]


@pytest.mark.parametrize("reshuffle_hand", [False, True])
def test_the_hand_is_kept_through_a_shuffle_unless_the_option_says_otherwise(reshuffle_hand):
    kept = []
    for seed in range(12):
        game = table(LINES, ["a1", "c1", "i1"], seed=seed, method=2, reshuffle_hand=reshuffle_hand)
        assert idle(game, turns=3)[-2:] == ["e1", "g1"]
        assert len(held(game, "imperial")) == 3
        kept.append("i1" in held(game, "imperial"))
    assert all(kept) != reshuffle_hand


@pytest.mark.parametrize("remove", [(), ["cannon"], ["ogre"], ["cannon", "ogre"]])
@pytest.mark.parametrize("scenario", ["borderlands", "altdorf"])
def test_the_cannon_and_the_ogre_are_left_out_only_on_request(scenario, remove):
    game = bm.Game(scenario, modules=[bm.Hands(remove=remove)], seed=0)
    army = [unit.kind for unit in [*game.units, *game.off_board]]
    assert len(army) == 25 - len(remove)
    assert {"cannon", "ogre"} - set(army) == set(remove)


def test_a_card_brings_on_a_unit_that_enters_by_card():
    scenario = bm.Scenario(
        {"l12": "orcs"},
        map=FIELD,
        armies=[bm.Army("imperial", {"archers": 2})],
        zones={"imperial": "a1:b1"},
        deployment="entering",
    )
    game = bm.Game(scenario, modules=["hands"], force={"first": ["imperial"]}, seed=0)
    assert game.hand == ["archers"]
    play(game, "archers")
    game.deploy("archers", "a1")
    assert len(game.off_board) == 1
    assert refusal(game, "move a1 a2").rule == "just_entered"


def test_the_battle_deck_cannot_be_scripted_asked_about_or_shown():
    with pytest.raises(ValueError, match=r"cards= needs the Battle deck.*'hand'"):
        bm.Game(modules=["hands"], cards=["orcs"])
    with pytest.raises(ValueError, match="card_odds needs the Battle deck"):
        table(LINES).card_odds("orcs")
    for overlay in ("next", "threats"):
        with pytest.raises(TraitError, match="no overlay"):
            table(LINES).widget.overlay = overlay


def test_forced_cards_name_a_hex_or_a_kind_and_wait_for_their_own_side():
    game = table(LINES | {"k1": "archers"}, force={"hand": ["c12", "Archers", "a1", "a1"]})
    assert game.hand == ["a1", "a1", "k1"]
    assert "c12" in held(game, "chaos")


@pytest.mark.parametrize("cards", [["a1"] * 4, ["f7"], ["dragons"]])
def test_a_card_that_is_not_in_the_pile_cannot_be_forced(cards):
    with pytest.raises(bm.IllegalActionError, match="'hand' cannot be"):
        table(LINES | {"k1": "archers", "l1": "archers"}, force={"hand": cards})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": 3}, "method.*from 1 to 2"),
        ({"method": "2"}, "method.*whole number"),
        ({"reshuffle_hand": True}, "option of method=2"),
        ({"method": 2, "reshuffle_hand": "yes"}, "reshuffle_hand.*True or False"),
        ({"remove": ["canon"]}, "remove.*'cannon'"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        bm.Hands(**options)


def test_an_opening_hand_may_mix_kinds_and_hexes_in_any_order():
    assert table(LINES, ["men-at-arms", "a1"], method=2).hand == ["a1", "c1"]


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        ({"first": "elves"}, "no side 'elves'"),
        ({"imperial": ["f7"]}, "'f7' is neither"),
        ({"imperial": ["orcs"]}, "'orcs' is neither"),
        ({"imperial": ["a1"] * 4}, "not 4 cards for 'a1', only 3"),
        ({"chaos": ["a12", *["orcs"] * 5], "method": 2}, "not 6 cards for 'orcs', only 5"),
    ],
)
def test_a_bad_opening_is_refused(opening, message):
    with pytest.raises(bm.ScenarioError, match=message):
        table(LINES, **opening)


def test_a_bot_sees_its_own_hand_and_not_the_enemys():
    seen = []

    def spy(view, actions):
        seen.append((view.hand, view.notes("hands"), view.status, view.log))
        return actions[0]

    firsts = []
    for chaos in (["a12", "c12"], ["g12", "g12"]):
        game = table(LINES, ["a1", "c1"], chaos)
        game.seats["imperial"] = spy
        game.step()
        firsts.append(seen[0])
        seen.clear()
    assert firsts[0] == firsts[1]
    assert firsts[0][0] == ["a1", "c1"]


def test_greedy_plays_the_cards_of_units_that_can_strike():
    game = table(LINES | {"i3": "goblins", "g2": "goblins"}, ["a1", "c1", "g1", "i1"], [])
    events = game.step()
    assert {e.hex for e in events if e.kind == "play"} == {"g1", "i1"}
    assert kinds(events).count("attack") == 2


def test_greedy_plays_a_spare_copy_last():
    events = table(LINES | {"a2": "goblins"}, ["a1", "a1", "i1"], []).step()
    assert [e.hex for e in events if e.kind == "play"] == ["a1", "i1"]
