"""The expert, and the samples that it looks ahead in."""

from collections import Counter

import pytest

import bm_widget as bm

from helpers import position, snapshot


def view_of(game):
    """The view that a bot would be given now."""
    views = []

    def spy(view, actions):
        views.append(view)
        raise StopAsyncIteration

    seats = dict(game.seats)
    with pytest.raises(StopAsyncIteration):
        game.seats[game.to_act] = spy
    assert dict(game.seats) == seats
    return views[0]


def test_a_sample_is_the_same_position_with_other_chance_to_come():
    game = bm.Game(seed=7, cards=["orcs", "ogre", "ogre"], force={"skulls": [0] * 50})
    game.move("g11", "g10")
    view, before = view_of(game), snapshot(game)
    samples = [view.sample(seed) for seed in range(12)]
    assert all(snapshot(sample) == before for sample in samples)
    assert view.sample(3).play() == view.sample(3).play()
    assert len({sample.end_turn()[0].card for sample in samples}) > 4
    assert any(event.skulls for event in samples[0].play() if event.kind == "attack")
    assert snapshot(game) == before


def test_no_seed_of_a_sample_gives_the_games_own_dice():
    game = bm.Game(seed=7)
    assert view_of(game).sample(7).play() != game.copy().play()


def dealt(chaos_hand):
    opening = {"hands": {"first": "imperial", "imperial": ["c8"], "chaos": chaos_hand}}
    units = {"c7": "archers", "c8": "lord knights", "e7": "orcs", "e8": "ogre", "e9": "goblins"}
    return bm.Game(bm.Scenario(units, modules=["hands"], opening=opening), seed=0)


def test_a_sample_redraws_the_enemys_hand_and_keeps_its_own(tmp_path):
    games = dealt(["e7", "e7"]), dealt(["e8", "e9"])
    views = [view_of(game) for game in games]
    cards = Counter()
    for seed in range(150):
        one, other = (view.sample(seed) for view in views)
        assert one.notes("hands") == other.notes("hands")
        assert one.hand == games[0].hand
        cards.update(one.notes("hands").chaos.hand)
    assert cards.total() == 300
    assert all(75 < count < 125 for count in cards.values())
    for tell in (one.to_python, lambda: one.save(tmp_path / "sample.json")):
        with pytest.raises(ValueError, match="secrets"):
            tell()
    one.play()
    assert one.outcome


def test_a_sample_redraws_the_units_that_lie_face_down():
    def seen_after(kind):
        game = bm.Game("plains", seed=0)
        game.deploy(kind, "h7")
        return [view_of(game).sample(seed).unit_at("h7").kind for seed in range(20)]

    assert seen_after("ogre") == seen_after("orcs")
    assert len(set(seen_after("ogre"))) > 3


def test_the_expert_plays_the_same_whatever_the_enemy_holds_or_the_dice_will_be():
    one, other = dealt(["e7", "e7"]), dealt(["e8", "e9"])
    other.force(skulls=[0, 0])
    for game in (one, other):
        game.act("play c8")
    assert one.hint().verb == "move"
    assert repr(one.hint()) == repr(other.hint())


def test_a_seed_reproduces_its_game_and_asking_changes_nothing():
    games = [bm.Game(imperial="expert", chaos="greedy", seed=4) for _ in range(2)]
    for _ in range(25):
        games[0].hint()
        assert games[0].step() == games[1].step()


@pytest.mark.parametrize("key", bm.scenarios())
def test_it_plays_every_battle(key):
    game = bm.Game(key, imperial="expert", chaos="expert", seed=0)
    assert any(event.kind == "attack" for event in game.play(turns=22))


def test_two_experts_come_to_blows_and_finish():
    for seed in range(6):
        units = {"a7": "men-at-arms", "k7": "orcs"}
        game = position(units, bystanders=False, imperial="expert", chaos="expert", seed=seed)
        game.play(max_turns=150)
        assert game.outcome


def test_it_goes_after_an_enemy_that_never_moves():
    game = bm.Game(imperial=lambda view, actions: actions[-1], chaos="expert", seed=0)
    game.play(max_turns=250)
    assert game.outcome.winner == "chaos"


def test_it_does_not_walk_up_to_a_stronger_enemy_whose_cards_are_still_to_come():
    units = {"c7": "men-at-arms", "f7": "champions of chaos"}
    game = position(units, "men-at-arms")
    assert game.hint("greedy") == "move c7 d7"
    assert game.hint() != "move c7 d7"


def test_it_does_once_those_cards_are_gone():
    champions = dict.fromkeys([card for card in bm.Rules().deck if "champ" in card], 0)
    rules = bm.Rules().replace(deck=champions | {"chaos army": 0})
    game = position({"c7": "men-at-arms", "f7": "champions of chaos"}, "men-at-arms", rules=rules)
    assert game.hint() == "move c7 d7"
    assert game.hint().reason.endswith(".")


def test_it_leaves_a_friend_the_only_hex_that_the_friend_can_attack_from():
    units = {"c7": "lord knights", "d8": "lord knights", "e7": "orcs"}
    game = position(
        units, "lord knights", terrain={"e6": "marsh"}, imperial="expert", chaos="expert"
    )
    game.force(skulls=[0, 0])
    assert [event.kind for event in game.step()].count("attack") == 2
