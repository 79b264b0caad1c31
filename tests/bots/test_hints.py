"""Asking a bot what it would do, from a game or from another bot."""

import pytest

import bm_widget as bm


def position(**options):
    return bm.Game(bm.Scenario({"c7": "archers", "e7": "orcs"}), cards=["archers"], **options)


def test_a_hint_from_a_users_bot_is_its_action_and_changes_nothing():
    def idle(view, actions):
        return "End Turn"

    game = position()
    hint = game.hint(idle)
    assert (hint, hint.verb, hint.reason) == ("end turn", "end turn", "idle chose it.")
    assert game.turn == 1


def test_an_illegal_hint_is_refused():
    with pytest.raises(bm.IllegalActionError):
        position().hint(lambda view, actions: "move a1 a2")


@pytest.mark.parametrize("name", ["random", "easy", "greedy", "expert"])
def test_a_bot_that_defers_plays_the_same_game(name):
    def deferring(view, actions):
        return view.hint(name)

    games = [bm.Game("quick", imperial=bot, chaos="greedy", seed=3) for bot in (name, deferring)]
    assert games[0].play() == games[1].play()


def test_a_bot_that_defers_at_random_does_not_bias_the_other_bots_choice():
    def random(view, actions):
        return view.choice(actions)

    def explorer(view, actions):
        return view.hint(random) if view.choice([True, False]) else actions[-1]

    chosen = {str(position(seed=seed).hint(explorer)) for seed in range(200)}
    assert chosen == {*map(str, position().actions)}


def test_a_hint_from_a_mistyped_bot_names_the_bots():
    with pytest.raises(ValueError, match=r"no bot 'gredy'.*'greedy'"):
        position().hint("gredy")


def test_a_deferred_hint_keeps_its_reason():
    hint = position().hint(lambda view, actions: view.hint("greedy"))
    assert repr(hint) == "attack c7 e7: This attack has the best expected gain."


def test_a_kept_view_gives_no_hint_for_the_other_side():
    views = []

    def keeper(view, actions):
        views.append(view)
        return actions[-1]

    scenario = bm.Scenario({"c7": "archers", "e7": "orcs"})
    bm.Game(scenario, cards=["archers", "orcs"], imperial=keeper)
    with pytest.raises(ValueError, match="earlier decision"):
        views[0].hint()
