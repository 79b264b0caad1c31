"""The log as a table, for a game and for a study."""

import pickle
from pathlib import Path

import pandas as pd
import pytest

import bm_widget as bm

from helpers import position


def test_an_attack_has_its_turn_its_side_and_columns_for_each_unit():
    game = position({"c7": "imperial knights", "d7": "orcs"}, "imperial knights", "orcs")
    game.attack("c7", "d7", skulls=3, shields=1)
    game.end_turn()
    reply = game.attack("d7", "c7", skulls=1, shields=0)
    table = game.log.to_pandas()
    assert table.groupby("side").hits.sum().to_dict() == {"imperial": 2, "chaos": 1}
    assert table[["kind", "turn", "side"]].values.tolist() == [
        ["card", 1, "imperial"],
        ["attack", 1, "imperial"],
        ["wound", 1, "chaos"],
        ["card", 2, "chaos"],
        ["attack", 2, "chaos"],
        ["wound", 2, "imperial"],
    ]
    attack, wound = (row for _, row in reply.to_pandas().iterrows())
    assert (attack.turn, attack.attacker, attack.attacker_kind) == (2, "orcs on d7", "orcs")
    assert (attack.attacker_side, attack.attacker_hex, attack.defender_hex) == ("chaos", "d7", "c7")
    assert (wound.unit_kind, wound.unit_side) == ("imperial knights", "imperial")


@pytest.mark.parametrize(
    ("scenario", "modules"),
    [("borderlands", []), ("pitched", []), ("castle", ["hands", "control_points", "ruin_guards"])],
)
def test_every_row_has_the_turn_that_the_game_was_in_and_a_side(scenario, modules):
    game = bm.Game(scenario, modules=modules, seed=2)
    returned = []
    while not game.outcome and len(returned) < 200:
        turn, events = game.turn, game.act(game.hint("greedy"))
        returned.append(rows := events.to_pandas()[["text", "turn", "side"]])
        assert rows.turn.between(turn, game.turn).all()
    table = game.log.to_pandas()
    assert table.side.isin(["imperial", "chaos"]).all()
    assert table.turn.is_monotonic_increasing
    later = pd.concat(returned)[["text", "turn"]].values.tolist()
    assert table[["text", "turn"]].values.tolist()[-len(later) :] == later


def test_a_part_of_the_log_keeps_its_turns_and_sides():
    game = bm.Game(seed=7)
    game.play(turns=20)
    columns = ["text", "turn", "side"]
    whole = game.log.to_pandas()[columns].values.tolist()
    for part in (slice(-2, None), slice(3, 60, 7), slice(None, None, -1), slice(0, 0)):
        for events in (game.log[part], pickle.loads(pickle.dumps(game.log[part]))[:]):
            assert events.to_pandas()[columns].values.tolist() == whole[part]


@pytest.mark.parametrize("name", ["format-1.json", "format-2.json", "modules-2.json"])
def test_an_old_save_gives_the_table_too(name):
    game = bm.load(Path(__file__).parent.parent / "samples" / name)
    table = game.log.to_pandas()
    assert table.turn.iloc[-1] == game.turn
    assert table.side.notna().all()
    attacks = [event.attacker.side for event in game.log if event.kind == "attack"]
    assert [*table[table.kind == "attack"].side] == attacks


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_study_has_the_table_of_all_its_games(n_jobs):
    duel = bm.Scenario({"c7": "imperial knights", "d7": "orcs", "a8": "cannon"})
    study = bm.simulate(duel, 4, seed=0, n_jobs=n_jobs)
    table = study.log.to_pandas()
    assert [*table.game.unique()] == [0, 1, 2, 3]
    for number, seed in study.to_pandas().seed.items():
        game = bm.Game(duel, seed=seed)
        game.play()
        own = game.log.to_pandas()
        rows = table[table.game == number][own.columns].reset_index(drop=True)
        pd.testing.assert_frame_equal(rows, own, check_dtype=False)
