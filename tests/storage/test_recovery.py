"""Work made by hand outlives its kernel. `Browser` sends what a real one would."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm
from bm_widget.storage import folders, named_saves, recovery

from helpers import Browser, snapshot

SAMPLES = Path(__file__).parent.parent / "samples"
DUEL = bm.Scenario({"c7": "archers", "g7": "orcs"}, name="The duel")
ALICE, BOB = "alice's key", "bob's key"


@pytest.fixture(autouse=True)
def notebook(tmp_path, monkeypatch):
    """The user's own notebook, unless a test makes the page a shared one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(folders, "is_shared_page", lambda: False)


@pytest.fixture
def shared_page(monkeypatch):
    monkeypatch.setattr(folders, "is_shared_page", lambda: True)


class View(Browser):
    def __init__(self, shown, key=ALICE):
        super().__init__(shown)
        self.board._handle_custom_msg({"type": "hello", "key": key}, [])

    @property
    def offer(self):
        return self.state["_files"]["offer"]

    @property
    def trouble(self):
        return self.state["_files"]["warning"]

    def listed(self, part):
        return self.send("list files")["files"][part]


def play(view, turns=3):
    for _ in range(turns):
        assert view.send("step") == {"id": "1"}


def draw(view):
    view.send("use", tool="unit orcs", hex="d7")
    view.send("use", tool="tower", hex="e7")


def tally(view):
    view.send("record", hits="1 0 2")
    view.send("roll", rolls=100)


KINDS = {
    "game": (lambda **o: bm.Game(chaos="greedy", **o), play, snapshot),
    "campaign": (lambda **o: bm.Campaign(**o), play, lambda c: (c.seed, snapshot(c.game))),
    "draft": (lambda **o: bm.Scenario().edit(**o), draw, lambda editor: editor.scenario),
    "lab": (lambda **o: bm.DiceLab(**o), tally, lambda lab: (lab.tally.values, lab.sample.counts)),
}
each_kind = pytest.mark.parametrize(("make", "work", "seen"), KINDS.values(), ids=KINDS)


