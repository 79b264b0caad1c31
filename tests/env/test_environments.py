"""The PettingZoo and Gymnasium environments."""

import copy
import random
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import bm_widget as bm
from bm_widget.env import aec_env, gym_env
from bm_widget.kit import Action, Hex, Option, Side

MODULES = ["hands", "control_points", "ruin_guards", "siege"]
BATTLES = [
    *((key, []) for key in bm.scenarios()),
    *(("borderlands", [name]) for name in MODULES),
    ("castle", MODULES[:3]),
]
each_battle = pytest.mark.parametrize(("key", "modules"), BATTLES, ids=str)
DUEL = bm.Scenario({"c7": "men-at-arms", "d7": "orcs"}, cards=["men-at-arms"])


def allowed(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return [env.encoding.actions[number] for number in np.flatnonzero(mask)]


def pick(env, *names):
    for name in names:
        env.step(env.encoding.actions.index(name))


def read(env, side):
    """An observation's features that are not zero: those of each place, and those of the game."""
    code = env.encoding
    table, game = code.split(env.observe(side)["observation"])
    places = {
        place: {name: x for name, x in zip(code.place_features, row, strict=True) if x}
        for place, row in zip(code.places, table, strict=True)
    }
    return places, {name: x for name, x in zip(code.game_features, game, strict=True) if x}


def started(*arguments, seed=0, **options):
    env = aec_env(*arguments, **options)
    env.reset(seed=seed)
    return env


@each_battle
# It advises this of any environment with a mask, or with named agents, but its own.
@pytest.mark.filterwarnings("error", "ignore:.*(not a NumPy array|probably should be|be named in)")
def test_pettingzoos_own_tests_pass(key, modules):
    api_test(aec_env(key, modules, max_turns=4, render_mode="ansi"), num_cycles=60)
    seed_test(lambda: aec_env(key, modules, max_turns=4), num_cycles=20)


@each_battle
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checks_pass(key, modules):
    check_env(gym_env(key, "chaos", modules=modules))


@each_battle
def test_a_bots_numbers_play_the_bots_game_with_no_spare_number(key, modules):
    env = started(key, modules, max_turns=40, seed=3)
    for _ in env.agent_iter():
        *_, terminated, truncated, info = env.last(observe=False)
        assert not info
        assert not any(name.startswith("spare") for name in allowed(env)), env.game.actions
        env.step(None if terminated or truncated else env.hint("greedy"))
    game = bm.Game(key, modules=modules, seed=3)
    game.play(max_turns=40)
    assert env.game.log == game.log


def test_the_masks_lead_to_every_legal_action_and_no_other():
    def reachable(*numbers):
        env = started("quick", seed=1)
        before = env.game.copy()
        for number in numbers:
            env.step(number)
        if env.game.log != before.log:
            return [str(env.game.log)]
        mask = env.observe(env.agent_selection)["action_mask"]
        return [log for number in np.flatnonzero(mask) for log in reachable(*numbers, number)]

    game, logs = bm.Game("quick", seed=1), []
    for action in game.actions:
        (after := game.copy()).act(action)
        logs.append(str(after.log))
    assert len(logs) > 5
    assert sorted(reachable()) == sorted(logs)


def test_an_observation_says_what_is_on_the_board():
    units = {"c9": bm.Unit("men-at-arms", wounds=1), "d9": "orcs"}
    env = started(
        DUEL.replace(
            map=bm.Map.open(9, 9), units=units, terrain={"c9": "tower"}, objectives={"chaos": "c9"}
        )
    )
    assert allowed(env) == ["end turn", "move", "attack"]
    pick(env, "move")
    places, game = read(env, "imperial")
    own = {"own unit": 1, "kind men-at-arms": 1, "lives": 2, "combat": 3, "ready": 1, "picked": 1}
    assert places["c9"].items() >= (own | {"terrain tower": 1, "enemy objective": 1}).items()
    assert "admits cavalry" not in places["c9"]
    assert game.keys() >= {"plays imperial", "to act", "picked move"}
    places, game = read(env, "chaos")
    assert places["c9"].keys() >= {"enemy unit", "own objective"}
    assert not game.keys() & {"plays imperial", "to act", "picked move"}
    assert not env.observe("chaos")["action_mask"].any()


def test_the_end_gives_its_rewards_and_a_limit_gives_none():
    env = started(DUEL)
    env.game.force(skulls=[3], shields=[0])
    pick(env, "attack")
    assert (env.rewards, env.terminations["chaos"]) == ({"imperial": 1, "chaos": -1}, True)
    env = started(DUEL, max_turns=1)
    pick(env, "end turn")
    assert (env.rewards["imperial"], env.truncations["chaos"]) == (0, True)
    assert not any(env.terminations.values())


def test_a_number_that_the_mask_forbids_forfeits_and_one_out_of_range_is_refused():
    env = gym_env(DUEL)
    env.reset(seed=0)
    with pytest.raises(ValueError, match="action"):
        env.step(-1)
    _, reward, terminated, _, info = env.step(env.encoding.actions.index("fire"))
    assert (reward, terminated, "'fire'" in info["forfeit"]) == (-1, True, True)


def test_a_battle_lost_before_the_first_decision_takes_one_step():
    env = gym_env(DUEL.replace(objectives={"imperial": "b7"}), "chaos")
    _, info = env.reset(seed=0)
    (only,) = np.flatnonzero(info["action_mask"])
    assert env.step(only)[1:4] == (-1, True, False)


def test_resets_with_no_seed_follow_from_the_last_one():
    for make in aec_env, gym_env:
        seeds = []
        for env in make(DUEL), make(DUEL):
            for seed in 5, None, None:
                env.reset(seed=seed)
                seeds.append(env.game.seed)
        assert (seeds[0], len(set(seeds)), seeds[:3]) == (5, 3, seeds[3:])


def same_for(side, envs):
    one, other = (env.observe(side) for env in envs)
    return all(np.array_equal(one[part], other[part]) for part in one)


def test_the_enemys_hand_is_not_observed():
    def dealt(*hand):
        opening = {"hands": {"first": "imperial", "imperial": ["c7"], "chaos": hand}}
        units = {"c7": "archers", "h7": "orcs", "h8": "goblins", "h9": "ogre"}
        return started(bm.Scenario(units, modules=["hands"], opening=opening))

    envs = dealt("h7", "h7"), dealt("h8", "h9")
    assert same_for("imperial", envs)
    assert [read(env, "chaos")[0]["h7"].get("hands chaos hand") for env in envs] == [2, None]


def test_units_that_are_face_down_are_not_observed():
    envs = started("plains"), started("plains")
    while allowed(envs[0]) != ["deploy"]:
        for env in envs:
            env.step(env.hint("greedy"))
    for env, kind in zip(envs, ["orcs", "ogre"], strict=True):
        pick(env, "deploy", kind)
    assert same_for("imperial", envs)
    hex = allowed(envs[0])[0]
    for env in envs:
        pick(env, hex)
    assert same_for("imperial", envs)
    assert "kind hidden" in read(envs[0], "imperial")[0][hex]
    assert "kind orcs" in read(envs[0], "chaos")[0][hex]


def test_the_coming_cards_and_dice_are_not_observed():
    scripts = {1: ["men-at-arms", "orcs"], 2: ["men-at-arms", "men-at-arms"]}
    assert same_for("imperial", [started(DUEL.replace(cards=scripts[n]), seed=n) for n in scripts])


class Omen(NamedTuple):
    count: int = 7
    place: Hex | None = "a1"
    favour: Mapping[Side, int] = {"chaos": 2}


class Oracle(bm.Module):
    notes_type = Omen

    def __init__(self, actions):
        self.actions = actions

    def first_notes(self, view):
        return Omen()

    def on_turn_start(self, play, side):
        chosen = yield from play.ask(side, "Which?", [*map(Option, self.actions)], "omen")
        play.tell("omen", str(chosen.action))


def test_a_users_module_is_observed_and_played():
    env = started(DUEL, [Oracle([Action("wait"), Action("pray"), Action("pray", target="c7")])])
    places, game = read(env, "imperial")
    assert (places["a1"]["oracle place"], game["oracle count"], game["oracle favour chaos"]) == (
        1,
        7,
        2,
    )
    assert allowed(env) == ["spare 0", "spare 1"]
    pick(env, "spare 1")
    assert allowed(env) == ["c7", "done"]
    pick(env, "done")
    assert str(env.game.log[-1]) == "pray"
    with pytest.raises(ValueError, match="more than 64 words"):
        allowed(started(DUEL, [Oracle([Action(f"word{n}") for n in range(65)])]))


def test_a_policy_plays_as_a_bot_just_as_it_does_in_the_environment():
    def policy(observation, mask):
        return random.Random(observation.tobytes()).choice(np.flatnonzero(mask))

    env = copy.deepcopy(gym_env("quick", "chaos"))
    observation, info = env.reset(seed=4)
    while not env.game.outcome:
        observation, *_, info = env.step(policy(observation, info["action_mask"]))
    game = bm.Game("quick", imperial="greedy", chaos=env.encoding.bot(policy), seed=4)
    game.play()
    assert game.log == env.game.log


@pytest.mark.filterwarnings("error")
def test_such_a_bot_can_be_sent_to_workers():
    bot = gym_env(DUEL).encoding.bot(lambda observation, mask: np.flatnonzero(mask)[-1])
    table = bm.tournament([bot, "random"], DUEL, n=4, seed=0, max_turns=5, n_jobs=2)
    assert not table.forfeits
