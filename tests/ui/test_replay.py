"""`game.to_html()`: what the file holds. The browser tests watch it."""

import base64
import gzip
import json
import re

import pytest

import bm_widget as bm
from bm_widget.ui.assets import asset

from helpers import Browser, snapshot

MODULES = ["hands", "control_points", "ruin_guards"]


def recording(game):
    packed = re.search(r'data-recording="([^"]*)"', game.to_html())[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def units_in(scene):
    return {p["hex"]: p["note"] for p in scene["pieces"] if p["layer"] == 2}


def test_it_is_written_to_a_path_or_given_as_text_and_changes_nothing(tmp_path):
    game = bm.Game(bm.scenario("borderlands").replace(name="Schlacht um Grünburg ⚔"), seed=1)
    game.play(turns=5)
    before, twin = snapshot(game), game.copy()
    assert game.to_html(tmp_path / "a.html") is None
    game.to_html(str(tmp_path / "b.html"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.html", "b.html"]
    assert (tmp_path / "a.html").read_text("utf-8") == game.to_html()
    assert "<title>Schlacht um Grünburg ⚔</title>" in game.to_html()
    assert snapshot(game) == before
    assert game.play() == twin.play()


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nowhere.battle\.html"):
        bm.Game().to_html(tmp_path / "nowhere" / "battle.html")


def test_a_loaded_game_gives_the_same_file(tmp_path):
    game = bm.Game("ruins", seed=1)
    game.play(turns=20)
    game.save(tmp_path / "game.json")
    assert bm.load(tmp_path / "game.json").to_html() == game.to_html()


@pytest.mark.parametrize("scenario", bm.scenarios())
def test_every_battle_has_its_whole_log_and_a_stop_for_each_turn(scenario):
    game = bm.Game(scenario, imperial="greedy", chaos="greedy", seed=2)
    first, kinds = game.turn, {unit.kind for unit in game.units + game.off_board}
    game.play(turns=60)
    recorded = recording(game)
    stops = recorded["stops"]
    passed = [" Passed." if getattr(event, "passed", False) else "" for event in game.log]
    sentences = [f"{event}{ending}" for event, ending in zip(game.log, passed, strict=True)]
    for index, event in enumerate(game.log):
        # By the rules, a cannon misfires if the first tile of its shot is an explosion.
        if str(event) == "The tile turned is an explosion." and game.log[index - 1].kind == "fire":
            sentences[index] += " It is the first, so the cannon misfires."
        if event.kind == "card removed" and kinds:
            was_useful = kinds & game.battle_card(event.card).commands
            sentences[index] = sentences[index] if was_useful else ""
    assert [entry["text"] for entry in recorded["log"]] == sentences
    assert [stop["turn"] for stop in stops] == [*range(first, game.turn + 1), game.turn]
    # No entry falls between one stop and the next, or the replay would jump.
    told = [0, *(stop["span"][1] for stop in stops)]
    assert all(stop["span"][0] <= end for stop, end in zip(stops, told, strict=False))
    assert told[-1] == len(game.log)
    assert units_in(stops[-1]) == {unit.hex: f"unit {unit.kind}" for unit in game.units}


def test_each_stop_is_what_the_live_timeline_shows():
    game = bm.Game("castle", modules=MODULES, chaos="greedy", seed=1)
    game.play(turns=30)
    browser = Browser(game)
    stops = recording(game)["stops"][1:-1]
    assert len(stops) == game.turn > 25
    for stop in stops:
        live = browser.send("look", turn=stop["turn"])["scene"]
        assert all(stop[part] == live[part] for part in ("pieces", "card", "status", "armies"))


def test_a_whole_battle_with_every_module_is_under_200_kb():
    game = bm.Game("castle", modules=MODULES, seed=1)
    game.play()
    assert game.outcome
    assert len(game.to_html().encode()) < 200_000


def test_a_sample_begins_where_its_record_does():
    samples = []

    def bot(view, actions):
        samples.append(view.sample(seed=0))
        return "end turn"

    bm.Game(cards=["archers", "orcs", "archers"], chaos=bot).end_turn()
    assert [stop["turn"] for stop in recording(samples[0])["stops"]] == [2, 2]


def test_the_file_does_not_tell_the_cards_and_dice_to_come():
    one, other = (bm.Game(cards=["orcs"], seed=seed) for seed in (1, 2))
    other.force(skulls=[3])
    assert one.to_html() == other.to_html()


def test_it_credits_the_work_of_others_that_it_holds():
    game = bm.Game()
    assert "CC BY 3.0" in game.to_html()
    assert "CC BY 3.0" in game.to_svg()
    assert asset("PREACT-LICENSE") in game.to_html()