@pytest.mark.parametrize("kind", KINDS)
def test_work_made_by_hand_is_listed_and_loads(kind, state_folder):
    make, work, seen = KINDS[kind]
    work(View(made := make()))
    (copy,) = bm.recent()
    assert copy.kind == kind
    assert seen(bm.load(copy)) == seen(bm.load(copy.path)) == seen(made)
    for path in (state_folder, *state_folder.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


@each_kind
def test_a_fresh_widget_offers_to_resume_and_goes_on_keeping(make, work, seen):
    work(View(first := make()))
    view = View(second := make())
    assert view.offer["title"] == bm.recent()[0].title
    assert view.send("accept offer") == {"id": "1"}
    assert (seen(second), view.offer) == (seen(first), None)
    view.send("use", tool="unit goblins", hex="h7") if work is draw else work(view)
    assert [seen(bm.load(copy)) for copy in bm.recent()] == [seen(second), seen(first)]


@each_kind
def test_an_autosave_resumes_with_no_offer_and_the_old_widget_says_it_is_replaced(make, work, seen):
    work(old := View(first := make(autosave="auto.json")))
    new = View(second := make(autosave="auto.json"))
    assert (seen(second), new.offer, new.trouble) == (seen(first), None, "")
    assert "replaced by a newer run" in old.trouble
    old.send("step" if work is play else "undo" if work is draw else "empty tally")
    assert seen(bm.load("auto.json")) == seen(second)


@each_kind
def test_save_and_open_by_button(make, work, seen, tmp_path):
    work(view := View(first := make()))
    name = view.send("save file", name=" Week 3 ")["saved"]
    assert (tmp_path / name).exists()
    other = View(second := make())
    assert [each["title"] for each in other.listed("saves")] == [name]
    assert other.send("open file", name=name) == {"id": "1"}
    assert seen(second) == seen(first)


def test_code_and_looking_write_nothing(state_folder):
    game = bm.Game(chaos="greedy")
    game.play(turns=3)
    view = View(game)
    game.step()
    view.send("hint")
    view.send("look", turn=1)
    lab = bm.DiceLab()
    lab.record([1, 2])
    assert not state_folder.exists()
    assert bm.recent() == []


def test_an_offer_that_is_dismissed_does_not_come_back_but_the_copy_stays():
    play(View(bm.Game()))
    View(bm.Game()).send("decline offer")
    view = View(bm.Game())
    assert view.offer is None
    assert [copy["title"] for copy in view.listed("copies")] == ["The Borderlands, turn 4"]


def test_each_board_of_a_notebook_is_offered_its_own_battle():
    play(View(bm.Game(DUEL, seed=1)), 1)
    play(View(bm.Game()))
    assert View(bm.Game(DUEL)).offer["title"] == "The duel, turn 2"
    assert View(bm.Game("plains")).offer is None


def test_the_number_of_copies_is_bounded_for_each_kind(monkeypatch, state_folder):
    monkeypatch.setattr(recovery, "MAX_COPIES", 3)
    tally(View(bm.DiceLab()))
    for seed in range(6):
        play(View(bm.Game(DUEL, seed=seed)), 1)
    assert [bm.load(copy).seed for copy in bm.recent() if copy.kind == "game"] == [5, 4, 3]
    assert len([*state_folder.glob("recovery/*")]) == 2 * 4


def test_play_goes_on_where_no_copy_can_be_written(state_folder):
    state_folder.parent.mkdir(exist_ok=True)
    state_folder.write_text("A file is in the way.")
    play(view := View(game := bm.Game()))
    assert game.turn == 4
    assert "No recovery copy can be kept" in view.trouble
    before = snapshot(game)
    view.send("restart")
    view.send("step")
    view.send("accept offer")
    assert snapshot(game) == before


@pytest.mark.parametrize(
    "command", [{"type": "restart", "battle": "plains"}, {"type": "rewind", "turn": 2}]
)
@pytest.mark.parametrize("way_back", ["undo", "accept offer", "restart the kernel"])
def test_what_new_or_play_on_replaces_can_be_brought_back(command, way_back):
    game = bm.Game(chaos="greedy", autosave="auto.json")
    game.play(turns=6)
    before, view = snapshot(game), View(game)
    view.send(**command)
    assert snapshot(game) != before
    assert view.offer == {"title": f"The Borderlands, turn {before[0]}", "replaced": True}
    if way_back == "restart the kernel":
        view.send("step")
        view = View(game := bm.Game(chaos="greedy", autosave="auto.json"))
        view.send("open copy", name=view.listed("copies")[-1]["key"])
    else:
        view.send(way_back)
    assert snapshot(game) == snapshot(bm.load("auto.json")) == before


def test_pressing_new_again_and_again_does_not_push_the_battle_out():
    class Fury(bm.Module):
        pass

    def hasty(view, actions):
        return actions[0]

    play(view := View(game := bm.Game(modules=[Fury()], chaos=hasty)))
    before = snapshot(game)
    for _ in range(3):
        view.send("restart", modules=[], seats={"imperial": "greedy", "chaos": "human"})
    assert len(bm.recent()) == 1
    view.send("accept offer")
    assert (snapshot(game), game.seats["chaos"], len(game.modules)) == (before, hasty, 1)


def test_a_campaign_is_resumed_with_its_results():
    first = bm.Campaign()
    first.game.resign("chaos")
    View(first).send("next battle")
    View(second := bm.Campaign()).send("accept offer")
    assert (second.points, second.game.scenario) == (first.points, first.game.scenario)
    assert second.points["imperial"] > 0


def test_the_save_button_asks_before_it_replaces_and_never_replaces_another_kind(tmp_path):
    bm.Game(seed=1).save("mine.json")
    (tmp_path / "data.json").write_text("[1]")
    view = View(bm.Game(seed=2))
    assert view.send("save file", name="mine")["exists"] == "mine.json"
    assert bm.load("mine.json").seed == 1
    assert view.send("save file", name="mine", replace="mine.json")["saved"] == "mine.json"
    assert view.send("save file", name="mine")["saved"] == "mine.json"
    assert "something else" in view.send("save file", name="data", replace="data.json")["refusal"]
    assert [each["title"] for each in view.listed("saves")] == ["mine.json"]


@pytest.mark.parametrize("name", ["", " ", "../up", "a/b", "a\\b", ".hidden", "a\0", "a" * 101, 3])
def test_a_typed_name_stays_in_the_folder(name, tmp_path):
    view = View(bm.Game())
    for command in ("save file", "open file", "open copy"):
        assert view.send(command, name=name)["refusal"]
    assert [*tmp_path.iterdir()] == []


def test_a_damaged_file_is_named_and_the_game_stays(tmp_path):
    bm.Game().save("cut.json")
    (tmp_path / "cut.json").write_text((tmp_path / "cut.json").read_text()[:900])
    play(view := View(game := bm.Game()))
    assert "cut.json is cut short" in view.send("open file", name="cut.json")["refusal"]
    assert (game.turn, view.offer) == (4, None)


def test_a_visitor_finds_only_their_own_work_and_files(shared_page, tmp_path):
    bm.Game().save("teachers.json")
    play(alice := View(bm.Game(), ALICE))
    alice.send("save file", name="mine")
    bob = View(bm.Game(), BOB)
    assert (bob.offer, bob.listed("saves"), bob.listed("copies")) == (None, [], [])
    assert bob.send("open copy", name=bm.recent()[0].path.name)["refusal"]
    assert bob.send("open file", name="teachers.json")["refusal"]
    again = View(bm.Game(), ALICE)
    assert again.offer["title"] == "The Borderlands, turn 4"
    assert [each["title"] for each in again.listed("saves")] == ["mine.json"]
    assert [path.name for path in tmp_path.iterdir()] == ["teachers.json"]


def test_visitors_and_their_files_are_bounded(shared_page, monkeypatch):
    monkeypatch.setattr(folders, "MAX_VISITORS", 2)
    monkeypatch.setattr(named_saves, "MAX_VISITORS_SAVES", 2)
    for key in "abcd":
        play(view := View(bm.Game(DUEL), key), 1)
    assert len(bm.recent()) == 2
    saved = ["saved" in view.send("save file", name=name, replace="a.json") for name in "abca"]
    assert saved == [True, True, False, True]


def test_a_host_that_we_do_not_know_counts_as_shared():
    code = "from bm_widget.storage.folders import is_shared_page; assert is_shared_page()"
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ)


