"""Whatever hands a user a scenario, rules or a game gives the public class, from any layer."""

import copy
import pickle
import subprocess
import sys

import pytest

import bm_widget as bm

HOUSE = bm.Rules().replace(units={"orcs": {"combat": 4}})
DUEL = bm.Scenario({"c7": "imperial knights", "e7": "orcs"}, name="Duel", rules=HOUSE)


def loaded_game():
    bm.Game(DUEL, seed=1).save("game.json")
    return bm.load("game.json")


def second_battle():
    campaign = bm.Campaign(seed=1)
    campaign.game.resign()
    campaign.next_battle()
    return campaign.game


def loaded_draft():
    DUEL.edit().save("draft.json")
    return bm.load("draft.json")


def bots_view():
    views = []
    seat = lambda view, actions: views.append(view) or actions[-1]  # noqa: E731
    bm.Game(DUEL, imperial=seat, chaos=seat, seed=1).play(10)
    return views[0]


def modules_view():
    views = []

    class Watcher(bm.Module):
        def scenario_faults(self, view):
            views.append(view)
            return ()

    bm.Game(DUEL, modules=[Watcher()]).save("game.json")
    bm.load("game.json", modules=[Watcher()])
    return views[-1]


GAMES = {
    "by key": lambda: bm.Game(),
    "with armies": lambda: bm.Game(bm.Scenario(armies=[bm.Army("chaos", {"orcs": 2})])),
    "loaded": loaded_game,
    "pickled": lambda: pickle.loads(pickle.dumps(bm.Game(DUEL))),
    "in a campaign": second_battle,
    "sampled": lambda: bots_view().sample(1),
    "from a study": lambda: bm.simulate(DUEL, 1, progress=False).replay(0),
    "from the editor": lambda: loaded_draft().play(),
}
SCENARIOS = {
    "built in": lambda: bm.scenario("plains"),
    "replace": lambda: DUEL.replace(rules={"deck": {"orcs": 1}}),
    "add": lambda: DUEL.add("g7", "orcs"),
    "remove": lambda: DUEL.remove("orcs"),
    "swap": lambda: DUEL.swap("orcs", "goblins"),
    "position": lambda: bm.Game(DUEL).position,
    "editor": lambda: loaded_draft().scenario,
    "a bot's view": lambda: bots_view().scenario,
    "a module's view": lambda: modules_view().scenario,
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("source", GAMES)
def test_a_game_and_its_parts_are_public(source):
    game = GAMES[source]()
    assert (type(game), type(game.scenario), type(game.rules)) == (bm.Game, bm.Scenario, bm.Rules)


@pytest.mark.parametrize("source", SCENARIOS)
def test_a_scenario_and_its_copies_are_public_and_equal(source):
    scenario = SCENARIOS[source]()
    for twin in [
        scenario,
        copy.deepcopy(scenario),
        pickle.loads(pickle.dumps(scenario)),
        bm.Scenario.loads(scenario.dumps()),
        bm.Scenario.from_dict(scenario.to_dict()),
    ]:
        assert (type(twin), type(twin.rules)) == (bm.Scenario, bm.Rules)
        assert twin == scenario
        assert hash(twin) == hash(scenario)


def test_rules_and_their_copies_are_public_and_equal():
    for rules in [
        HOUSE,
        bots_view().rules,
        modules_view().rules,
        pickle.loads(pickle.dumps(HOUSE)),
        bm.Rules.loads(HOUSE.dumps()),
    ]:
        assert type(rules) is bm.Rules
        assert rules == HOUSE != bm.Rules()


@pytest.mark.parametrize("name", ["turn_limit", "turnlimit"])
def test_a_scenario_refuses_assignment_even_to_a_misspelt_part(name):
    with pytest.raises(AttributeError):
        setattr(bm.scenario("plains"), name, 5)


def test_the_editor_can_play_before_anything_has_named_game():
    code = "import bm_widget as bm; print(type(bm.scenario('plains').edit().play()).__name__)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "Game"
