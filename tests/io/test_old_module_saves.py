"""Saves that the last release wrote in the middle of a module's turn, under its rules.

The expected logs and actions are what that release showed when it wrote each file.
"""

from pathlib import Path

import pytest

import bm_widget as bm

from helpers import dice, kinds, snapshot

SAMPLES = Path(__file__).parent.parent / "samples"
MET = ["card", "move", "encounter"]
SAVED = {
    "encounter": (MET, ["fight", "pass"]),
    "lost-fight": ([*MET, "battle line"], ["seize c3", "seize f6"]),
    "curse": ([*MET, "battle line", "curse"], ["attack c3 d3", "end turn"]),
    "guards-beaten": (
        [
            "card",
            "raid",
            "battle line",
            "artefact",
            *MET,
            "battle line",
            "artefact",
            "attack",
            "wound",
        ],
        ["end turn"],
    ),
    "raid-with-hands": (["turn", "play", "raid", "spend"], ["spend a1", "spend b3", "spend f6"]),
    "gate-orders": (["card", "card"], ["open c3", "pass"]),
    "own-gate": (["card", "attack", "gate damage"], ["end turn"]),
}


def sample(name):
    return bm.load(SAMPLES / f"{name}-2.json")


@pytest.mark.parametrize("name", SAVED)
def test_it_opens_where_it_was_left_saves_again_and_plays_on(name, tmp_path):
    game = sample(name)
    assert (kinds(game.log), game.actions) == SAVED[name]
    game.save(tmp_path / "again.json")
    again = bm.load(tmp_path / "again.json")
    assert snapshot(again) == snapshot(game)
    assert again.play(turns=8) == game.play(turns=8)


def test_fights_keep_their_totals_and_prizes():
    game = sample("guards-beaten")
    assert [event.total for event in game.log if event.kind == "battle line"] == [18, 20]
    assert (dice(game, "c3", "d3"), game.unit_at("d3").lives) == ((4, 3), 1)


def test_a_defeat_that_gave_no_wound_still_gives_none():
    game = sample("curse")
    assert (game.unit_at("c3").wounds, game.status[1]) == (0, "Cursed: Chaos loses 2 cards")


def test_the_next_fight_is_by_todays_rules():
    game = sample("encounter")
    game.force(rally=2, blow=2)
    assert kinds(game.act("fight")) == ["battle line", "curse", "blow", "wound"]


def test_a_blow_at_the_defenders_own_gate_stands_and_is_the_last():
    game = sample("own-gate")
    assert game.status == ["Siege: no Lord, gate c3 3/5"]
    game.force(card="imperial army")
    game.end_turn()
    assert game.card == "imperial army"
    assert "attack c4 c3" not in game.actions


def test_finished_fights_can_still_be_written_as_python():
    game, names = sample("guards-beaten"), {}
    exec(game.to_python(), names)
    assert (kinds(names["game"].log), names["game"].units) == (kinds(game.log), game.units)


def test_a_call_that_began_an_old_autosave_still_resumes_it(tmp_path):
    (path := tmp_path / "auto.json").write_bytes((SAMPLES / "encounter-2.json").read_bytes())
    assert bm.Game(modules=[bm.RuinGuards()], autosave=path).actions == ["fight", "pass"]
    with pytest.raises(ValueError, match="with other options"):
        bm.Game(modules=[bm.RuinGuards("hard")], autosave=path)
