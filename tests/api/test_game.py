"""The verbs of `Game`."""

import copy
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import bm_widget as bm

from helpers import kinds, position, refusal, snapshot

DUEL = {"c7": "orcs", "d7": "archers"}


def test_a_new_game_waits_for_the_first_human_decision():
    for seed in range(10):
        game = bm.Game(chaos="greedy", seed=seed)
        assert (game.to_act, game.actions[-1], game.outcome) == ("imperial", "end turn", None)


def test_a_bot_replies_up_to_the_humans_next_decision():
    game = bm.Game(chaos="greedy", cards=["archers", "orcs", "goblins", "cannon"], seed=0)
    events = game.end_turn()
    assert (game.turn, game.card) == (4, "cannon")
    assert {event.unit.kind for event in events if event.kind == "move"} == {"orcs", "goblins"}


def test_two_bots_wait_to_be_stepped():
    game = bm.Game(imperial="random", chaos="greedy", seed=0)
    assert game.turn == 1
    game.step()
    assert game.turn == 2
    game.play(turns=10)
    assert game.turn == 12
    game.play()
    assert game.outcome.winner == "chaos"
    assert game.play() == []


def test_max_turns_leaves_the_outcome_open():
    def idle(view, actions):
        return "end turn"

    game = bm.Game(imperial=idle, chaos=idle, seed=0)
    game.play(max_turns=5)
    assert (game.turn, game.outcome) == (6, None)
    game.play()
    assert (game.turn, game.outcome) == (1006, None)


def test_a_turn_ends_only_on_end_turn():
    game = position(DUEL, "orcs")
    game.attack("c7", "d7")
    assert (game.turn, game.actions) == (1, ["end turn"])


@pytest.mark.parametrize("text", ["MOVE C7 C8", " move  c7  c8 ", "move_c7_c8", "Move c7-c8"])
def test_an_action_is_read_whatever_its_case_and_separators(text):
    game = position(DUEL, "orcs")
    game.act(text)
    assert game.unit_at(" C8").kind == "orcs"


def test_cards_and_seats_are_read_the_same_way():
    game = bm.Game(
        "Border_Lands", cards=["Men At Arms+ARCHERS", "wolf_riders : Double-Move"], chaos="Human"
    )
    assert game.card == "men-at-arms + archers"
    game.act("End_Turn")
    assert game.card == "wolf riders: double move"


def test_a_refusal_names_the_rule():
    game = bm.Game(cards=["archers"], seed=0)
    game.move("d4", "d5")
    error = refusal(game, "attack d5 d10")
    assert str(error) == "The archers on d5 have moved. Archers move or attack, not both."
    assert isinstance(error, ValueError)
    assert pickle.loads(pickle.dumps(error)).rule == error.rule == "move_or_attack"


@pytest.mark.parametrize(
    ("action", "rule", "words"),
    [
        ("move c7 c9", "too_far", "can move to d8, c8, b7, c6 or d6"),
        ("attack c7 l1", "out_of_range", "can attack d7"),
        ("move d7 e7", "wrong_side", "Chaos is to play"),
        ("move l12 k12", "not_commanded", "Still to act: c7"),
        ("move a1 a2", "no_unit", "no unit on a1"),
        ("move c7 z99", "off_map", "runs from a1 to l12"),
        ("charge!", "unknown_action", "'attack c7 d7'"),
        ("move c7", "unknown_action", "'end turn'"),
        ("pass", "unknown_action", "'end turn'"),
        ("", "unknown_action", "game.actions"),
        (None, "unknown_action", "game.actions"),
    ],
)
def test_a_refusal_says_what_would_work(action, rule, words):
    error = refusal(position(DUEL, "orcs"), action)
    assert error.rule == rule
    assert words in str(error)


def test_units_are_read_only_and_keep_their_order():
    game = position(DUEL, "orcs")
    before = [unit.kind for unit in game.units]
    with pytest.raises(AttributeError):
        game.unit_at("c7").wounds = 2
    game.units.clear()
    game.actions.clear()
    game.move("c7", "c8")
    assert [unit.kind for unit in game.units] == before


