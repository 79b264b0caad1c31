"""The script that trains the expert."""

import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import train_expert
from training import games
from training.games import Records
from training.learner import Learner
from training.positions import SIZE, TurnStart
from training.rollouts import PairedEngine

from bm_widget.bots.expert.features import LEARNED, UNIT
from bm_widget.bots.expert.weights import shipped_weights
from bm_widget.core.package_data import read_packaged
from bm_widget.rules.context import RuleContext

from helpers import position


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "MOST_TURNS", 12)
    monkeypatch.setattr(games, "GAMES", games.GAMES[:2])

    def run(name, *options):
        files = "--checkpoint", tmp_path / f"{name}.npz", "--output", tmp_path / f"{name}.toml"
        train_expert.main(["--battles", "1", "--jobs", "1", *map(str, (*files, *options))])
        return tomllib.loads((tmp_path / f"{name}.toml").read_text("utf-8"))

    return run


def test_a_resumed_run_gives_the_weights_of_an_unbroken_one(train, capsys):
    first = train("broken", "--rounds", 1)
    resumed = train("broken", "--rounds", 2)
    assert capsys.readouterr().out.count("Round") == 2
    assert resumed == train("whole", "--rounds", 2)
    assert resumed["scores"] != first["scores"]
    assert resumed["command"] == "python tools/train_expert.py --seed 0 --rounds 2 --battles 1"
    assert train("other", "--rounds", 1, "--seed", 1)["scores"] != first["scores"]


@pytest.mark.parametrize("options", [("--rounds", 3, "--seed", 5), ("--rounds", 1)])
def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(train, tmp_path, capsys, options):
    replace(Learner.new(0, 1), rounds=2).save(checkpoint := tmp_path / "run.npz")
    before = checkpoint.read_bytes()
    with pytest.raises(SystemExit):
        train("run", *options)
    assert "has --seed 0 --battles 1, and has reached --rounds 2" in capsys.readouterr().err
    assert checkpoint.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"notes", b"PK\x03\x04 cut short"])
def test_another_kind_of_file_is_refused_as_a_checkpoint(train, tmp_path, capsys, content):
    (tmp_path / "run.npz").write_bytes(content)
    with pytest.raises(SystemExit):
        train("run")
    assert "is not a checkpoint" in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--rounds", "--battles", "--jobs"])
def test_a_count_of_zero_is_refused(train, capsys, option):
    with pytest.raises(SystemExit):
        train("run", option, 0)
    assert "must be at least 1" in capsys.readouterr().err


def test_an_interrupt_says_how_to_go_on(train, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(train_expert, "play_battle", interrupted)
    with pytest.raises(SystemExit, match="Run the same command"):
        train("run")


def test_the_weights_may_go_to_a_new_folder(tmp_path):
    replace(Learner.new(0, 24), rounds=40).save(checkpoint := tmp_path / "run.npz")
    output = tmp_path / "new" / "weights.toml"
    train_expert.main(["--checkpoint", str(checkpoint), "--output", str(output)])
    assert "--rounds 40" in output.read_text("utf-8")


def test_a_dask_cluster_gives_the_same_weights(train):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=1, processes=False, dashboard_address=None) as cluster:
        options = "--dask", cluster.scheduler_address, "--jobs", -1
        assert train("cluster", "--rounds", 1, *options) == train("here", "--rounds", 1)


def test_the_shipped_weights_name_their_command_and_every_feature():
    shipped = read_packaged("expert")
    assert shipped["command"].startswith("python tools/train_expert.py --seed")
    assert (tuple(shipped["worth"]), tuple(shipped["scores"])) == (UNIT, LEARNED)


def test_the_code_still_trains_as_it_did_when_it_made_the_shipped_weights(train, monkeypatch):
    """A recording. If it changes, train again, and then copy this run's file over the sample."""
    monkeypatch.setattr(games, "MOST_TURNS", 100)
    monkeypatch.setattr(games, "MOST_ROLLOUTS", 2)
    monkeypatch.setattr(train_expert, "QUICK_ROUNDS", 1)
    recording = Path(__file__).parent / "samples" / "short-training.toml"
    trained = train("short-training", "--rounds", 2, "--battles", 8)
    assert trained == tomllib.loads(recording.read_text("utf-8"))


def test_the_learner_finds_weights_that_were_planted():
    random, rows = np.random.default_rng(0), 20_000
    choices = 10 * random.normal(size=(rows, len(LEARNED)))
    advantages = 0.5 * choices[:, LEARNED.index("cover")] + random.normal(size=rows)
    learner, nothing = Learner.new(0, 1), np.zeros(0)
    learner.learn(Records(choices, advantages, np.zeros((0, SIZE)), nothing, nothing))
    assert learner.scores() == pytest.approx(dict.fromkeys(LEARNED, 0) | {"cover": 0.5}, abs=0.01)


def test_the_dice_are_neither_lucky_nor_unlucky_on_average():
    game, luck = position({"c7": "lord knights", "d7": "orcs"}, "lord knights"), []
    engine = game._engine
    start = TurnStart(
        RuleContext(engine.config, engine.snapshot().opening.copy()), shipped_weights()
    )
    for skulls, ways in enumerate([1, 5, 10, 10, 5, 1]):
        for shields, more_ways in enumerate([125, 75, 15, 1]):
            events = game.copy().attack("c7", "d7", skulls=skulls, shields=shields)
            luck.append(ways * more_ways * start.dice_luck(events) / (32 * 216))
    assert max(luck) > 0.1
    assert sum(luck) == pytest.approx(0, abs=1e-9)


def test_paired_rollouts_give_a_unit_the_same_dice_whether_or_not_it_moves_first():
    for seed in range(5):
        game, rolls = position({"c7": "lord knights", "d7": "ogre"}, "lord knights", seed=seed), []
        for actions in (["attack c7 d7"], ["move c7 d6", "attack d6 d7"]):
            engine = PairedEngine(game._engine.snapshot())
            for action in actions:
                engine.apply(engine.legal(action))
            [attack] = [event for event in engine.events_from(0) if event.kind == "attack"]
            rolls.append((attack.skulls, attack.shields))
        assert rolls[0] == rolls[1]
