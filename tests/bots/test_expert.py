"""The expert, and the samples that a bot can look ahead in."""

from collections import Counter
from math import comb

import pytest

import bm_widget as bm
from bm_widget.bots.expert.hex_scores import HexScorer
from bm_widget.bots.expert.recent_turns import RecentTurns
from bm_widget.bots.expert.weights import shipped_weights

from helpers import FIELD, kinds, position, snapshot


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
    assert any(event.kind == "attack" for _ in range(60) for event in game.step())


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


def facing_champions(**options):
    """After a first shot elsewhere, since until then the expert takes risks to open the battle."""
    units = {"c7": "men-at-arms", "f7": "champions of chaos", "a12": "archers", "c12": "ogre"}
    game = position(units, "archers", "men-at-arms", **options)
    game.attack("a12", "c12", skulls=0)
    game.end_turn()
    return game


def test_it_does_not_walk_up_to_a_stronger_enemy_whose_cards_are_still_to_come():
    game = facing_champions()
    assert game.hint("greedy") == "move c7 d7"
    assert game.hint() != "move c7 d7"


def test_it_does_once_those_cards_are_gone():
    champions = dict.fromkeys([card for card in bm.Rules().deck if "champ" in card], 0)
    game = facing_champions(rules=bm.Rules().replace(deck=champions | {"chaos army": 0}))
    assert game.hint() == "move c7 d7"
    assert game.hint().reason.endswith(".")


def test_it_leaves_a_friend_the_only_hex_that_the_friend_can_attack_from():
    units = {"c7": "lord knights", "d8": "lord knights", "e7": "orcs"}
    game = position(
        units, "lord knights", terrain={"e6": "marsh"}, imperial="expert", chaos="expert"
    )
    game.force(skulls=[0, 0])
    assert [event.kind for event in game.step()].count("attack") == 2


def test_it_strikes_from_where_it_stands_if_no_other_hex_is_better():
    game = position({"c7": "men-at-arms", "d7": "orcs"}, "men-at-arms", bystanders=False)
    assert game.hint() == "attack c7 d7"


def test_the_ogre_closes_in_while_he_has_attack_cards_left():
    units = {"c7": "ogre", "e7": "lord knights"}
    game = position(units, "ogre", force={"ogre": ["move"]})
    assert game.hint() == "move c7 d7"


def test_the_ogre_keeps_out_of_reach_once_they_are_spent():
    units = {"c7": "ogre", "f7": "lord knights"}
    game = position(units, "ogre", force={"ogre": ["attack"] * 3})
    for _ in range(3):
        game.act("pass")
    charge = game.copy()
    for _ in range(3):
        game.act(game.hint())
        charge.act(charge.hint("greedy"))
    beside = FIELD.neighbours("f7")
    assert any(charge.unit_at(hex) for hex in beside)
    assert not any(game.unit_at(hex) for hex in beside)


def siege(units, card, **options):
    terrain = {"e7": "wall", "f7": "turret", "g7": "gate", "h7": "turret", "f8": "stairs"}
    opening = {"siege": {"courtyard": ["g8:h9"], "siege_towers": []}}
    keep = bm.Scenario(units, terrain=terrain, map=FIELD, opening=opening, **options)
    return bm.Game(keep, cards=[card], seed=0)


def besiegers_hint(turn_limit):
    """For goblins just out of range of two turrets, after a first shot elsewhere."""
    units = {"f7": "crossbowmen", "h7": "crossbowmen", "g3": bm.Unit("goblins", wounds=2)}
    keep = siege(units | {"a12": "archers", "c12": "ogre"}, "archers", turn_limit=turn_limit)
    game = bm.Game(keep.scenario, cards=["archers", "goblins"], seed=0)
    game.act("pass")  # The gate stays shut.
    game.attack("a12", "c12", skulls=0)
    game.end_turn()
    return game.hint()


def test_a_besieger_goes_in_under_fire_only_if_the_clock_is_against_it():
    assert besiegers_hint(None).target not in ("g4", "h4")
    assert besiegers_hint(3).target in ("g4", "h4")


@pytest.mark.parametrize("enemy_advances", [True, False])
def test_it_opens_the_battle_unless_the_enemy_is_coming(enemy_advances):
    start = "g7" if enemy_advances else "f7"
    units = {"c7": "imperial knights", start: "champions of chaos"}
    game = position(units, "champions of chaos", "imperial knights", bystanders=False)
    if enemy_advances:
        game.move("g7", "f7")
    game.end_turn()
    assert (game.hint() == "move c7 d7") != enemy_advances


@pytest.mark.parametrize(("advances", "is_coming"), [(1, False), (3, True)])
def test_with_hands_the_enemy_is_coming_only_if_it_advances_in_most_turns(advances, is_coming):
    opening = {"hands": {"first": "chaos"}}
    units = {"a7": "men-at-arms", "k7": "orcs"}
    game = bm.Game(bm.Scenario(units, map=FIELD, modules=["hands"], opening=opening), seed=0)
    moves = ["move k7 j7", "move j7 i7", "move i7 h7"][:advances]
    while game.turn < 6:
        game.act(moves.pop(0) if moves and moves[0] in game.actions else game.actions[-1])
    assert not moves
    assert RecentTurns(view_of(game), "imperial").should_open != is_coming