def test_events_have_a_kind_and_fields_and_print_as_sentences():
    events = position(DUEL, "orcs").attack("c7", "d7", skulls=3, shields=1)
    assert (events[0].kind, events[0].attacker.hex, events[0].hits) == ("attack", "c7", 2)
    assert str(events) == (
        "Orcs on c7 attack archers on d7: 3 skulls, 1 shield, 2 hits.\n"
        "Archers on d7 take 2 wounds: 1 life left."
    )
    assert str(events[1:]) == str(events[1])


def test_what_is_tabular_converts_to_pandas():
    game = position(DUEL, "orcs", bystanders=False)
    assert game.odds("c7", "d7").hits.to_pandas()["exact"].sum() == 1
    game.attack("c7", "d7", skulls=1, shields=0)
    assert game.units.to_pandas()[["hex", "lives"]].values.tolist() == [["c7", 3], ["d7", 2]]
    assert list(game.log.to_pandas()["kind"]) == ["card", "attack", "wound"]


def test_a_scripted_card_is_played_once_and_never_joins_the_deck():
    game = bm.Game(cards=["orcs", "cannon"], seed=0)
    for _ in range(2 + 118 - 1):
        game.end_turn()
    cards = [event.card for event in game.log if event.kind == "card"]
    assert cards[:2] == ["orcs", "cannon"]
    assert Counter(cards[2:]) == {card: 2 * copies for card, copies in bm.Rules().deck.items()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": ["orks"]}, "Did you mean 'orcs'"),
        ({"cards": ["orcs + archers"]}, "both sides"),
        ({"cards": ["orcs: chrage"]}, "Did you mean 'charge'"),
        ({"chaos": "greedie"}, "Did you mean 'greedy'"),
        ({"scenario": "borderland"}, "Did you mean 'borderlands'"),
        ({"seed": 1.5}, "whole number for the seed"),
        ({"force": {"skull": [1]}}, "Did you mean 'skulls'"),
        ({"force": {"ogre": ["fly"]}}, "'move' or 'attack'"),
        ({"modules": ["nonsense"]}, "no module 'nonsense'"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        bm.Game(**options)


def test_numpy_integers_pass_for_integers(tmp_path):
    game = position(DUEL | {"d7": bm.Unit("archers", wounds=np.int8(1))}, "orcs", seed=np.int64(3))
    game.attack("c7", "d7", skulls=np.int32(1), shields=np.uint8(0))
    assert game.unit_at("d7").wounds == 2
    game.play(turns=np.int64(1))
    game.save(tmp_path / "game.json")


def test_queued_outcomes_are_used_in_order_and_one_given_in_the_call_goes_first():
    game = position({"c7": "goblins", "d7": "lord knights"}, *["goblins"] * 3)
    game.force(skulls=[2, 0])
    rolled = []
    for given in (None, 1, None):
        rolled.append(game.attack("c7", "d7", skulls=given, shields=5)[0].skulls)
        game.end_turn()
    assert rolled == [2, 1, 0]


@pytest.mark.parametrize("forced", [{"skulls": 4}, {"shields": 4}, {"skulls": -1}, {"skulls": 1.5}])
def test_an_impossible_outcome_is_refused(forced):
    game = position(DUEL, "orcs")
    with pytest.raises(bm.IllegalActionError) as caught:
        game.attack("c7", "d7", **forced)
    assert caught.value.rule == "impossible_outcome"
    assert kinds(game.log) == ["card"]


def test_a_queued_outcome_that_proves_impossible_raises_once_and_is_dropped():
    game = position(DUEL, "orcs", force={"skulls": [2], "shields": [9, 1]})
    assert refusal(game, "attack c7 d7").rule == "impossible_outcome"
    roll = game.attack("c7", "d7")[0]
    assert (roll.skulls, roll.shields) == (2, 1)


def test_undo_takes_back_one_call_with_the_bots_replies_and_the_dice():
    game = position(DUEL, "archers", "orcs", "archers", chaos="greedy")
    before = snapshot(game)
    events = game.end_turn()
    after = snapshot(game)
    assert "attack" in kinds(events)
    game.undo()
    assert snapshot(game) == before
    game.redo()
    assert snapshot(game) == after
    game.undo()
    assert game.end_turn() == events


def test_undo_and_redo_say_when_there_is_nothing_to_do():
    game = bm.Game(chaos="greedy", seed=7)
    with pytest.raises(bm.IllegalActionError, match="nothing to undo"):
        game.undo()
    game.step()
    game.undo()
    game.end_turn()
    with pytest.raises(bm.IllegalActionError, match="nothing to redo"):
        game.redo()


@pytest.mark.parametrize(
    "duplicate",
    [bm.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_is_separate_and_goes_on_identically(duplicate):
    game = bm.Game(chaos="random", seed=2)
    game.play(turns=9)
    game.act(game.actions[0])
    before, twin = snapshot(game), duplicate(game)
    twin.play()
    assert snapshot(game) == before
    game.play()
    assert snapshot(game) == snapshot(twin)


def test_resigning_gives_the_other_side_the_battle_and_can_be_undone():
    game = position(DUEL, "orcs")
    assert kinds(game.resign()) == ["outcome"]
    assert game.outcome == bm.Outcome("imperial", "Chaos resigned")
    with pytest.raises(bm.IllegalActionError, match="over"):
        game.resign()
    game.undo()
    game.resign("imperial")
    assert game.outcome.winner == "chaos"


def test_a_side_handed_to_the_computer_plays_at_once():
    game = bm.Game(cards=["orcs", "archers"], seed=0)
    game.seats["Chaos"] = "greedy"
    assert (game.turn, game.to_act) == (2, "imperial")
    with pytest.raises(ValueError, match="no player 'nobody'"):
        game.seats["chaos"] = "nobody"
    assert game.seats == {"imperial": "human", "chaos": "greedy"}


def test_a_function_plays_a_side_from_a_view_with_no_seed_and_no_verbs():
    seen = []

    def cautious(view, actions):
        seen.append(
            (view.turn, view.card, view.to_act, view.unit_at("c7").kind, view.actions == actions)
        )
        assert not any(hasattr(view, name) for name in ("seed", "act", "copy", "force", "undo"))
        return "END TURN"

    position(DUEL, "orcs", "archers", chaos=cautious)
    assert seen == [(1, "orcs", "chaos", "orcs", True)]


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_if_a_bot_raises_or_is_interrupted_the_whole_call_is_undone(error):
    def fragile(view, actions):
        if view.turn == 3:
            raise error
        return actions[0]

    game = position(DUEL, "archers", "orcs", "orcs", "lord knights", chaos=fragile)
    before = snapshot(game)
    with pytest.raises(error):
        game.end_turn()
    assert snapshot(game) == before
    game.seats["chaos"] = "greedy"
    game.end_turn()
    assert game.turn == 4


def test_a_bots_illegal_choice_is_laid_at_its_door():
    def forgetful(view, actions):
        actions[0]

    game = position(DUEL, "archers", "orcs", chaos=forgetful)
    assert "forgetful" in refusal(game, "end turn").__notes__[0]


def test_a_bot_may_not_act_on_the_game_itself():
    game = position(DUEL, "archers", "orcs", chaos=lambda view, actions: game.end_turn())
    with pytest.raises(RuntimeError, match="returns its action"):
        game.end_turn()
    assert game.turn == 1


def test_a_game_with_no_seed_draws_one_that_repeats_it():
    game = bm.Game()
    assert game.seed != bm.Game().seed
    assert game.play(turns=5) == bm.Game(seed=game.seed).play(turns=5)


def test_playing_loads_no_widget_library():
    program = (
        "import sys, bm_widget as bm; game = bm.Game(); game.play(); str(game); game.to_svg();"
        "print({'anywidget', 'ipywidgets', 'traitlets', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
