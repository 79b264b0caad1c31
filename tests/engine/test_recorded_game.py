"""A recording guards against change. It says nothing of whether the play is right."""

from pathlib import Path

import bm_widget as bm


def test_a_seed_gives_the_same_game_on_every_platform_and_release():
    game = bm.Game(imperial="greedy", chaos="greedy", seed=7)
    game.play()
    recording = Path(__file__).parent.parent / "samples" / "greedy-seed-7.txt"
    assert str(game.log).splitlines() == recording.read_text(encoding="utf-8").splitlines()
