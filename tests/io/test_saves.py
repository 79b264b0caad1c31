import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm

from helpers import position, snapshot

SAMPLE = Path(__file__).parent.parent / "samples" / "format-1.json"
SAMPLE_2 = SAMPLE.with_name("format-2.json")
SAMPLES = [path for path in sorted(SAMPLE.parent.glob("*.json")) if b'"turns"' in path.read_bytes()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Freitag früh.json"


def test_a_loaded_game_goes_on_exactly_as_the_original_would(path):
    house = bm.Rules().replace(units={"orcs": {"combat": 6}})
    game = bm.Game(chaos="random", seed=2**80, rules=house, cards=["cannon", "ogre", "orcs"])
    game.force(tiles=["bouncing"], ogre=["move"], skulls=[1])
    game.act("fire g6 f10")
    game.save(path)
    loaded = bm.load(str(path))
    assert (snapshot(loaded), loaded.seats, loaded.rules) == (snapshot(game), game.seats, house)
    assert loaded.play() == game.play()


@pytest.mark.parametrize("finish", [bm.Game.play, bm.Game.resign])
def test_a_finished_game_opens_with_its_log_and_outcome(path, finish):
    game = bm.Game(seed=4)
    finish(game)
    game.save(path)
    assert snapshot(bm.load(path)) == snapshot(game)


def test_the_sample_of_format_1_opens_whole():
    game = bm.load(SAMPLE)
    written = json.loads(SAMPLE.read_text())
    assert written["version"] == 1
    told = [event["kind"] for turn in written["turns"] for event in turn["events"]]
    assert [event.kind for event in game.log] == [*told, "card", "fire", "tile"]
    assert (game.scenario.name, game.seed, game.turn, game.card) == ("Château", 11, 8, "cannon")
    assert game.seats == {"imperial": "human", "chaos": "greedy"}
    assert game.rules.units["trolls"]["lives"] == 4
    assert (game.terrain_at("c3"), game.unit_at("a1").elite) == ("open", True)
    assert game.actions == ["place b3"]
    assert [event.tile for event in game.act("place b3") if event.kind == "tile"] == ["bouncing"]


def test_the_sample_of_format_2_opens_whole():
    game = bm.load(SAMPLE_2)
    told = {"army", "terrain", "hedge", "edge", "face down", "reveal", "card"}
    assert told <= {event.kind for event in game.log}
    assert (game.scenario.max_points, game.scenario.deployment, game.turn) == (12, "hidden", 2)
    assert (game.terrain_at("c3"), game.zones["chaos"][0]) == ("tower", "a1")
    assert game.scenario.armies == (bm.Army("chaos", {"orcs": 2}, elites={"orcs": 1}),)


def test_finished_turns_are_read_and_never_replayed(path):
    game = bm.Game(seed=1)
    game.play(turns=3)
    game.save(path)
    data = json.loads(path.read_text())
    data["turns"][0]["answers"][1] = {"action": "move a1 l12"}
    path.write_text(json.dumps(data))
    assert bm.load(path).log == game.log


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_an_editor_has_rewritten_reads_the_same(path, encoding):
    data = json.loads(SAMPLE.read_text())
    path.write_text(json.dumps(data, indent=2, sort_keys=True), encoding, newline="\r\n")
    assert bm.load(path).play() == bm.load(SAMPLE).play()


def test_a_file_cut_anywhere_is_refused(path):
    whole = SAMPLE.read_bytes().rstrip()
    for length in [*range(0, len(whole), 97), len(whole) - 1]:
        path.write_bytes(whole[:length])
        with pytest.raises(bm.FileFormatError, match=path.name):
            bm.load(path)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"hello",
        b"[]",
        b"null",
        b'{"cells": []}',
        b"\x89PNG\r\n\x1a\n\xff",
        b"[" * 100_000,
        b"9" * 9000,
    ],
)
def test_a_foreign_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(bm.FileFormatError, match=r"is (not a saved game|empty)"):
        bm.load(path)


def damaged(keys, value, sample=SAMPLE):
    data = node = json.loads(sample.read_text())
    for key in keys[:-1]:
        node = node[key]
    node[keys[-1]] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["version"], 99, "newer bm-widget, in format 99"),
        (["version"], "one", "at version"),
        (["scenario"], {"name": "Bare"}, "at scenario: The key 'units' is missing"),
        (["rules"], {}, "at rules: The key 'units' is missing"),
        (["colour"], 1, "'colour' does not belong"),
        (
            ["turns", 2, "opening", "units", 1, "kind"],
            "orks",
            r"at turns\[2\].opening.units\[1\].kind: .*'orcs'",
        ),
        (["current", "opening", "units", 1, "hex"], "a1", "Two units share"),
        (["current", "answers", 0], {"action": "move a1 f6"}, r"at current.answers\[0\]"),
        (["current", "answers", 1], "sideways", "'tiles' cannot be 'sideways'"),
        (["current", "answers"], [{"action": "fire a3 e3"}], "stops where no one has a decision"),
    ],
)
def test_damage_is_named_with_its_place(path, keys, value, message):
    path.write_text(damaged(keys, value))
    with pytest.raises(bm.FileFormatError, match=message):
        bm.load(path)


