"""What the engine skips for speed must change nothing."""

import pytest

import bm_widget as bm
from bm_widget import kit
from bm_widget.bots.evaluation.attacks import OptionEvaluator
from bm_widget.bots.greedy.policy import best_proposal, greedy
from bm_widget.engine.view import decision_of
from bm_widget.rules.position import context_of
from bm_widget.rules.setup.decision import SetupDecision

MODULES = ["hands", "control_points", "ruin_guards"]


@pytest.mark.parametrize("seed", range(3))
def test_greedy_plays_as_if_it_priced_every_option_in_full(seed):
    def thorough(view, actions):
        decision = decision_of(view)
        if isinstance(decision, SetupDecision):
            return greedy(view, actions)
        return best_proposal(OptionEvaluator(context_of(view), decision.side), decision).action

    quick = bm.Game(modules=MODULES, seed=seed).play()
    assert quick == bm.Game(modules=MODULES, imperial=thorough, chaos=thorough, seed=seed).play()


def test_a_variant_with_goals_of_its_own_may_set_stakes_again():
    class Raiding(bm.RuinGuards):
        def goals(self, view, side):
            return [kit.Goal("c6", "take")]

    def hint(module):
        units = {"c7": "archers", "k1": "orcs"}
        game = bm.Game(bm.Scenario(units), modules=[module], cards=["archers"], seed=0)
        return game.hint("greedy").reason

    assert hint(Raiding()) == "Taking c6 wins the battle." != hint(bm.RuinGuards())


@pytest.mark.parametrize("side", [None, "imperial", "chaos"])
def test_count_living_counts_units_off_the_board_too(side):
    view = kit.position_of(bm.Game("tengin", seed=0))
    assert view.off_board
    assert view.count_living(side) == len(view.living(side))


def test_undo_takes_back_a_forced_outcome_and_then_the_turns_before_it():
    game = bm.Game(seed=1)
    game.end_turn()
    game.end_turn()
    plain = game.copy()
    game.force(card=["cannon"] if game.card != "cannon" else ["ogre"])
    for _ in range(2):
        game.undo()
    assert game.turn == 2
    game.end_turn()
    assert game.end_turn() == plain.end_turn()