def test_a_hex_attracts_the_enemies_that_have_no_nearer_target():
    units = {"a7": "men-at-arms", "e7": "orcs", "i7": "men-at-arms"}
    game = position(units, "men-at-arms", bystanders=False)
    scorer = HexScorer(view_of(game), shipped_weights())
    scored = scorer.score_hexes(game.unit_at("a7"), ["b7", "a6"])
    power = scorer.powers[game.unit_at("e7").id]
    shares = {each.hex: each.features.get("attracts", 0) / power for each in scored}
    # On a7 it is four moves from the orcs, as its friend is. Each move beyond two halves the pull.
    assert shares == pytest.approx({"a7": 1 / 4 / 2, "b7": 1 / 2, "a6": 0})


def test_it_does_not_step_back_to_where_it_came_from():
    moves = reversals = 0
    for seed in range(10):
        came_from = {}
        for event in bm.Game(imperial="expert", chaos="expert", seed=seed).play():
            if event.kind == "move":
                moves += 1
                reversals += came_from.get(event.unit.id) == event.path[-1]
                came_from[event.unit.id] = event.unit.hex
    assert reversals < 0.04 * moves


def test_two_experts_usually_strike_within_eight_turns():
    games = [bm.Game(imperial="expert", chaos="expert", seed=seed) for seed in range(100)]
    assert sum("attack" in kinds(game.play(8)) for game in games) > 50


def test_it_lets_a_friend_clear_the_objective_and_keeps_a_unit_ready_to_step_in():
    units = {"b2": "goblins", "c2": bm.Unit("archers", wounds=2), "e2": "chaos bowmen"}
    scenario = bm.Scenario(units | {"l12": "archers"}, map=FIELD, objectives={"chaos": "c2"})
    game = bm.Game(scenario, cards=["chaos army"], seed=0)
    hint = game.hint()
    assert hint == "attack e2 c2"
    # Two dice against three do a wound with this chance.
    chance = sum(
        comb(2, s) * comb(3, d) * 5 ** (3 - d) / (4 * 216) for s in range(3) for d in range(s)
    )
    assert hint.reason.endswith(f"winning in this turn: {chance:.0%}.")


@pytest.mark.parametrize(("risky", "safe"), [("b1", "b2"), ("b2", "b1")])
def test_it_keeps_out_of_a_modules_risk(risky, safe):
    class Quicksand(bm.Module):
        def goals(self, view, side):
            return [bm.kit.Goal(risky, "risk", cost=lambda unit: 9 * (unit.hex == risky))]

    scenario = bm.Scenario({"a1": "men-at-arms", "c2": "goblins"}, map="...\n...")
    assert bm.Game(scenario, cards=["imperial army"], modules=[Quicksand()]).hint().target == safe


def test_a_hint_to_attack_gives_the_wounds_to_expect():
    game = position({"c7": "archers", "e7": "orcs"}, "archers")
    # Skulls on three dice at 1/2, less shields on three at 1/6, and never below none.
    chances = [(s - d, comb(3, s) * comb(3, d) * 5 ** (3 - d)) for s in range(4) for d in range(s)]
    wounds = sum(hits * ways for hits, ways in chances) / (8 * 216)
    assert f"{wounds:.1f} wounds" in game.hint().reason
    game.act(game.hint())
    assert game.hint().reason == "There is nothing else to do."


@pytest.mark.parametrize(
    ("tile", "between", "reason"),
    [
        ("explosion", {}, "harms no friend"),
        ("explosion", {"d7": "goblins"}, "destroys an enemy"),
        ("bouncing", {"d7": "goblins"}, "wounds an enemy"),
        ("bouncing", {"d7": "archers", "d8": "archers"}, "hits a friend"),
        ("flying", {"d7": "goblins"}, "best path to its target"),
    ],
)
def test_a_hint_says_what_a_tile_does(tile, between, reason):
    game = position({"c7": "cannon", "f8": "orcs"} | between, "cannon", force={"tiles": [tile]})
    game.act("fire c7 f8")
    assert reason in game.hint().reason


def test_archers_with_no_line_of_sight_climb_to_get_one():
    game = siege({"f8": "archers", "g6": "chaos warriors", "f5": "chaos bowmen"}, "archers")
    game.act("pass")  # The gate stays shut.
    assert game.hint() == "move f8 f7"


def test_hints_give_reasons_that_fit_their_actions():
    game, reasons = bm.Game(seed=3), set()
    while game.turn < 45:
        hint = game.hint()
        reasons.add(hint.reason.split(" the ")[0])
        assert "\n" not in hint.reason
        assert hint.verb in ("attack", "fire") or "Its best attack" not in hint.reason
        game.act(hint)
    assert {"From there it can attack", "This lessens"} <= reasons