def places(node, keys=()):
    children = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    for key, child in children:
        yield (*keys, key)
        yield from places(child, (*keys, key))


@pytest.mark.fuzz
@settings(max_examples=900)
@given(
    st.sampled_from([(s, keys) for s in SAMPLES for keys in places(json.loads(s.read_text()))]),
    st.sampled_from(
        [None, True, -1, 0, 99, 10**30, 1.5, "", "a1", "orcs", [], [[]], {}, {"a": {}}]
    ),
)
def test_any_damage_gives_our_error_or_a_game_that_works(tmp_path_factory, place, value):
    sample, keys = place
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(damaged(keys, value, sample))
    try:
        loaded = bm.load(path)
    except bm.FileFormatError:
        return
    game = getattr(loaded, "game", loaded)
    game.play(turns=2)
    assert game.to_svg().startswith("<svg")
    assert str(game.log)
    assert str(loaded)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole_and_no_litter(path, monkeypatch, step):
    game = bm.Game(seed=1)
    game.save(path)
    old = path.read_bytes()
    game.step()

    def fail(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match=f"No space.*{path.name}"):
        game.save(path)
    assert path.read_bytes() == old
    assert list(path.parent.iterdir()) == [path]


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nothing\.json"):
        bm.load(tmp_path / "nothing.json")
    with pytest.raises(FileNotFoundError, match=r"nowhere.game\.json"):
        bm.Game().save(tmp_path / "nowhere" / "game.json")


def test_a_users_module_and_bot_are_passed_to_load_and_named_if_missing(path):
    class Fury(bm.Module):
        def attack_bonus(self, fight):
            return 1

    def hasty(view, actions):
        return actions[0]

    game = bm.Game(modules=[Fury()], chaos=hasty, seed=1)
    game.save(path)
    with pytest.raises(bm.FileFormatError, match="module 'fury'"):
        bm.load(path, chaos=hasty)
    with pytest.raises(bm.FileFormatError, match=r"hasty.*chaos=\.\.\."):
        bm.load(path, modules=[Fury()])
    assert bm.load(path, modules=[Fury()], chaos=hasty).play(turns=20) == game.play(turns=20)


def test_a_module_that_the_saved_game_does_not_use_is_not_silently_ignored(path):
    class Fury(bm.Module):
        pass

    bm.Game().save(path)
    with pytest.raises(ValueError, match="without the module 'fury'"):
        bm.load(path, modules=[Fury()])


def test_a_bot_seated_on_loading_takes_its_turn(path):
    bm.Game(cards=["orcs", "archers"]).save(path)
    assert bm.load(path, chaos="greedy").card == "archers"


def test_autosave_resumes_and_says_so(path, capsys):
    game = bm.Game(chaos="greedy", autosave=path)
    assert (path.exists(), capsys.readouterr().out) == (True, "")
    game.play(turns=5)
    game.act(game.actions[0])
    resumed = bm.Game(chaos="greedy", autosave=path)
    assert snapshot(resumed) == snapshot(game)
    assert f"Resumed from {path}: The Borderlands, turn {game.turn}" in capsys.readouterr().out
    resumed.step()
    assert snapshot(bm.load(path)) == snapshot(resumed)


def test_resuming_says_when_the_file_holds_another_battle(path, capsys):
    bm.Game(autosave=path)
    bm.Game(autosave=path)
    assert "differ" not in capsys.readouterr().out
    position({"c7": "orcs"}, autosave=path)
    assert "differ from this call's" in capsys.readouterr().out


def test_a_copy_does_not_write_over_the_autosave(path):
    game = bm.Game(autosave=path)
    game.copy().step()
    assert bm.load(path).turn == 1


def test_autosave_never_overwrites_a_file_that_it_cannot_read(path):
    path.write_text("My homework")
    with pytest.raises(bm.FileFormatError):
        bm.Game(autosave=path)
    assert path.read_text() == "My homework"


def test_a_failed_autosave_is_reported_and_the_move_stands(tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    game = position({"c7": "orcs"}, "orcs", autosave=folder / "game.json")
    folder.rename(tmp_path / "unplugged")
    with pytest.raises(FileNotFoundError) as caught:
        game.move("c7", "d7")
    assert "autosave" in caught.value.__notes__[0]
    assert game.unit_at("d7").kind == "orcs"


def test_the_sample_with_every_module_opens_whole():
    game = bm.load(SAMPLE.with_name("modules-2.json"))
    assert [m.name for m in game.modules] == ["hands", "control_points", "ruin_guards", "siege"]
    assert {"encounter", "counter", "capture"} <= {event.kind for event in game.log}
    assert game.module("hands").method == 2
    game.play()
    assert game.outcome