def test_a_draft_with_faults_is_kept_as_json_but_not_as_a_scenario():
    view = View(editor := bm.Scenario({"c7": "imperial knights", "g7": "orcs"}).edit())
    view.send("use", tool="tower", hex="c7")
    assert editor.faults
    with pytest.raises(bm.ScenarioError) as caught:
        editor.save("ford.toml")
    assert ".json" in caught.value.__notes__[0]
    assert ".json" in view.send("save file", name="ford.toml")["refusal"]
    assert view.send("save file", name="ford")["saved"] == "ford.json"
    assert bm.load("ford.json").faults == editor.faults


def test_the_editor_opens_a_scenario_with_its_map_and_rules_and_can_undo_that():
    rules = bm.Rules().replace(units={"orcs": {"combat": 4}})
    small = bm.Scenario({"a1": "archers", "b2": "orcs"}, map=bm.Map.open(3, 3), rules=rules)
    small.edit().save("small.toml")
    view = View(editor := DUEL.edit())
    view.send("open file", name="small.toml")
    assert (editor.scenario, len(view.state["_palette"]["sheet"]["hexes"])) == (small, 9)
    view.send("undo")
    assert editor.scenario == DUEL
    assert len(view.state["_palette"]["sheet"]["hexes"]) == len([*DUEL.map])


def test_a_game_played_from_the_editor_has_its_own_copy():
    view = View(editor := DUEL.edit())
    draw(view)
    view.send("play", seats={})
    play(view, 1)
    view.send("edit")
    game, draft = map(bm.load, bm.recent())
    assert (snapshot(game), draft.scenario) == (snapshot(editor.game), editor.scenario)


def test_a_lab_keeps_its_dials_every_tally_and_the_undo_of_emptying_one():
    view = View(lab := bm.DiceLab(autosave="7b.json"))
    lab.record("1 0")
    lab.set_state({"attack": 5, "guessing": True})
    view.send("record", hits="4 5")
    view.send("empty tally")
    again = bm.DiceLab(autosave="7b.json")
    again.put_back()
    assert (again.attack, again.guessing, [*again.tally.values]) == (5, False, [4, 5])
    again.attack = 3
    assert [*again.tally.values] == [1, 0]


@each_kind
def test_an_autosave_of_another_kind_is_left_alone(make, work, seen, tmp_path):
    (bm.Game() if work is not play else bm.DiceLab()).save("other.json")
    before = (tmp_path / "other.json").read_bytes()
    with pytest.raises(bm.FileFormatError, match="it holds a"):
        make(autosave="other.json")
    assert (tmp_path / "other.json").read_bytes() == before


def test_the_samples_open():
    editor, lab = (bm.load(SAMPLES / name) for name in ("draft-1.json", "lab-1.json"))
    assert len(editor.faults) == 1
    assert [*lab.tally.values] == [1, 0, 2, 3]


def places(value, keys=()):
    children = value.items() if isinstance(value, dict) else ()
    for key, child in enumerate(value) if isinstance(value, list) else children:
        yield (*keys, key)
        yield from places(child, (*keys, key))


@settings(max_examples=150)
@given(st.data(), st.sampled_from([None, True, -1, 0, 99, "", "a1", [], [[]], {}, {"a": {}}]))
def test_damage_to_a_draft_or_a_tally_is_named(tmp_path_factory, data, value):
    name = data.draw(st.sampled_from(["draft-1.json", "lab-1.json"]))
    place = content = json.loads((SAMPLES / name).read_text())
    *keys, last = data.draw(st.sampled_from([*places(content)]))
    for key in keys:
        place = place[key]
    place[last] = value
    path = tmp_path_factory.getbasetemp() / "damaged-work.json"
    path.write_text(json.dumps(content))
    try:
        widget = bm.load(path)
    except bm.FileFormatError:
        return
    assert "image/svg+xml" in widget._repr_mimebundle_()[0]
    widget.close()
